"""Labels, and the records that every part of the package exchanges."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, NamedTuple

Task = Literal["spelling", "grammar"]
Component = Literal["spelling", "grammar", "rules"]
Language = Literal["en", "zh", "zh-hant"]
Severity = Literal["error", "warning", "hint"]
FailOn = Literal["error", "warning", "hint", "never"]
Switches = Iterable[str] | str | None  # rules' ids and groups
Profile = Literal["published", "draft", "learner"]
ProfileSetting = Literal["auto", "published", "draft", "learner"]
IgnoreSetting = list[str] | str | None
ReplacementsSetting = dict[str, str] | list[list[str]] | str | None

TASKS: tuple[Task, ...] = ("spelling", "grammar")
PROFILES: tuple[Profile, ...] = ("published", "draft", "learner")
COMPONENTS: tuple[Component, ...] = (*TASKS, "rules")
LANGUAGES: tuple[Language, ...] = ("en", "zh", "zh-hant")
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "hint")
THOROUGH = "google-bert/bert-base-chinese"  # the verifier of --thorough
N_TAGS = 12  # at each position; see detection/grammar/tags.py
DEFAULT_TYPO_RATE, DEFAULT_GRAMMAR_RATE = 0.015, 0.005  # of synthetic errors, in a character
SPELLING = "spelling"
MISSING, REDUNDANT, SELECTION, WORD_ORDER = GRAMMAR_LABELS = ("M", "R", "S", "W")
CHARACTER, CUSTOM = "character", "custom"
RULE_LABELS = ("punctuation", CHARACTER, "number", "sentence", "style", CUSTOM)  # the groups


@dataclass(frozen=True, order=True, slots=True)
class TextError:
    """One error in a text. Records sort in text order; the last three fields aren't compared.

    Attributes:
        start_char: Offset of its first code point.
        end_char: Offset past its last one; equal to `start_char` for a missing word.
        label: "spelling", one of the grammar types "M", "R", "S" and "W", or a rule's group.
        score: From 0 to 1; 1 for a rule, and in gold data.
        suggestions: Replacements for the range, best first; "" deletes it.
        confident: Whether the first suggestion is sure enough to apply unseen.
        rule: The stable id of its rule or category, by which it can be switched off.
        message: One line that explains it.
        severity: "error", "warning" or "hint".
    """

    start_char: int
    end_char: int
    label: str
    score: float = 1.0
    suggestions: list[str] = field(default_factory=list, hash=False)
    confident: bool = False
    rule: str = field(default="", compare=False)
    message: str = field(default="", compare=False)
    severity: Severity = field(default="error", compare=False)

    def to_dict(self) -> dict[str, Any]:
        """Its fields, fit for JSON."""
        return asdict(self)


class _Deferred:
    """A slot that may hold a function, which is called when the value is first read."""

    def __init__(self, slot: Any) -> None:
        self._slot = slot

    def __get__(self, record: Any, owner: Any = None) -> Any:
        if record is not None and callable(value := self._slot.__get__(record)):
            self._slot.__set__(record, value())
        return self._slot.__get__(record, owner)

    def __set__(self, record: Any, value: Any) -> None:
        self._slot.__set__(record, value)


# Wording a message takes far longer than making its record, and most programs never read it.
TextError.message = _Deferred(vars(TextError)["message"])  # type: ignore[assignment, misc]


@dataclass(frozen=True, slots=True)
class Passage:
    """A text with its gold errors, in text order, and its corrected form where that is known."""

    text: str
    errors: list[TextError] = field(default_factory=list)
    correction: str | None = None
    id: str = ""


class Gold(NamedTuple):
    """A row of training data.

    Attributes:
        tasks: Those whose errors are all among `errors`. With none, only a teacher can label it.
        tells_particles: Whether its source can be trusted to tell 的, 地 and 得 apart.
    """

    text: str
    errors: list[TextError]
    tasks: tuple[Task, ...]
    tells_particles: bool = True


Errors = list[list[TextError]]  # for each text


class States(NamedTuple):
    """What the encoder knows at each position, as tensors or arrays (steps, batch, width)."""

    hidden: Any  # has seen everything
    expected: Any  # the character that the two sides predict
    written: Any  # the character that is there
    left: Any  # the text before the position
    onward: Any  # the text from the position on
    fit: Any  # of width 1: about log p(the character that is there), given the two sides
