"""What the readers of markup have in common."""

import html
import re

from ...text.layout import SPACING
from ...text.script import HAN
from ..prose import STAND_IN, Prose

# More than a name or a label: a clause with its punctuation, or a long run of characters.
SENTENCE = re.compile(rf"{HAN.pattern}(?:[”」）]?[，。！？；]|{HAN.pattern}{{5}})")
_RESERVED = "\\`*_~[]<>{}|&$#\r\n"
_WRAP = re.compile(r"[ \t]*[\r\n]\s*")


class MarkupBuilder:
    """Collects the stretches of a source that a reader sees."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._chars: list[str] = []
        self._offsets: list[int] = []
        self._stand_ins: set[int] = set()
        self._read_only: set[int] = set()

    def keep(self, start: int, end: int, *, is_read_only: bool = False) -> None:
        self._chars += self._source[start:end]
        self._offsets += range(start, end)
        if is_read_only:
            self._read_only.update(range(start, end))

    def keep_wrapped(self, start: int, end: int, *, is_read_only: bool = False) -> None:
        """Text in which a line break is only spacing."""
        for wrap in _WRAP.finditer(self._source, start, end):
            self.keep(start, wrap.start(), is_read_only=is_read_only)
            self.space(wrap.start())
            start = wrap.end()
        self.keep(start, end, is_read_only=is_read_only)

    def stand_in(self, offset: int, char: str = STAND_IN) -> None:
        self._stand_ins.add(len(self._chars))
        self._chars.append(char)
        self._offsets.append(offset)

    def space(self, offset: int) -> None:
        """Ends a Latin word or an address. A Chinese word is read across it."""
        if self._chars and "!" <= self._chars[-1] <= "~":
            self.stand_in(offset, " ")

    def entity(self, offset: int, spelling: str) -> None:
        char = html.unescape(spelling)[:1]
        if not char or SPACING.match(char):
            self.space(offset)
        else:
            self.stand_in(offset, char)

    def finish(
        self, *, is_fragment: bool, is_read_only: bool = False, reserved: str = _RESERVED
    ) -> list[Prose | str]:
        """The prose, and the name of what in it can't be checked."""
        text = "".join(self._chars)
        stand_ins, read_only = frozenset(self._stand_ins), frozenset(self._read_only)
        prose = Prose(
            text, self._offsets, is_fragment, stand_ins, is_read_only, read_only, reserved
        )
        escaped = {i for i in stand_ins if HAN.match(text, i)}
        has_escaped_word = any(i + 1 in escaped for i in escaped)
        return [prose, "words written as entities"] if has_escaped_word else [prose]
