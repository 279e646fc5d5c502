"""Build passages from gold errors."""

from collections.abc import Iterable

from ..text.edits import apply_edits
from ..types import GRAMMAR_LABELS, MISSING, REDUNDANT, SPELLING, Passage, TextError


def typo(position: int, right: str = "") -> TextError:
    return TextError(position, position + 1, SPELLING, suggestions=[right] if right else [])


def typos(wrong: str, right: str, offset: int = 0) -> list[TextError]:
    """One spelling error for each character in which two texts of one length differ."""
    pairs = enumerate(zip(wrong, right, strict=True), offset)
    return [typo(position, new) for position, (old, new) in pairs if old != new]


def cged_error(
    first: str, last: str, label: str, answers: Iterable[str] = (), *, official: bool = False
) -> TextError:
    """An error from CGED's one-based inclusive offsets; ValueError if they make no sense.

    An M is the gap before character `first`. With `official`, a wider M keeps its width.
    """
    if label not in GRAMMAR_LABELS:
        raise ValueError(f"the error type {label!r} is none of M, R, S and W")
    if not (first.isdecimal() and last.isdecimal() and 0 < int(first) <= int(last)):
        raise ValueError(f"{first!r} to {last!r} is not a span")
    start, end = int(first) - 1, int(last)
    if label == MISSING and not (official and end > start + 1):
        end = start
    suggestions = [""] if label == REDUNDANT else [answer for answer in answers if answer]
    return TextError(start, end, label, suggestions=suggestions)


def check_range(text: str, errors: Iterable[TextError]) -> None:
    for error in errors:
        if error.end_char > len(text):
            raise ValueError(f"an error ends at {error.end_char}, past {len(text)} characters")


def distinct(errors: Iterable[TextError]) -> list[TextError]:
    """In text order, with one error for each span and label, which holds all their answers."""
    answers: dict[tuple[int, int, str], list[str]] = {}
    for error in errors:
        key = (error.start_char, error.end_char, error.label)
        answers.setdefault(key, []).extend(error.suggestions)
    return [TextError(*key, suggestions=[*dict.fromkeys(answers[key])]) for key in sorted(answers)]


def applicable(text: str, errors: Iterable[TextError]) -> list[TextError]:
    """Those of the sorted `errors` that have a suggestion and can be applied together."""
    chosen, position = [], 0
    for error in errors:
        wide_gap = error.label == MISSING and error.start_char < error.end_char
        in_range = position <= error.start_char and error.end_char <= len(text)
        if error.suggestions and in_range and not wide_gap:
            chosen.append(error)
            position = error.end_char
    return chosen


def annotated(text: str, errors: Iterable[TextError], id: str = "") -> Passage:
    """A passage, with its correction if the suggestions mend every error."""
    errors = distinct(errors)
    mendable = len(applicable(text, errors)) == len(errors)
    return Passage(text, errors, apply_edits(text, errors) if mendable else None, id)
