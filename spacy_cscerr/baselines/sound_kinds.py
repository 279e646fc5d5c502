"""Spelling scores for each kind of typo, as in table 4 of the fusion lattice LSTM paper."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from rapidfuzz.distance import Levenshtein

from ..metrics.ratios import prf
from ..text.pinyin import syllable_of
from ..text.script import to_simplified
from ..types import Passage, TextError

SOUND_KINDS = ("homophone", "near_homophone", "other")


def compare_sounds(first: str, second: str) -> str:
    """One of `SOUND_KINDS`. Near-homophones are one letter apart, like shi and si."""
    syllables = syllable_of(first), syllable_of(second)
    return SOUND_KINDS[min(Levenshtein.distance(*syllables), 2)] if all(syllables) else "other"


def sound_kinds(passage: Passage) -> dict[int, str]:
    """The kind of the typo at each offset; "other" where the right character isn't given."""
    kinds: dict[int, str] = {}
    for error in passage.errors:
        wrong = passage.text[error.start_char : error.end_char]
        right = next((text for text in error.suggestions if len(text) == len(wrong)), "")
        pairs = zip_longest(to_simplified(wrong), to_simplified(right), fillvalue=" ")
        kinds |= {at: compare_sounds(*pair) for at, pair in enumerate(pairs, error.start_char)}
    return kinds


def score_by_kind(
    pairs: Iterable[tuple[Mapping[int, str], Sequence[TextError]]],
) -> dict[str, dict[str, float]]:
    """Character scores, given each passage's kind of typo by offset, and its predicted errors.

    A false alarm has no kind of its own. So a kind is scored on the passages that have such a typo,
    with all their false alarms and without their typos of other kinds.
    """
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for kinds, predicted in pairs:
        flagged = {at for error in predicted for at in range(error.start_char, error.end_char)}
        for kind in set(kinds.values()):
            gold = {at for at in kinds if kinds[at] == kind}
            counts[kind].update(
                gold=len(gold), hits=len(gold & flagged), alarms=len(flagged - kinds.keys())
            )
    return {
        kind: {"n_gold": n["gold"], **prf("char", n["hits"], n["hits"] + n["alarms"], n["gold"])}
        for kind, n in sorted(counts.items())
    }
