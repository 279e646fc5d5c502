"""Findings as LanguageTool's matches."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Any

from ...documents.document import Section
from ...reports.wording import wording
from ...text.layout import SENTENCE_END
from ...types import CHARACTER, CUSTOM, SPELLING, TextError
from ..spans import Utf16, word_span

CONTEXT, MAX_SENTENCE = 40, 500  # characters on each side
_SENTENCE_END = re.compile(f"{SENTENCE_END.pattern}|\n")
# By label: the category, which sets the colour in clients, and the issue type.
_GRAMMAR = "GRAMMAR", "grammar"
_KINDS = {
    SPELLING: ("TYPOS", "misspelling"),
    "punctuation": ("PUNCTUATION", "typographical"),
    CHARACTER: ("TYPOGRAPHY", "characters"),
    "number": ("SEMANTICS", "numbers"),
    "style": ("STYLE", "style"),
    CUSTOM: ("STYLE", "style"),
}


def rule_id(error: TextError) -> str:
    return error.rule.upper().replace("-", "_")


def category_id(error: TextError) -> str:
    return _KINDS.get(error.label, _GRAMMAR)[0]


class Matches:
    def __init__(self, section: Section, lang: str) -> None:
        self._text, [self._prose], self._words = section.text, section.prose, wording(lang)
        self._utf16 = Utf16(self._text)
        ends = {match.end() for match in _SENTENCE_END.finditer(self._text)}
        self._edges = sorted({0, *ends, len(self._text)})

    def sentence_ranges(self) -> list[list[int]]:
        pairs = zip(self._edges, self._edges[1:], strict=False)
        return [list(map(self._utf16.units, p)) for p in pairs if self._text[slice(*p)].strip()]

    def of(self, errors: list[TextError]) -> Iterator[dict[str, Any]]:
        floor = 0
        for i, error in enumerate(errors):
            ceiling = errors[i + 1].start_char if i + 1 < len(errors) else len(self._text)
            start, end = self._span(error, floor, ceiling)
            floor = max(floor, end)
            if start < end:
                yield self._match(error, start, end)

    def _is_prose(self, start: int, end: int) -> bool:
        """Whether the range holds no markup."""
        offsets = self._prose.offsets
        first, last = bisect_right(offsets, start) - 1, bisect_left(offsets, end)
        is_whole = first >= 0 and list(offsets[first:last]) == list(range(start, end))
        return is_whole and self._prose.stand_ins.isdisjoint(range(first, last))

    def _span(self, error: TextError, floor: int, ceiling: int) -> tuple[int, int]:
        """Clients can't show a gap or a blank replacement, so those take in a neighbour.

        A typo takes in its word, since that is what "add to dictionary" will store.
        """
        start, end = error.start_char, error.end_char
        choices = [word_span(self._text, error)] if error.label == SPELLING else []
        needs_more = start == end or not all(new.strip() for new in error.suggestions)
        neighbours = [(start - 1, end), (start, end + 1)] if needs_more else []
        usable = [
            (first, last)
            for first, last in choices + neighbours
            if self._is_prose(first, last)
            and (self._text[first:start] + self._text[end:last]).strip()
        ]
        free = [(first, last) for first, last in usable if floor <= first and last <= ceiling]
        return [*free, *(usable if needs_more else []), (start, end)][0]

    def _match(self, error: TextError, start: int, end: int) -> dict[str, Any]:
        text, units, title = self._text, self._utf16.units, self._words[error.label]
        before, after = text[start : error.start_char], text[error.end_char : end]
        replacements = [before + new + after for new in error.suggestions]
        category, issue_type = _KINDS.get(error.label, _GRAMMAR)
        left, length = max(0, start - CONTEXT), units(end) - units(start)
        first = max(self._edges[bisect_right(self._edges, start) - 1], start - MAX_SENTENCE)
        last = min(self._edges[bisect_left(self._edges, end)], end + MAX_SENTENCE)
        return {
            "message": error.message,
            "shortMessage": title,
            "offset": units(start),
            "length": length,
            "replacements": [{"value": value} for value in replacements if value.strip()],
            "context": {
                "text": re.sub("[\r\n]", " ", text[left : end + CONTEXT]),
                "offset": units(start) - units(left),
                "length": length,
            },
            "sentence": text[first:last].strip(),
            "type": {"typeName": "Hint" if error.severity == "hint" else "Other"},
            "rule": {
                "id": rule_id(error),
                "description": title,
                "issueType": issue_type,
                "category": {"id": category, "name": title},
            },
            "ignoreForIncompleteSentence": False,
            "contextForSureMatch": 0,
        }
