"""Grammar scores as in the CGED shared tasks (Lee et al., W16-4906; Rao et al., W18-3706)."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from ..types import MISSING, SELECTION, TextError
from .ratios import Pairs, prf, ratio


def _position(error: TextError) -> tuple[int, int, str]:
    # CGED counts a gap as the character after it.
    return error.start_char, max(error.end_char, error.start_char + 1), error.label


# What must agree within a unit, at each level.
LEVELS: dict[str, Callable[[TextError], Hashable]] = {
    "detection": lambda error: True,
    "identification": lambda error: error.label,
    "position": _position,
}


def score_grammar(pairs: Pairs) -> dict[str, float]:
    """Score the (gold, predicted) errors of each unit.

    Each level compares distinct items: faulty units, their error types, or their typed spans.
    Accuracy also counts each unit left unflagged as an item, as the official tool does.
    `correction_*` covers S and M: the span must be right, and the first suggestion one of the gold
    answers. `fpr` is the share of correct units with an alarm.
    """
    hits, n_predicted, n_gold = Counter[str](), Counter[str](), Counter[str]()
    n_units = n_passed = 0
    for gold, predicted in pairs:
        n_units += 1
        n_passed += not gold and not predicted
        for level, item in LEVELS.items():
            wanted, said = set(map(item, gold)), set(map(item, predicted))
            hits[level] += len(wanted & said)
            n_predicted[level] += len(said)
            n_gold[level] += len(wanted)
        answers, offers = _corrections(gold), _corrections(predicted)
        hits["correction"] += sum(offer[0] in answers.get(at, []) for at, offer in offers.items())
        n_predicted["correction"] += len(offers)
        n_gold["correction"] += len(answers)

    n_correct, n_unflagged = n_units - n_gold["detection"], n_units - n_predicted["detection"]
    scores = {"fpr": ratio(n_correct - n_passed, n_correct)}
    for level in (*LEVELS, "correction"):
        if level in LEVELS:
            scores[f"{level}_acc"] = ratio(hits[level] + n_passed, n_predicted[level] + n_unflagged)
        scores |= prf(level, hits[level], n_predicted[level], n_gold[level])
    return scores


def _corrections(errors: Sequence[TextError]) -> dict[tuple[int, int, str], list[str]]:
    found: dict[tuple[int, int, str], list[str]] = {}
    for error in errors:
        if error.label in (SELECTION, MISSING) and error.suggestions:
            found.setdefault(_position(error), []).extend(error.suggestions)
    return found
