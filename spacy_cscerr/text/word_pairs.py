"""Which words follow each other in correct text."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2s

BITS_PER_PAIR = 7


def _bits(first: str, second: str, n_bits: int) -> tuple[int, int, int]:
    key = f"{first}|{second}".replace("\n", "。").encode()
    digest = int.from_bytes(blake2s(key, digest_size=12).digest(), "little")
    return digest % n_bits, (digest >> 32) % n_bits, (digest >> 64) % n_bits


@dataclass(frozen=True)
class WordPairs:
    """A Bloom filter. About 4% of unseen pairs pass as seen, which only costs a redrawn error."""

    bitmap: bytes

    @classmethod
    def from_pairs(cls, pairs: Iterable[tuple[str, str]], n_pairs: int) -> WordPairs:
        bitmap = bytearray(64 + n_pairs * BITS_PER_PAIR // 8)
        for first, second in pairs:
            for bit in _bits(first, second, 8 * len(bitmap)):
                bitmap[bit >> 3] |= 1 << (bit & 7)
        return cls(bytes(bitmap))

    def seen(self, first: str, second: str) -> bool:
        bitmap = self.bitmap
        a, b, c = _bits(first, second, 8 * len(bitmap))
        return bool(
            bitmap[a >> 3] >> (a & 7) & bitmap[b >> 3] >> (b & 7) & bitmap[c >> 3] >> (c & 7) & 1
        )

    def fits(self, before: str, word: str, after: str) -> bool:
        return self.seen(before, word) and self.seen(word, after)
