"""Join the findings of both components into one list for a reader."""

from collections.abc import Iterable

from ..types import SELECTION, SPELLING, TextError


def without_repeats(errors: Iterable[TextError]) -> list[TextError]:
    """In text order, with each typo once: the CGED scheme also counts it as a wrong word."""
    errors = sorted(errors)
    typos = {i for e in errors if e.label == SPELLING for i in range(e.start_char, e.end_char)}
    return [
        error
        for error in errors
        if error.label != SELECTION or typos.isdisjoint(range(error.start_char, error.end_char))
    ]
