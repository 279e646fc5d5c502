"""The blocks of a Markdown file, with the syntax that site generators add to CommonMark.

Text comes as "inline" tokens, whose `meta` may hold `is_read_only`. An "unread" token names a part
that was passed over.
"""

import re
from bisect import bisect_left
from functools import cache
from itertools import groupby
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, code, fence, paragraph
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from ...text.script import HAN
from ..markup.builder import SENTENCE
from .verbatim import VerbatimFinder, reads_as_prose

MAX_LEVEL = 100  # the parser recurses, and a list takes two levels
_INTERRUPTS: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}
_NESTING_MARKS = re.compile(r"(?:[>\s]|[-*+]\s|\d+[.)]\s)*")
_TAG = re.compile(r"<[^<>]*>[ \t]*")
# MkDocs' admonitions, details and tabs, whose body is indented.
_INDENTING = re.compile(
    r"""(?:!!!|\?\?\?\+?)(?![!?])[ \tA-Za-z0-9_-]*|(?P<tab>===[!+]*)\s+(?=["'“])"""
)
# Lines that hold a title at most: fences of containers, alerts, includes and template tags.
_MARKER = re.compile(
    r"(?::{3,}|/{3,})\s*(?:[A-Za-z][\w.-]*|\{[\w-]+\})?\s*\|?|\[![\w-]+\][+-]?(?!\()"
    r"|(?:<<<|-+8<-+)\s.*|\{(?:\{[<%]|%)[^{}]*\}+$",
    re.ASCII,
)
_TITLE = re.compile(r"""\{[^{}]*\btitle="([^"]*)"|\[(.*)\](?:\{.*)?$|["'](.*)["']$|([^{]*)""")
_MODULE_LINE = re.compile(
    r"""import\s+(?:["']|(?:type\s+)?(?:\w+,\s*)?[{*]|\w+\s+from\s)"""
    r"|export\s+(?:[{*]|(?:const|let|var|default|function|class|async)\s+[\w({\[<])",
)
_STRING = re.compile(r""""[^"]*"|'[^']*'""")
_PROSE_FENCE = re.compile(
    r"\s*(?:\{|ad-)(?:admonition|attention|caution|danger|dropdown|error|hint|important|info|note"
    r"|seealso|tab-item|tab-set|tip|warning)\b"
)
# What follows the label in "[speaker]: a sentence" is no link target.
_SPEECH = re.compile(rf"\[[^\[\]^/]+\]:\s*(?={HAN.pattern})(?=.*[，。！？])[^/.#]*")


def parse_blocks(source: str, env: dict[str, Any]) -> list[Token]:
    return _parser(env["is_mdx"]).parse(source, env)


@cache
def _parser(is_mdx: bool) -> MarkdownIt:
    # Without rules for HTML blocks their text comes as paragraphs, as it does in MDX.
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * MAX_LEVEL}).enable("table")
    parser.use(footnote_plugin, inline=False, move_to_end=False).use(deflist_plugin)
    ruler = parser.disable(["inline", "text_join", "html_block"]).block.ruler
    ruler.before("table", "too_deep", _too_deep)
    ruler.at("code", _indented)
    ruler.at("fence", _fence, _INTERRUPTS)
    for rule in _verbatim, _module_code, _indenting, _marker:
        ruler.before("fence", rule.__name__, rule, _INTERRUPTS)
    ruler.before("reference", "speech", _speech)
    if is_mdx:  # where indenting makes no code
        parser.disable("code")
        ruler.after("_verbatim", "jsx", _jsx, _INTERRUPTS)
        ruler.at("paragraph", _paragraph_up_to_fence)
    return parser


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def _push(state: StateBlock, text: str, start: int, end: int, **meta: bool) -> None:
    token = state.push("inline", "", 0)
    token.content, token.map, token.meta = text, [start, end], meta


def _push_title(state: StateBlock, text: str, line: int, *, is_read_only: bool = False) -> None:
    if title := _TITLE.match(text.strip()):
        _push(state, title[title.lastindex or 0], line, line + 1, is_read_only=is_read_only)


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Past the limit a line is read on its own, and may be code."""
    if state.level < MAX_LEVEL:
        return False
    text = _NESTING_MARKS.sub("", _line(state, start), 1)
    _push(state, text, start, start + 1, is_read_only=True)
    state.line = start + 1
    return True


def _indented(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Code, or the paragraphs that Chinese writers and HTML indent. A guess, so never edited."""
    before = next((token.content for token in state.tokens[:-3:-1] if token.content), "")
    if not code(state, start, end, silent):
        return False
    for is_empty, group in groupby(range(start, state.line), state.isEmpty):
        numbers = list(group)
        lines = [_line(state, number) for number in numbers]
        is_in_html = before.endswith(">") and lines[0].startswith("<")
        bare = (_TAG.sub("", line) for line in lines) if is_in_html else lines[:2]
        if not is_empty and any(map(reads_as_prose, bare)):
            _push(state, "\n".join(lines), numbers[0], numbers[-1] + 1, is_read_only=True)
    return True


def _fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """MyST and Obsidian write admonitions as code fences."""
    is_fence = fence(state, start, end, silent)
    token = state.tokens[-1] if is_fence and not silent else None
    if token and _PROSE_FENCE.match(token.info) and HAN.search(token.content):
        state.push("unread", "", 0).info = "admonitions in code fences"
    return is_fence


def _verbatim(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Code, a formula or a comment that has its lines to itself, blank ones too."""
    first = begin = state.bMarks[start] + state.tShift[start]
    finder = _verbatim_finder(state)
    while not (found := finder.at(begin, state.eMarks[end - 1])):
        if not (outer_tag := _TAG.match(state.src, begin, state.eMarks[start])):
            return False
        begin = outer_tag.end()
    if silent and found.name[0] in "$\\":  # that may be a closing mark
        return False
    last = bisect_left(state.eMarks, found.end, start, end - 1)
    rest = state.src[found.end : state.eMarks[last]].strip()
    is_lone_comment = found.is_comment and not rest and begin == first
    if last == start and (silent or not is_lone_comment):
        return False
    if not silent:
        if found.is_comment:  # the inline rules tell where it stands
            _push(state, state.src[begin : state.eMarks[last]], start, last + 1)
        else:
            for name in found.unread(state.src):
                state.push("unread", "", 0).info = name
            _push(state, rest, last, last + 1)
        state.line = last + 1
    return True


def _verbatim_finder(state: StateBlock) -> VerbatimFinder:
    if "block_verbatim" not in state.env:
        state.env["block_verbatim"] = VerbatimFinder(state.src, is_mdx=state.env["is_mdx"])
    return state.env["block_verbatim"]


def _jsx(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A tag of MDX that has its lines to itself, blank ones too."""
    begin, jsx = state.bMarks[start] + state.tShift[start], _verbatim_finder(state).jsx
    if not (jsx and (stop := jsx.tag_end(begin, state.eMarks[end - 1]))):
        return False
    last = bisect_left(state.eMarks, stop, start, end - 1)
    if last == start and state.src[stop : state.eMarks[last]].strip():
        return False
    if not silent:
        _push(state, state.src[begin : state.eMarks[last]], start, last + 1)
        state.line = last + 1
    return True


def _paragraph_up_to_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """CommonMark's rule would take in a fence that is indented by four spaces."""
    n_tokens, limit = len(state.tokens), state.lineMax
    paragraph(state, start, end, silent)
    fences = (i for i in range(start + 1, state.line) if _line(state, i)[:3] in ("```", "~~~"))
    if stop := next(fences, None):
        del state.tokens[n_tokens:]
        state.lineMax = stop
        paragraph(state, start, stop, silent)
        state.lineMax = limit
    return True


def _module_code(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """An import or export of MDX, up to where its brackets close."""
    text = _line(state, start)
    is_code = _MODULE_LINE.match(text) and not SENTENCE.search(re.split("[\"'`=<({/]", text)[0])
    if not is_code or silent:
        return bool(is_code)
    line, depth, n_backticks = start, 0, 0
    while line < end:
        text = _STRING.sub("", _line(state, line))
        depth += sum(map(text.count, "{[(")) - sum(map(text.count, "}])"))
        n_backticks += text.count("`")
        state.line, line = line + 1, state.skipEmptyLines(line + 1)
        is_open = depth > 0 or n_backticks % 2 or text.endswith(("=", "=>"))
        is_new_block = line > state.line and state.sCount[line] <= state.blkIndent
        if not is_open or (is_new_block and _line(state, line)[:1] not in "}])`"):
            break
    return True


def _indenting(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    text = _line(state, start)
    opener = _INDENTING.match(text)
    if not opener or silent:
        return bool(opener)
    state.push("container_open", "", 1)
    # Tabs are linked to, and switched together, by their titles.
    _push_title(state, text[opener.end() :], start, is_read_only=bool(opener["tab"]))
    outer_indent, state.blkIndent = state.blkIndent, state.sCount[start] + 4
    state.line = start + 1
    state.md.block.tokenize(state, start + 1, end)
    state.blkIndent = outer_indent
    state.push("container_close", "", -1)
    return True


def _marker(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    text = _line(state, start)
    marker = _MARKER.match(text)
    if marker and not silent:
        if text.startswith("{"):
            _push(state, text, start, start + 1)
        _push_title(state, text[marker.end() :], start)
        state.line = start + 1
    return bool(marker)


def _speech(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return bool(_SPEECH.fullmatch(_line(state, start))) and paragraph(state, start, end, silent)
