"""Spelling scores, by character and as in SIGHAN 2015 (Tseng et al., W15-3106)."""

from collections import Counter
from collections.abc import Iterable
from itertools import repeat

from ..types import TextError
from .ratios import Pairs, prf, ratio


def score_spelling(pairs: Pairs, texts: Iterable[str] | None = None) -> dict[str, float]:
    """Score the (gold, predicted) errors of each passage.

    `char_*` counts flagged characters. `detection_*` and `correction_*` count passages whose
    positions, or positions and first suggestions, are all right. As in the official tool, only an
    alarm in a correct passage lowers their precision; `strict_*` divides by all flagged passages.
    `fpr` is the share of correct passages with an alarm.

    Given the passages' `texts`, a character that its error's suggestion leaves as it is doesn't
    count as flagged. This only matters for errors of several characters.
    """
    n: Counter[str] = Counter()
    rows = zip(pairs, repeat("") if texts is None else texts, strict=texts is not None)
    for (gold_errors, predicted_errors), text in rows:
        gold, predicted = _characters(gold_errors, text), _characters(predicted_errors, text)
        n.update(
            passages=1,
            char_hits=len(gold.keys() & predicted.keys()),
            char_predicted=len(predicted),
            char_gold=len(gold),
            faulty=int(bool(gold)),
            flagged=int(bool(predicted)),
            alarms=int(bool(predicted) and not gold),
            detection=int(bool(gold) and gold.keys() == predicted.keys()),
            correction=int(bool(gold) and gold == predicted and None not in gold.values()),
        )
    n_correct = n["passages"] - n["faulty"]
    scores = prf("char", n["char_hits"], n["char_predicted"], n["char_gold"])
    for level in ("detection", "correction"):
        scores[f"{level}_acc"] = ratio(n[level] + n_correct - n["alarms"], n["passages"])
        scores |= prf(level, n[level], n[level] + n["alarms"], n["faulty"])
        scores |= prf(f"strict_{level}", n[level], n["flagged"], n["faulty"])
    return scores | {"fpr": ratio(n["alarms"], n_correct)}


def _characters(errors: Iterable[TextError], text: str) -> dict[int, str | None]:
    """Each flagged offset, with its replacement if the first suggestion fits the span."""
    found: dict[int, str | None] = {}
    for error in errors:
        offsets = range(error.start_char, error.end_char)
        fits = error.suggestions and len(error.suggestions[0]) == len(offsets)
        for i, offset in enumerate(offsets):
            new = error.suggestions[0][i] if fits else None
            if new != text[offset : offset + 1]:
                found[offset] = new
    return found
