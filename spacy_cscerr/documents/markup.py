"""What the readers of Markdown and of subtitles have in common."""

import html
import re
from dataclasses import dataclass, replace

from ..text.layout import SPACING
from ..text.script import HAN
from ..types import TextError
from .prose import Prose, ProseBuilder

# More than a name or a label: a clause with its punctuation, or a long run of characters.
SENTENCE = re.compile(rf"{HAN.pattern}(?:[”」）]?[，。！？；]|{HAN.pattern}{{5}})")


@dataclass(slots=True)
class PartlyReadOnlyProse(Prose):
    """Prose in which errors at the source's `read_only_offsets` are only reported."""

    read_only_offsets: frozenset[int] = frozenset()

    def locate(self, error: TextError, source: str) -> TextError | None:
        reach = error.start_char == error.end_char  # an insertion touches both its neighbours
        touched = self.offsets[max(0, error.start_char - reach) : error.end_char + reach]
        if not self.read_only_offsets.isdisjoint(touched):
            error = replace(error, confident=False)
        return Prose.locate(self, error, source)


class MarkupBuilder(ProseBuilder):
    """Also knows entities, spacing that is spelled as markup, and read-only words."""

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._read_only: set[int] = set()

    def keep(self, start: int, end: int, *, is_read_only: bool = False) -> None:
        if start < end:
            super().keep(start, end)
        if is_read_only:
            self._read_only.update(range(start, end))

    def space(self, offset: int) -> None:
        """Ends a Latin word or an address. A Chinese word is read across it."""
        if self._pieces and "!" <= self._pieces[-1][-1] <= "~":
            self.stand_in(offset, " ")

    def entity(self, offset: int, spelling: str) -> None:
        char = html.unescape(spelling)[:1]
        if not char or SPACING.match(char):
            self.space(offset)
        else:
            self.stand_in(offset, char)

    def finish(self, *, is_fragment: bool, is_read_only: bool = False) -> list[Prose | str]:
        """The prose, and the name of what in it can't be checked."""
        built = self.build(is_fragment=is_fragment)
        text, read_only = built.text, frozenset(self._read_only)
        prose = PartlyReadOnlyProse(
            text, built.offsets, is_fragment, built.stand_ins, is_read_only, read_only
        )
        escaped = {i for i in built.stand_ins if HAN.match(text, i)}
        has_escaped_word = any(i + 1 in escaped for i in escaped)
        return [prose, "words written as entities"] if has_escaped_word else [prose]
