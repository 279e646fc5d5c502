"""Join the findings of the components into one list for a reader."""

from collections.abc import Iterable

from ..types import CHARACTER, GRAMMAR_LABELS, RULE_LABELS, SELECTION, SPELLING, TextError
from .ranges import Ranges


def without_repeats(errors: Iterable[TextError]) -> list[TextError]:
    """In text order, with each typo once: the CGED scheme also counts it as a wrong word.

    Where a rule has named the fault, a model's unsure reading of the same place is dropped.
    """
    errors = sorted(errors)
    typos = {i for e in errors if e.label == SPELLING for i in range(e.start_char, e.end_char)}
    named = Ranges(
        (e.start_char, e.end_char) for e in errors if e.label in RULE_LABELS and e.label != "style"
    )

    def is_repeat(error: TextError) -> bool:
        span = error.start_char, error.end_char
        if error.label in (SELECTION, CHARACTER) and not typos.isdisjoint(range(*span)):
            return error.label == SELECTION or not error.confident
        return error.label in GRAMMAR_LABELS and not error.confident and named.overlap(*span)

    return [error for error in errors if not is_repeat(error)]
