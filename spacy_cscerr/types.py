"""Labels, and the records that every part of the package exchanges."""

from dataclasses import dataclass, field
from typing import Literal

Task = Literal["spelling", "grammar"]

SPELLING = "spelling"
MISSING, REDUNDANT, SELECTION, WORD_ORDER = GRAMMAR_LABELS = ("M", "R", "S", "W")


@dataclass(frozen=True, order=True, slots=True)
class TextError:
    """One error in a text. Records sort in text order.

    Attributes:
        start_char: Offset of its first code point.
        end_char: Offset past its last one; equal to `start_char` for a missing word.
        label: "spelling", or one of the grammar types "M", "R", "S" and "W".
        score: From 0 to 1; 1 in gold data.
        suggestions: Replacements for the range, best first; "" deletes it.
        confident: Whether the first suggestion is sure enough to apply unseen.
    """

    start_char: int
    end_char: int
    label: str
    score: float = 1.0
    suggestions: list[str] = field(default_factory=list, hash=False)
    confident: bool = False


@dataclass(frozen=True, slots=True)
class Passage:
    """A text with its gold errors, in text order, and its corrected form where that is known."""

    text: str
    errors: list[TextError] = field(default_factory=list)
    correction: str | None = None
    id: str = ""
