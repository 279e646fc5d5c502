"""A class at a glance: each student's counts, and the errors that come up most."""

import os
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import NamedTuple

from ..documents.document import Section
from ..text.layout import SPACING
from ..text.script import script_leaning
from ..types import CUSTOM, RULE_LABELS, TextError
from .marking import is_note
from .wording import LABELS, advice, one_line

KINDS = (*LABELS, *RULE_LABELS)
CONTEXT = 10  # characters on each side of an example
MAX_EXAMPLES = 2
MAX_ADVICE = 40  # characters
_BREAK = re.compile("[。！？\r\n\u2028]")


@dataclass
class Row:
    """One document. Characters are counted without spaces, and hints are among the `counts`."""

    name: str
    n_characters: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    n_hints: int = 0
    is_partly_read: bool = False

    @property
    def is_unread(self) -> bool:
        return self.is_partly_read and not self.n_characters

    @property
    def rate(self) -> float | None:
        """Errors per 1,000 characters."""
        return 1000 * self.counts.total() / self.n_characters if self.n_characters else None


class Example(NamedTuple):
    document: str
    before: str
    wrong: str
    after: str
    is_traditional: bool


@dataclass
class Mistake:
    """One correction or one built-in rule, wherever it comes up. `counts` are by document."""

    label: str
    advice: str
    counts: Counter[str] = field(default_factory=Counter)
    examples: list[Example] = field(default_factory=list)


class ClassSummary:
    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._rows: dict[str, Row] = {}
        self._mistakes: dict[tuple[str, str], Mistake] = {}

    def add(self, section: Section) -> None:
        """Takes it as `readable` gives it."""
        name = section.document.name
        row = self._rows.setdefault(name, Row(name))
        row.n_characters += len(SPACING.sub("", section.text))
        row.is_partly_read |= bool(section.unread)
        for error in section.errors:
            if not is_note(error):
                row.counts[error.label] += 1
                row.n_hints += error.severity == "hint"
                self._add_mistake(name, section.text, error)

    def add_unread(self, name: str) -> None:
        self._rows.setdefault(name, Row(name)).is_partly_read = True

    def _add_mistake(self, name: str, text: str, error: TextError) -> None:
        best = replace(error, suggestions=error.suggestions[:1])
        if not (what := advice(text, best, self._lang)):
            return  # a gap with no word for it has nothing in common with another
        key = error.label, what
        if error.label in RULE_LABELS and error.label != CUSTOM and error.rule:
            key = error.label, error.rule
            what = what if error.suggestions else one_line(error.message) or what
        elif len(what) > MAX_ADVICE:
            what = what[:MAX_ADVICE] + "…"
        mistake = self._mistakes.setdefault(key, Mistake(error.label, what))
        if name not in mistake.counts and len(mistake.examples) < MAX_EXAMPLES:
            mistake.examples.append(_example(name, text, error))
        mistake.counts[name] += 1

    def rows(self) -> dict[str, Row]:
        """By the document's name, in order. A row's own name lacks the folders that all share."""
        folders = [PurePath(name).parent.parts for name in self._rows]
        n_shared = len(os.path.commonprefix(folders))
        return {
            name: replace(row, name=one_line(str(PurePath(*PurePath(name).parts[n_shared:]))))
            for name, row in self._rows.items()
        }

    def total(self) -> Row:
        rows = self._rows.values()
        counts = sum((row.counts for row in rows), Counter[str]())
        return Row("", sum(r.n_characters for r in rows), counts, sum(r.n_hints for r in rows))

    def mistakes(self) -> list[Mistake]:
        """Those that the most students make come first."""
        return sorted(self._mistakes.values(), key=lambda m: (-len(m.counts), -m.counts.total()))


def _example(name: str, text: str, error: TextError) -> Example:
    start, end = error.start_char, error.end_char
    before = _BREAK.split(text[max(0, start - CONTEXT) : start])[-1]
    after = _BREAK.split(text[end : end + CONTEXT])[0]
    is_traditional = script_leaning(before + after) > 0
    before = "…" * (len(before) == CONTEXT < start) + before.lstrip()
    after = after.rstrip() + "…" * (len(after) == CONTEXT < len(text) - end)
    wrong = one_line(text[start:end])
    return Example(name, one_line(before), wrong, one_line(after), is_traditional)
