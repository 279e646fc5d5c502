"""A text as the rules look at it, and what they report of it."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ..text.literals import find_literals, find_near_literals
from ..text.ranges import Ranges
from ..text.script import HAN, fold_script, leaning_at, script_leaning, to_traditional

REACH = 200  # characters of a line that count as near, which keeps a long line's cost linear
# Of the literals that may run over several lines.
_BLOCK_OPENERS = ("```", "~~~", "$$", "\\(", "\\[", "\\begin", "<code", "<pre", "<script", "<style")
_BREAK = re.compile("[\r\n]")
_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_LATIN_WORD = re.compile(r"(?<![^\s(])[A-Za-z]+(?=[\s,.:;])")
_MAY_BE_CODE = re.compile(r"[A-Za-z/\\@\[\]{}=_#$+]|(?<![\d,])[,:;] {0,40}[\"']|[\"'] ?[:;)]")
_CLAUSE_EDGE = re.compile("[，。；！？\r\n]")


class Hit(NamedTuple):
    """A place that breaks a rule. `values` fill its message."""

    start: int
    end: int
    suggestions: Sequence[str] = ()
    is_certain: bool = True
    values: Mapping[str, object] = {}


class Page:
    """Works out each view only if a rule asks, since most texts break none."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = fold_script(text)
        self._literals: dict[int, Ranges] = {}
        self._code: dict[tuple[int, int], Ranges] = {}
        self.memo: dict[str, Any] = {}  # work that several rules share

    @cached_property
    def _has_blocks(self) -> bool:
        return any(opener in self.text for opener in _BLOCK_OPENERS)

    def is_literal(self, start: int, end: int) -> bool:
        """Whether it touches an address, code or a formula. Where it can, it reads one line."""
        i = self.line_number(start)
        first, last = (0, None) if self._has_blocks else (self._breaks[i - 1] + 1, self._breaks[i])
        if first not in self._literals:
            self._literals[first] = Ranges(find_literals(self.text[first:last]))
        return self._literals[first].overlap(start - first, end - first)

    @cached_property
    def _breaks(self) -> list[int]:
        return [-1, *(match.start() for match in _BREAK.finditer(self.text)), len(self.text)]

    @cached_property
    def _leaning(self) -> int:
        return script_leaning(self.text)

    def line_number(self, position: int) -> int:
        return bisect_right(self._breaks, position - 1)

    def line_span(self, position: int) -> tuple[int, int]:
        """The near part of the line at `position`."""
        i = self.line_number(position)
        start, end = self._breaks[i - 1] + 1, self._breaks[i]
        return max(start, position - REACH), min(end, position + REACH)

    def line(self, position: int) -> str:
        return self.folded[slice(*self.line_span(position))]

    def before(self, position: int, n_chars: int) -> str:
        """In Simplified script, and from the same line."""
        return self.folded[max(self.line_span(position)[0], position - n_chars) : position]

    def after(self, position: int, n_chars: int) -> str:
        return self.folded[position : min(self.line_span(position)[1], position + n_chars)]

    def is_foreign(self, position: int) -> bool:
        """In a Japanese line, or a Latin one that only cites Chinese words."""
        line = self.line(position)
        if "，" in line or "。" in line:
            return len(_KANA.findall(line)) > 1
        n_words = len(_LATIN_WORD.findall(line))
        return bool(_KANA.search(line)) or (n_words > 1 and 2 * n_words > len(HAN.findall(line)))

    def may_be_code(self, position: int) -> bool:
        first, last = self.line_span(position)
        start = position - len(_CLAUSE_EDGE.split(self.text[first:position])[-1])
        edge = _CLAUSE_EDGE.search(self.text, position, last)
        span = start, edge.start() if edge else last
        if span not in self._code:
            clause = self.text[slice(*span)]
            self._code[span] = Ranges(
                find_near_literals(clause) if _MAY_BE_CODE.search(clause) else ()
            )
        return self._code[span].cover(position - start, position - start + 1)

    def is_traditional(self, position: int) -> bool:
        return (leaning_at(self.text, position) or self._leaning) > 0

    def in_script(self, simplified: str, position: int) -> str:
        """As the writer would spell it there."""
        is_needed = not simplified.isascii() and self.is_traditional(position)
        return to_traditional(simplified) if is_needed else simplified
