"""What a teacher does to findings: adds notes, and withholds the answers."""

from collections.abc import Iterable
from dataclasses import replace

from ..types import CUSTOM, TextError

NOTE = "note"


def is_note(error: TextError) -> bool:
    """A reader's own remark, which travels as a finding but is no error."""
    marks = error.label, error.rule, error.severity
    return marks == (CUSTOM, NOTE, "hint") and not error.suggestions


def kind_of(error: TextError) -> str:
    return NOTE if is_note(error) else error.label


def without_answers(errors: Iterable[TextError]) -> list[TextError]:
    """A message may spell out the answer even where there is no suggestion, so all of them go."""
    return [
        error if is_note(error) else replace(error, suggestions=[], message="", rule="")
        for error in errors
    ]
