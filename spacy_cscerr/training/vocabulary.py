"""Choose the characters, their pinyin and the lexicon for a new encoder."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, fields
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from ..corpus.mixture import Lines
from ..errors import InputError
from ..nn.encoder import Sizes
from ..noise import ErrorTables
from ..noise.building.pair_counts import PairCounts
from ..noise.words import is_han_word, mask
from ..runtime.weights import Arrays, Weights
from ..text.segments import cut
from ..text.vocab import ASTRAL, KEY_BASE, N_SPECIAL, WORD_LENGTHS, Vocabulary, fold
from ..text.windows import split_windows

N_CHARS, N_WORDS = 7168, 163_840
MIN_WORD_COUNT, MIN_PAIR_COUNT = 2, 20
WORD_SHARE = 0.75  # of the lexicon at most; common pairs of characters fill the rest
MAX_LINES = 4_000_000  # an even sample of about 200 million characters settles the counts
LINES_AT_ONCE = 50_000
MAX_COUNTED_PAIRS = 4_000_000
ALIGNMENT = 64  # a GPU multiplies matrices of such sizes much faster
NO_CHARACTER = 0xFFFD
SYLLABLES = "encoder.tables.syllable_of"


def build_vocabulary(
    files: Sequence[Lines], tables: ErrorTables, sizes: Mapping[str, int]
) -> Weights:
    """The characters, words and syllables, with the sizes. `n_chars` and `n_words` are limits."""
    n_chars, n_words = sizes.get("n_chars", N_CHARS), sizes.get("n_words", N_WORDS)
    names = [field.name for field in fields(Sizes) if field.name != "n_syllables"]
    if not all(k in names and isinstance(n, int) and n > 0 for k, n in sizes.items()):
        raise InputError(f"sizes takes whole numbers above 0 for {', '.join(names)}.")
    if not ALIGNMENT <= n_chars <= KEY_BASE or sizes.get("top_width", 0) % 2:
        raise InputError(f"n_chars must be from {ALIGNMENT} to {KEY_BASE}, and top_width even.")
    char_counts = np.zeros(ASTRAL + 1)
    word_counts: Counter[str] = Counter()
    pair_counts = PairCounts(MAX_COUNTED_PAIRS)
    for text in _sample(files):
        points = fold(text)
        char_counts += np.bincount(points, minlength=len(char_counts))
        word_counts.update(cut(mask(text)))
        pair_counts.add(points)
    chars = _choose_chars(char_counts, tables, n_chars)
    no_words = Vocabulary(chars, np.zeros(1, np.int64))
    words = [
        word
        for word, n in word_counts.most_common()
        if n >= MIN_WORD_COUNT and len(word) in WORD_LENGTHS and is_han_word(word)
    ]
    pairs = [
        chr(a) + chr(b) for a, b, n in pair_counts.commonest(2 * n_words) if n >= MIN_PAIR_COUNT
    ]
    keys = {0: None}
    for texts, limit in ((words, n_words * WORD_SHARE), (pairs, n_words)):
        for text in texts:
            if len(keys) >= limit:
                break
            if no_words.is_han[ids := no_words.encode(text)].all():
                keys[reduce(lambda key, i: key * KEY_BASE + i, ids.tolist())] = None
    readings = [tables.sounds.reading(chr(point))[0] for point in chars]
    syllables, syllable_of = np.unique(readings, return_inverse=True)
    arrays: Arrays = {
        "vocab.chars": chars,
        "vocab.word_keys": np.array(sorted(keys), np.int64),
        SYLLABLES: syllable_of.astype(np.int64),
    }
    found = {"n_chars": len(chars), "n_words": len(keys), "n_syllables": len(syllables)}
    return Weights(arrays, {"sizes": asdict(Sizes(**{**sizes, **found}))})


def _sample(files: Sequence[Lines]) -> Iterator[str]:
    stride = -(-sum(map(len, files)) // MAX_LINES)
    chosen = [(file, range(0, len(file), stride)) for file in files]
    parts = [
        (f, lines[i:][:LINES_AT_ONCE])
        for f, lines in chosen
        for i in range(0, len(lines), LINES_AT_ONCE)
    ]
    for file, lines in tqdm(parts, "Counting words", leave=False, disable=None):
        yield "\n".join(w.text for line, *_ in file.take(lines) for w in split_windows(line.text))


def _choose_chars(
    counts: NDArray[np.float64], tables: ErrorTables, limit: int
) -> NDArray[np.int32]:
    counts[[0, NO_CHARACTER, ASTRAL]] = 0
    readable = [item for chars in tables.syllable_chars.values() for item in chars.items()]
    # What the generator writes as a typo needs an id, even if correct text never has it.
    counts[[ord(char) for char, n in readable if n]] += 0.5
    n_chars = -(-(N_SPECIAL + int(np.count_nonzero(counts))) // ALIGNMENT) * ALIGNMENT
    counts[[ord(char) for char, _ in readable]] += 0.1  # these fill what the rounding added
    chosen = np.argsort(-counts, kind="stable")[: min(limit, n_chars) - N_SPECIAL]
    return np.concatenate([np.zeros(N_SPECIAL), chosen]).astype(np.int32)
