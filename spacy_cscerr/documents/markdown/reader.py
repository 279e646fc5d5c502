"""The prose of a Markdown file, without code, link targets, formulas or tags."""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it.token import Token

from ...text.script import HAN
from ..document import line_starts
from ..markup.builder import MarkupBuilder
from ..prose import Comment, Part
from .blocks import parse_blocks
from .front_matter import find_front_matter
from .inline import InlineText, Role
from .titles import find_titles

_UNCHANGED = re.compile(r"[^\s|](?:[^\n|]*[^\s|])?|\|")  # the block parser edits only between
_EXPLICIT_ID = re.compile(r"\{(?::|/\*)? ?(?:\.\S+ )*#[^{}]+\}\s*$")


def find_mdx_prose(source: str) -> Iterator[Part]:
    return find_markdown_prose(source, is_mdx=True)


def find_markdown_prose(source: str, *, is_mdx: bool = False) -> Iterator[Part]:
    source = source.replace("\0", "\ufffd")  # as the parser does
    front, body = find_front_matter(source), source
    if front.end and not front.is_doubtful:
        yield from find_titles(source, front)
        body = re.sub(r"[^\r\n]", " ", source[: front.end]) + source[front.end :]
    starts, env = [*line_starts(source), len(source)], dict[str, Any](is_mdx=is_mdx)
    opener, cursor, row_end = Token("", "", 0), 0, 0
    for token in parse_blocks(body, env):
        if token.type == "unread":
            yield token.info
        elif token.type == "tr_close" and HAN.search(source, cursor, row_end):
            yield "table cells past the last column"
        elif token.type == "inline" and token.map:
            first, last = token.map
            start, end = max(cursor, starts[first]), starts[max(last, first + 1)]
            is_cell = opener.tag in ("th", "td")
            offsets = _find_offsets(token.content, source, start, end, from_end=not is_cell)
            cursor, row_end = max(offsets.values(), default=start - 1) + 1, end
            # Links, from other files too, name a heading by its text unless it has an id.
            is_anchor = opener.type == "heading_open" and not _EXPLICIT_ID.search(token.content)
            yield from _block_prose(
                source,
                InlineText(token.content, env),
                offsets,
                is_fragment=opener.type != "paragraph_open" or opener.hidden,
                is_read_only=is_anchor
                or start < front.end
                or token.meta.get("is_read_only", False),
            )
        opener = token


def _find_offsets(
    content: str, source: str, start: int, end: int, *, from_end: bool
) -> dict[int, int]:
    """Where a block's characters stand in the source. The parser gives only its lines.

    The search is `from_end` where the text may repeat a label before it, as a footnote's can.
    """
    offsets: dict[int, int] = {}
    for piece in list(_UNCHANGED.finditer(content))[:: -1 if from_end else 1]:
        if (found := (source.rfind if from_end else source.find)(piece[0], start, end)) >= 0:
            stop = found + len(piece[0])
            offsets.update(zip(range(*piece.span()), range(found, stop), strict=True))
            start, end = (start, found) if from_end else (stop, end)
    return offsets


def _block_prose(
    source: str, text: InlineText, offsets: dict[int, int], *, is_fragment: bool, is_read_only: bool
) -> Iterator[Part]:
    yield from text.unread
    for start, end, said in text.comments:
        if start in offsets and end - 1 in offsets:
            yield Comment(offsets[start], offsets[end - 1] + 1, said)
    builder, offset = MarkupBuilder(source), -1
    for position, role in enumerate(text.roles):
        is_gap = position not in offsets  # spacing
        follows_gap = position - 1 not in offsets
        offset = offsets.get(position, offset + (not follows_gap))
        if role is Role.BREAK:
            yield from builder.finish(is_fragment=True, is_read_only=is_read_only)
            builder = MarkupBuilder(source)
        elif role is Role.SPACE or (is_gap and role is Role.TEXT):
            builder.space(offset)
        elif is_gap:
            continue
        elif role in (Role.TEXT, Role.READ_ONLY):
            builder.keep(offset, offset + 1, is_read_only=role is Role.READ_ONLY)
        elif role is Role.OBJECT:
            builder.stand_in(offset)
        elif role is Role.ENTITY:
            builder.entity(offset, text.content[position : text.content.index(";", position) + 1])
    yield from builder.finish(is_fragment=is_fragment, is_read_only=is_read_only)
