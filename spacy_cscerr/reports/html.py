"""The page that a teacher hands back: the text with its errors marked, and notes beside it."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO, cast

from ..documents.document import Section
from ..explanations.languages import check_language
from ..text.script import script_leaning
from ..types import RULE_LABELS, TextError
from .report import Report
from .wording import LABELS, advice, one_line, printable, wording

if TYPE_CHECKING:
    from spacy.tokens import Doc

_LINE_BREAK = re.compile("\r\n|[\r\n\v\f\x85\u2028\u2029]")


class Note(NamedTuple):
    number: int
    error: TextError
    advice: str
    message: str


class Stretch(NamedTuple):
    """Text under one set of marks. Gaps are shown before it, and numbers after it."""

    text: str
    covering: list[Note]
    gaps: list[Note]
    ending: list[Note]


@dataclass
class Line:
    stretches: list[Stretch]
    notes: list[Note]
    caption: str = ""


@dataclass
class Sheet:
    """One document; it starts a printed page."""

    name: str
    lines: list[Line] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    leaning: int = 0

    def add(self, text: str, errors: list[TextError], lang: str, caption: str = "") -> None:
        first = self.counts.total() + 1
        notes = [
            Note(n, error, advice(text, error, lang), one_line(error.message))
            for n, error in enumerate(errors, first)
        ]
        lines = _mark_lines(text, notes)
        lines[0].caption = caption
        self.lines += lines
        self.counts.update(error.label for error in errors)
        self.leaning += script_leaning(text)


class Html(str):
    """Markup that a notebook displays."""

    def _repr_html_(self) -> str:
        return str(self)


def render(docs: Doc | Iterable[Doc], *, lang: str = "en", page: bool = False) -> Html:
    """The report for processed documents; with `page`, a whole file rather than a fragment."""
    from ..tokens.extensions import get_findings

    check_language(lang)
    sheets = []
    for doc in cast("Iterable[Doc]", [docs] if hasattr(docs, "user_data") else docs):
        sheets.append(Sheet(""))
        sheets[-1].add(doc.text, get_findings(doc, lang), lang)
    return Html(_template().render(sheets=sheets, words=wording(lang), page=page))


class HtmlReport(Report):
    def __init__(self, output: TextIO, lang: str = "en") -> None:
        super().__init__(output, lang)
        self._sheets: dict[str, Sheet] = {}

    def add(self, section: Section) -> None:
        name, line = one_line(section.document.name), section.record_line
        sheet = self._sheets.setdefault(name, Sheet(name))
        # A corpus is too long to show whole.
        if section.errors or not line:
            caption = wording(self.lang)["line"].format(line=line) if line else ""
            sheet.add(section.text, section.errors, self.lang, caption)

    def close(self) -> None:
        sheets, words = list(self._sheets.values()), wording(self.lang)
        self.output.writelines(_template().generate(sheets=sheets, words=words, page=True))


def _mark_lines(text: str, notes: list[Note]) -> list[Line]:
    breaks = [match.span() for match in _LINE_BREAK.finditer(text)]
    starts, ends = [0, *(end for _, end in breaks)], [*(start for start, _ in breaks), len(text)]
    touching = defaultdict(list)
    for note in notes:
        start, end = note.error.start_char, note.error.end_char
        last = max(start, end - 1)
        for row in range(bisect_right(starts, start) - 1, bisect_right(starts, last)):
            touching[row].append(note)
    lines = []
    for row, (start, end) in enumerate(zip(starts, ends, strict=True)):
        following = starts[row + 1] if row + 1 < len(starts) else end
        own = [note for note in touching[row] if note.error.start_char >= start]
        lines.append(Line(_stretches(text, start, end, following, touching[row]), own))
    while len(lines) > 1 and not (
        lines[-1].notes or any(s.text or s.ending for s in lines[-1].stretches)
    ):
        lines.pop()
    return lines


def _stretches(text: str, start: int, end: int, following: int, notes: list[Note]) -> list[Stretch]:
    """A line cut wherever an error starts or ends, since errors may overlap."""
    opening = defaultdict(list)
    for note in notes:
        opening[min(max(note.error.start_char, start), end)].append(note)
    cuts = sorted({start, end, *opening, *(min(note.error.end_char, end) for note in notes)})
    stretches, covering = [], list[Note]()
    for left, right in pairwise([*cuts, end]):
        gaps = [note for note in opening[left] if note.error.start_char == note.error.end_char]
        covering = [n for n in covering + opening[left] if n.error.end_char > left and left < end]
        if left < end:
            ending = [note for note in covering if note.error.end_char == right]
        else:  # those that end inside the line break
            ending = [n for n in notes if end < n.error.end_char <= following and n not in gaps]
        stretches.append(Stretch(printable(text[left:right]), covering, gaps, ending))
    return stretches


@cache
def _template() -> Any:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "templates"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    return environment.get_template(
        "report.html", globals={"labels": LABELS, "rule_labels": RULE_LABELS}
    )
