"""The prose of a Markdown file, without code, link targets, formulas, HTML or front matter.

The parser gives lines for blocks but no offsets for their text, so its inline rules are wrapped
to note what each one consumed.
"""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from .document import line_starts
from .prose import Prose, ProseBuilder

InlineRule = Callable[[StateInline, bool], bool]

# The plugin for front matter knows neither TOML's fences nor a blank line above them.
_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*(?:\r\n?|\n)(?:(?=\s*[^\s:=]+[ \t]*[:=])|(?![\r\n]))"
    r".*?(?<=[\r\n])(?:\1|\.\.\.)[ \t]*(?![^\r\n])",
    re.DOTALL,
)
# Bare addresses, wiki links, template tags, heading anchors and references left undefined.
_NOT_PROSE = re.compile(
    r"(?:https?://|www\.)[^\s<>\[\]()，。；！？、（）“”]+"
    r"|\[\[[^\[\]\n]+\]\]|\{[{%#][^{}\n]*\}+|(?<=\])\([^()\n]*\)"
)
_CODE_TAG = re.compile(r"<(/?)(?:code|kbd|samp|tt|var|pre|script|style|rt)\b", re.IGNORECASE)
_UNCHANGED = re.compile(r"[^\s|](?:[^\n|]*[^\s|])?")  # the block parser edits only around these
_HARD_BREAK = re.compile(r"(?<=  )\n|\\\n|<br\b", re.IGNORECASE)
_OWN_LABEL = re.compile(r"\[[^\[\]]*\](?:\[\])?")  # correcting such a link's text would break it
_OBJECT_RULES = {"backticks", "math_inline", "autolink", "image", "entity"}


class Role(Enum):
    TEXT = auto()
    MARKUP = auto()
    OBJECT = auto()  # the start of something that reads as a word, such as code
    BREAK = auto()


def find_markdown_prose(source: str) -> Iterator[Prose]:
    body = source
    if front := _FRONT_MATTER.match(source):
        body = re.sub(r"[^\r\n]", " ", front[0]) + source[front.end() :]
    starts, env, cursor = line_starts(source), dict[str, Any](), 0
    tokens = _block_parser().parse(body, env)
    for opener, token in zip(tokens, tokens[1:], strict=False):
        if token.type != "inline" or not token.map:
            continue
        cursor = max(cursor, starts[token.map[0]])
        limit = starts[token.map[1]] if token.map[1] < len(starts) else len(source)
        offsets: dict[int, int] = {}
        for piece in _UNCHANGED.finditer(token.content):
            if (found := source.find(piece[0], cursor, limit)) >= 0:
                cursor = found + len(piece[0])
                offsets.update(zip(range(*piece.span()), range(found, cursor), strict=True))
        is_fragment = opener.type != "paragraph_open" or opener.hidden
        builder = ProseBuilder(source)
        for position, role in enumerate(_roles(token.content, env)):
            if role is Role.BREAK:
                yield builder.build(is_fragment=True)
                builder = ProseBuilder(source)
            elif role is Role.TEXT and position in offsets:
                builder.keep(offsets[position], offsets[position] + 1)
            elif role is Role.OBJECT and position in offsets:
                builder.stand_in(offsets[position])
        yield builder.build(is_fragment=is_fragment)


def _roles(content: str, env: dict[str, Any]) -> list[Role]:
    """What each character of a block's text is."""
    parser, consumed = _inline_parser(), list[tuple[str, int, int]]()
    parser.inline.parse(content, parser, env | {"content": content, "consumed": consumed}, [])
    roles: list[Role | None] = [None] * len(content)

    def mark(start: int, end: int, first: Role) -> None:
        roles[start:end] = [first, *[Role.MARKUP] * (end - start - 1)]

    code_start = None
    for rule, start, end in consumed:
        tag = _CODE_TAG.match(content, start) if rule == "html_inline" else None
        if rule == "text":
            roles[start:end] = [Role.TEXT] * (end - start)
        elif rule == "link" and _OWN_LABEL.fullmatch(content, start, end):
            mark(start, end, Role.OBJECT)
        elif rule == "link":
            # Its text was noted first; the rest is brackets and the target.
            roles[start:end] = [role or Role.MARKUP for role in roles[start:end]]
        elif _HARD_BREAK.match(content, start):
            mark(start, end, Role.BREAK)
        elif rule == "escape":
            roles[start] = Role.MARKUP
        elif tag and tag[1] and code_start is not None:
            mark(code_start, end, Role.OBJECT)
            code_start = None
        else:
            mark(start, end, Role.OBJECT if rule in _OBJECT_RULES else Role.MARKUP)
            code_start = start if tag and not tag[1] else code_start
    for match in _NOT_PROSE.finditer(content):
        if roles[match.start()] in (None, Role.TEXT):
            mark(*match.span(), Role.OBJECT)
    return [role or Role.TEXT for role in roles]


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(admon_plugin)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False)
    return parser.use(footnote_plugin, inline=False, move_to_end=False)


@cache
def _block_parser() -> MarkdownIt:
    return _parser().disable(["inline", "text_join"])


@cache
def _inline_parser() -> MarkdownIt:
    parser = _parser()
    ruler = parser.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        ruler.at(name, _noting(name, rule))
    return parser


def _noting(name: str, rule: InlineRule) -> InlineRule:
    def noting_rule(state: StateInline, silent: bool) -> bool:
        start = state.pos
        matched = rule(state, silent)
        # A picture's description is parsed as a text of its own.
        if matched and not silent and state.src is state.env["content"]:
            state.env["consumed"].append((name, start, state.pos))
        return matched

    return noting_rule
