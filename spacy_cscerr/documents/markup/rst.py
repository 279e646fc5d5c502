"""The prose of reStructuredText. docutils tells roughly a block's line, and the rest is sought."""

import re
from collections.abc import Iterator
from dataclasses import replace

from docutils import nodes

from ...errors import InputError
from ...text.script import HAN
from ..document import line_starts
from ..prose import MARKUP_SIGNS, Comment, Part, Prose
from .builder import SENTENCE, MarkupBuilder
from .rst_blocks import Block, parse_outline

_WORD = re.compile(r"\S+")
_LINE_SHIFTS = (0, -1, 1, -2, 2)  # the cells of tables are numbered loosely
_OTHER_LINE_END = re.compile("[\x1c-\x1e\x85\u2028\u2029]")  # to Python, but not to an editor
_TITLED_LINK = re.compile(r"(?::[\w:.+-]+:)?`([^`]+?)\s*<[^<>`]+>`_{0,2}")
_NAMED_LINK = re.compile(r"_?`?([^`]+?)`?_{0,2}")
_EMPHASIS = re.compile(r"\*\*?(.+?)\*?\*", re.DOTALL)
# Chinese has no spaces to set markup apart, so writers escape one, or else forget to.
_IN_TEXT = re.compile(r"\\\s?|\*\*|(?P<code>(?::[a-z:-]+:)?(``?)[^`]+\2_{0,2})|(?P<spaces>  +)")


def find_rst_prose(source: str) -> Iterator[Part]:
    try:
        outline = parse_outline(_OTHER_LINE_END.sub(" ", source))
    except RecursionError as error:
        raise InputError("too deeply nested; to check it as plain text, add --type text") from error
    yield from outline.unread
    locator = _Locator(source)
    for block in outline.comments:
        if offsets := locator.find(block):
            yield Comment(min(offsets.values()), max(offsets.values()) + 1, block.text[2:].strip())
        if SENTENCE.search(block.text):
            yield "comments"
    for block in outline.blocks:
        if offsets := locator.find(block):
            yield from _prose(block, offsets)
        elif HAN.search(block.text):
            yield "text that couldn't be placed"


class _Locator:
    def __init__(self, source: str) -> None:
        self._source, self._starts = source, [*line_starts(source), len(source)]
        self._cursors: dict[int, int] = {}  # where the text found so far ends, on each line

    def find(self, block: Block) -> dict[int, int] | None:
        """Where the block's characters stand in the source, apart from its spaces."""
        for shift in _LINE_SHIFTS:
            if offsets := self._find_from(block.text, block.line + shift):
                return offsets
        return None

    def _find_from(self, text: str, first: int) -> dict[int, int] | None:
        offsets: dict[int, int] = {}
        cursors, position = {}, 0
        for number, line in enumerate(text.split("\n"), first):
            if not 0 <= number < len(self._starts) - 1:
                return None
            cursor = self._cursors.get(number, self._starts[number])
            for word in _WORD.finditer(line):
                if (found := self._source.find(word[0], cursor, self._starts[number + 1])) < 0:
                    return None
                cursors[number] = cursor = found + len(word[0])
                own = range(position + word.start(), position + word.end())
                offsets.update(zip(own, range(found, cursor), strict=True))
            position += len(line) + 1
        self._cursors |= cursors
        return offsets


def _prose(block: Block, offsets: dict[int, int]) -> Iterator[Part]:
    text, builder = block.text, MarkupBuilder(block.text)
    position, edges = 0, set[int]()
    for node in block.children:
        is_text = isinstance(node, nodes.Text)
        raw = str(node).replace("\0", "\\") if is_text else getattr(node, "rawsource", "")
        if not raw or (start := text.find(raw, position, position + len(raw) + 2)) < 0:
            continue  # such as the target that a link implies
        position = start + len(raw)
        if is_text:
            _add_text(builder, text, start, position)
            continue
        edges |= {start - 1, position}
        is_emphasis = isinstance(node, nodes.emphasis | nodes.strong)
        is_link = isinstance(node, nodes.reference | nodes.target) and "refuri" not in node
        if shown := (_EMPHASIS if is_emphasis else _TITLED_LINK).fullmatch(text, start, position):
            # A link with one underscore lends its text to others as a name.
            is_name = raw.endswith("_") and not raw.endswith("__")
            _add_text(builder, text, *shown.span(1), is_read_only=is_name)
        elif is_link and (shown := _NAMED_LINK.fullmatch(text, start, position)):
            _add_text(builder, text, *shown.span(1), is_read_only=True)
        elif not isinstance(node, nodes.footnote_reference | nodes.citation_reference):
            builder.stand_in(start)
    if HAN.search(text, position):
        yield "text that couldn't be placed"
    [prose, *_] = builder.finish(is_fragment=not block.is_paragraph)
    assert isinstance(prose, Prose)
    # Markup is only markup beside a space or a punctuation mark.
    locked = prose.read_only_offsets | edges
    placed = _with_spaces(text, offsets)
    yield replace(
        prose,
        offsets=[placed[i] for i in prose.offsets],
        is_read_only=block.is_read_only,
        read_only_offsets=frozenset(placed[i] for i in locked if 0 <= i < len(placed)),
        reserved=MARKUP_SIGNS + " \u3000",
        has_fixed_width=block.is_in_table,
    )


def _with_spaces(text: str, offsets: dict[int, int]) -> list[int]:
    """A run of spaces, which may have been a tab, is placed at its start."""
    placed, following = [], min(offsets.values())
    for i in range(len(text)):
        placed.append(offsets.get(i, following))
        following = placed[-1] + (i in offsets)
    return placed


def _add_text(
    builder: MarkupBuilder, text: str, start: int, end: int, *, is_read_only: bool = False
) -> None:
    for found in _IN_TEXT.finditer(text, start, end):
        builder.keep_wrapped(start, found.start(), is_read_only=is_read_only)
        if found["code"]:
            builder.stand_in(found.start())
        elif found["spaces"]:
            builder.space(found.start())
        start = found.end()
    builder.keep_wrapped(start, end, is_read_only=is_read_only)
