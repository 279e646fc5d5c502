"""Comments that silence findings, such as `<!-- cscerr-disable-next-line typo -->`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from ..documents.document import LINE_END, Section
from ..errors import InputError
from ..rules.rule_set import require_known
from ..types import GRAMMAR_LABELS, RULE_LABELS, TextError
from .finder import Finder

DISABLE, ENABLE, LINE, NEXT_LINE = NAMES = (
    "cscerr-disable",
    "cscerr-enable",
    "cscerr-disable-line",
    "cscerr-disable-next-line",
)
ALL = "*"
_DIRECTIVE = re.compile(r"(cscerr-[\w-]*\w)[:：]?(.*?)(?:\s(?:--|—).*)?", re.DOTALL | re.IGNORECASE)
_NOTEBOOK_LINE_END = re.compile(rf"\\n|{LINE_END.pattern}")


class Directive(NamedTuple):
    start_char: int
    end_char: int
    name: str
    ids: list[str]


def find_directives(section: Section) -> Iterator[Directive]:
    for start, end, said in section.comments:
        if match := _DIRECTIVE.fullmatch(said.strip()):
            yield Directive(start, end, match[1].lower(), re.findall(r"[^\s,，、]+", match[2]))


def mistakes(section: Section, finder: Finder) -> Iterator[tuple[Directive, str]]:
    """The directives that silence less than their writer thinks."""
    for directive in find_directives(section):
        if directive.name not in NAMES:
            yield directive, f"{directive.name} is none of {', '.join(NAMES)}"
            continue
        try:
            require_known(directive.ids, finder.known_ids)
        except InputError as error:
            advice = "" if "".join(directive.ids).isascii() else "; a reason goes after --"
            yield directive, f"{error}{advice}"


def unsilenced(section: Section) -> list[TextError]:
    if not (section.errors and (directives := list(find_directives(section)))):
        return section.errors
    lines, by_line = _Lines(section), dict[int, set[str]]()
    # From each switch on: the ids that are off (True) or on again, the latest last.
    starts, states = [-1], [dict[str, bool]()]
    for start, end, name, ids in directives:
        if name in (DISABLE, ENABLE):
            earlier = {k: is_off for k, is_off in states[-1].items() if ids and k not in ids}
            starts.append(start)
            states.append(earlier | dict.fromkeys(ids or [ALL], name == DISABLE))
        elif name in (LINE, NEXT_LINE):
            line = lines.at(start) if name == LINE else lines.next_with_prose(end)
            by_line.setdefault(line, set()).update(ids or [ALL])

    def is_silenced(error: TextError) -> bool:
        names = {ALL, error.rule, error.label, _component(error)}
        state = states[bisect_left(starts, error.start_char) - 1]
        is_off = next((state[name] for name in reversed(state) if name in names), False)
        spanned = range(lines.at(error.start_char), lines.at(error.end_char) + 1)
        return is_off or any(names.intersection(by_line.get(line, ())) for line in spanned)

    return [error for error in section.errors if not is_silenced(error)]


def _component(error: TextError) -> str:
    if error.label in RULE_LABELS:
        return "rules"
    return "grammar" if error.label in GRAMMAR_LABELS else "spelling"


class _Lines:
    def __init__(self, section: Section) -> None:
        is_notebook = any(landmark.place.kind == "cell" for landmark in section.landmarks)
        line_end = _NOTEBOOK_LINE_END if is_notebook else LINE_END
        self._starts = [0, *(match.end() for match in line_end.finditer(section.text))]
        self._with_prose = sorted(
            {
                self.at(prose.offsets[match.start()])
                for prose in section.prose
                for match in re.finditer(r"\S", prose.text)
            }
        )

    def at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def next_with_prose(self, offset: int) -> int:
        """Past blank lines, which formatters add, and the likes of a PO entry's id."""
        i = bisect_right(self._with_prose, self.at(offset))
        return self._with_prose[i] if i < len(self._with_prose) else 0
