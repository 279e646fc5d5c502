"""Which typos people make."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping

from ...text.variants import PARTICLES
from ...types import SPELLING
from ..sounds import Sounds
from ..tables import Weights
from ..words import is_han_word
from .aligned import Aligned

# Half of each mix. Several corpora were corrupted a character at a time, and so hold fewer
# input-method slips than text that people typed.
_PRIOR_MIXES = {
    "learner": {"sound": 0.45, "slip": 0.3, "shape": 0.19, "particle": 0.06},
    "native": {"sound": 0.1, "slip": 0.75, "shape": 0.1, "particle": 0.05},
}
_COUNTED_SHARE = 0.25


class TypoCounts:
    def __init__(
        self, sounds: Sounds, offered: Container[str], shapes: Mapping[str, Weights]
    ) -> None:
        """`offered` holds the words and sequences that an input method would offer."""
        self._sounds, self._offered, self._shapes = sounds, offered, shapes
        self._confusions: dict[str, Counter[str]] = defaultdict(Counter)
        self._seen: Counter[str] = Counter()
        self._kinds: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, style: str, passage: Aligned) -> None:
        if not passage.edits or any(edit.label != SPELLING for edit in passage.edits):
            return
        batch = passage.batch
        self._seen.update(batch.text)
        written = list(batch.text)
        for edit in passage.edits:
            if len(edit.wrong) == edit.end_char - edit.start_char:
                written[edit.start_char : edit.end_char] = edit.wrong
        for i in sorted({passage.word_at(edit.start_char) for edit in passage.edits}):
            right, wrong = batch.words[i], "".join(written[slice(*batch.starts[i : i + 2])])
            if right == wrong or not is_han_word(right + wrong):
                continue
            changed = [pair for pair in zip(right, wrong, strict=True) if pair[0] != pair[1]]
            for right_char, wrong_char in changed:
                self._confusions[right_char][wrong_char] += 1
            if len(right) > 1:
                self._confusions[right][wrong] += 1
            at = batch.starts[i] + right.index(changed[0][0])
            around = "".join(written[at - 1 : at + 2])
            # A wrong character may form a word with a neighbour, unless it is in a word of two.
            typed = [wrong] if len(wrong) == 2 else [around[:2], around[1:]]
            is_word = any(piece in self._offered for piece in typed)
            self._kinds[style][self._kind(*changed[0], is_word)] += 1

    def _kind(self, right_char: str, wrong_char: str, is_word: bool = False) -> str:
        if right_char in PARTICLES and wrong_char in PARTICLES:
            return "particle"
        if self._sounds.likeness(right_char, wrong_char):
            return "slip" if is_word else "sound"
        return "shape" if wrong_char in self._shapes.get(right_char, ()) else "other"

    def confusions(self) -> dict[str, Weights]:
        """A character's lone typo that is like it in no way is left out: it needed its word."""
        table: dict[str, Weights] = {
            right: {
                wrong: n
                for wrong, n in written.most_common(20)
                if n > 2 or len(right) > 1 or self._kind(right, wrong) != "other"
            }
            for right, written in self._confusions.items()
        }
        return {right: written for right, written in table.items() if written}

    def proneness(self) -> Weights:
        """Counted rates, drawn towards a prior under which rarer characters go wrong more."""
        counts = self._sounds.char_counts
        total = sum(counts.values())
        made = {char: self._confusions.get(char, Counter()).total() for char in counts}
        mean_rate = sum(made.values()) / max(1, self._seen.total())
        table = {}
        for char, n in counts.items():
            if n:
                prior = min(1.8, max(0.4, (1000 * n / total) ** -0.2))
                counted = (made[char] + 2 * prior) / (self._seen[char] * mean_rate + 2)
                table[char] = round(0.5 * prior + 0.5 * min(counted, 6), 1)
        return table

    def mix(self, style: str) -> Weights:
        counted = self._kinds[style]
        counts = {
            kind: prior + counted[kind] / (counted.total() + 100)
            for kind, prior in _PRIOR_MIXES[style].items()
        }
        if not self._shapes:
            del counts["shape"]
        rest = 1 - _COUNTED_SHARE if self._confusions else 1
        mix = {kind: round(rest * n / sum(counts.values()), 3) for kind, n in counts.items()}
        return {**mix, "counted": _COUNTED_SHARE} if self._confusions else mix
