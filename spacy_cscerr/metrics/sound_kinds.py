"""Spelling scores for each kind of typo, as in table 4 of the fusion lattice LSTM paper."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ..types import TextError
from .ratios import prf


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
