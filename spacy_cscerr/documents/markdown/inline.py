"""What each character is in the text of one Markdown block.

The parser gives no offsets for inline text, so its rules are wrapped to mark what they consume.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import cache, partial
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import StateInline

from ...text.layout import is_latin
from ...text.script import HAN
from ..markup.builder import SENTENCE
from ..prose import Comment
from .verbatim import VerbatimFinder

InlineRule = Callable[[StateInline, bool], bool]

_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_VALUE = rf""""[^"]*"|'[^']*'|“[^”<]*”|{_BRACES}|[^\s"'<>{{“]+"""
# Of HTML, JSX or Vue.
_TAG = re.compile(
    r"</?(?P<name>[A-Za-z][\w.:-]*)"
    rf"(?:\s+(?:[\w.:@#-]+(?:\s*=\s*(?:{_VALUE}))?|{_BRACES}))*\s*/?>|</?>",
    re.ASCII,
)
_BLOCK_TAGS = {*block_names, "br"}
_HEADING_TAG = re.compile(r"h[1-6]")
_HREF = re.compile(r"""\bhref\s*=\s*["']?([^\s"'>]*)""")
_SHOWN_ATTRIBUTE = re.compile(
    r"""(?<![\w-])(?!(?:href|src|id|name|to|link)\b)[\w-]+\s*=\s*("[^"]*"|'[^']*')"""
)
# Template tags, attribute lists, footnote marks, the text in a formula, and wiki links.
_OBJECT = re.compile(
    r"(?P<template>\{\{[^{}]*\}\}|\{%[^{}]*\})|(?P<unseen>\{ ?[#:.][^{}\n]*\}|\[\^[^\[\]\s]+\])"
    r"|(?<!\\)\\(?:text|math|operatorname)[a-z]*\{[^{}]*\}"
    r"|!?\[\[[^\[\]\n|]+(?:\|(?P<alias>[^\[\]\n]*))?\]\]"
)
_LOOSE_TARGET = re.compile(r"(?<=\])\([^()\n，。！？]*\)")  # one with a space, say
_LOOSE_LABEL = re.compile(r"(?<=\])\[[^\[\]]*\]")  # another file may define it
_TASK_BOX = re.compile(r"\[[ xX]\]\s")
_DOLLARS = re.compile(r"\$((?:[^$\\]|\\.)+)\$", re.DOTALL)
_MATH_SIGN = re.compile(r"[\\^_={}+<>×÷/*]")
_CLAUSE_END = re.compile(r"[，。！？；]")
_HARD_BREAK = re.compile(r"(?<=  )\n|\\\n")
_ESCAPE = re.compile(r"\\[!-/:-@\[-`{-~]")
_UNDERSCORES_IN_WORD = re.compile(r"(?<=[^\W_])_+(?=[^\W_])")
# No markup is taken out of what may be an address or a path, so that it can be masked whole.
_ADDRESS_TAIL = re.compile(
    r"(?:(?<=[A-Za-z0-9.:])[/\\]|www\.|(?<!\S)(?=\\\\))"
    rf"(?:(?!\*\*[^/])[!#-'*-;=?-Z\\^_a-~]|(?<=[/\\=?#&._:%+*~-]){HAN.pattern}+)*"
    r"(?<![*_~\\])"
)
_UNSEEN_EXPRESSION = re.compile(r"""#.*|["'] ?["']""")  # a heading's id, or a space
_OBJECT_RULES = {"backticks", "autolink", "image"}
_EMPHASIS_RULES = {"emphasis", "strikethrough"}


class Role(Enum):
    TEXT = auto()
    READ_ONLY = auto()  # text that something else depends on
    MARKUP = auto()
    OBJECT = auto()  # the start of something that reads as a word, such as code
    ENTITY = auto()
    SPACE = auto()
    BREAK = auto()


class InlineText:
    """The `roles` of a block's characters, its `comments`, and the kinds of prose left `unread`."""

    def __init__(self, content: str, env: dict[str, Any]) -> None:
        self.content, self.comments = content, list[Comment]()
        self.verbatim = VerbatimFinder(content, is_mdx=env["is_mdx"])
        self.roles, self.unread = [Role.TEXT] * len(content), list[str]()
        self._open_tags: dict[str, re.Match[str]] = {}
        self._in_address = {
            i for tail in _ADDRESS_TAIL.finditer(content) for i in range(*tail.span())
        }
        parser = _parser()
        parser.inline.tokenize(StateInline(content, parser, env | {"text": self}, []))
        for target in _LOOSE_TARGET.finditer(content):
            if self.roles[target.start()] is Role.TEXT:
                self.mark(*target.span(), Role.OBJECT)
        for label in _LOOSE_LABEL.finditer(content):
            if self.roles[label.start()] is Role.TEXT:
                self.protect(*label.span())
        if box := _TASK_BOX.match(content):
            self.mark(*box.span(), Role.MARKUP)

    def mark(self, start: int, end: int, first: Role) -> None:
        if start < end:
            self.roles[start:end] = [first, *[Role.MARKUP] * (end - start - 1)]

    def protect(self, start: int, end: int) -> None:
        roles = self.roles[start:end]
        self.roles[start:end] = [Role.READ_ONLY if role is Role.TEXT else role for role in roles]

    def note_unread(self, name: str, text: str) -> None:
        if SENTENCE.search(text):
            self.unread.append(name)

    def consumed(self, rule: str, start: int, state: StateInline, n_tokens: int) -> None:
        """Marks what a rule has just consumed. `n_tokens` were there before."""
        content, end = self.content, state.pos
        if rule == "link":
            opener = next(token for token in state.tokens[n_tokens:] if token.type == "link_open")
            self._link(start, parseLinkLabel(state, start), end, str(opener.attrs["href"]))
            self.note_unread("link titles", str(opener.attrs.get("title", "")))
        elif rule == "tag" and (tag := _TAG.match(content, start, end)):
            self._tag(tag)
        elif rule == "jsx_tag":
            self.mark(start, end, Role.BREAK)
            self._note_attributes(content[start:end])
        elif rule == "verbatim":
            self._verbatim(start, end)
        elif rule == "object" and (found := _OBJECT.match(content, start, end)):
            self.mark(start, end, Role.MARKUP if found["unseen"] else Role.OBJECT)
            self.note_unread("template tags", found["template"] or "")
            if found["alias"] and content[start] == "[":
                self.roles[start] = Role.MARKUP
                self.roles[found.start("alias") : end - 2] = [Role.TEXT] * len(found["alias"])
        elif rule in _OBJECT_RULES:
            self.mark(start, end, Role.OBJECT)
            if rule == "image":
                self.note_unread("picture descriptions", state.tokens[-1].content)
        elif rule in ("newline", "escape") and _HARD_BREAK.match(content, start):
            self.mark(start, end, Role.BREAK)
        elif rule == "newline":
            self.mark(start, end, Role.SPACE)
        elif start in self._in_address:
            pass
        elif rule == "dollars":
            self.mark(start, end, Role.OBJECT)
        elif rule == "entity":
            self.mark(start, end, Role.ENTITY)
        elif rule == "escape" and _ESCAPE.match(content, start):
            self.roles[start] = Role.MARKUP
        elif rule in _EMPHASIS_RULES and not _UNDERSCORES_IN_WORD.match(content, start):
            self.mark(start, end, self._edge(start))

    def _edge(self, position: int) -> Role:
        """Markup that ends an address keeps it apart from the words after it."""
        return Role.SPACE if position - 1 in self._in_address else Role.MARKUP

    def _link(self, start: int, text_end: int, end: int, target: str) -> None:
        self.roles[start] = Role.MARKUP
        self.mark(text_end, end, self._edge(text_end))
        is_own_label = self.content[text_end:end] in ("]", "][]")
        if is_own_label or _repeats(self.content[start:text_end], target):
            self.protect(start, text_end)

    def _tag(self, tag: re.Match[str]) -> None:
        name = (tag["name"] or "").lower()
        is_block = name in _BLOCK_TAGS
        role = Role.BREAK if is_block else Role.OBJECT if name == "img" else self._edge(tag.start())
        self.mark(*tag.span(), role)
        self._note_attributes(tag[0])
        if not tag[0].startswith("</"):
            self._open_tags[name] = tag
        elif opener := self._open_tags.pop(name, None):
            start, end, href = opener.end(), tag.start(), _HREF.search(opener[0])
            is_heading = _HEADING_TAG.fullmatch(name) and " id=" not in opener[0]
            if is_heading or (name == "a" and href and _repeats(self.content[start:end], href[1])):
                self.protect(start, end)

    def _note_attributes(self, tag: str) -> None:
        self.note_unread("HTML attributes", " ".join(_SHOWN_ATTRIBUTE.findall(tag)))

    def _verbatim(self, start: int, end: int) -> None:
        if not (found := self.verbatim.at(start, end)):
            return
        self.unread += found.unread(self.content)
        body = self.content[found.body]
        if found.is_comment:
            self.comments.append(Comment(start, end, body.strip()))
        if found.name[0] == "\\" and HAN.search(body) and not _MATH_SIGN.search(body):
            # Brackets that were escaped, more likely than a formula.
            self.mark(start, found.body.start - 1, Role.MARKUP)
            self.mark(found.body.stop, end - 1, Role.MARKUP)
            self.protect(start, end)
        else:
            is_unseen = found.is_comment or found.name in ("rt", "rp", "script", "style")
            is_unseen |= found.name == "{" and bool(_UNSEEN_EXPRESSION.fullmatch(body))
            self.mark(start, end, Role.MARKUP if is_unseen else Role.OBJECT)


def _repeats(text: str, target: str) -> bool:
    """Whether a link's text is the name of the heading or the file that it leads to."""
    words = "".join(HAN.findall(text))
    return bool(words) and words in "".join(HAN.findall(unquote(target)))


def _formula(state: StateInline, silent: bool) -> bool:
    """Dollars are also in prices and in the names of variables, with prose between them."""
    if not (found := _DOLLARS.match(state.src, state.pos, state.posMax)):
        return False
    bare = re.sub(r"\{[^{}]*\}", "", found[1])
    following = state.src[found.end() : found.end() + 1]
    if not HAN.search(bare):
        return not following.isdigit() and _skip(_DOLLARS, state, silent)
    is_math = bare == bare.strip() or _MATH_SIGN.search(bare)
    is_prose = _CLAUSE_END.search(bare) or is_latin(following)
    return bool(is_math) and not is_prose and _skip(_DOLLARS, state, silent)


def _verbatim(state: StateInline, silent: bool) -> bool:
    text = state.env["text"]
    if found := state.src is text.content and text.verbatim.at(state.pos, state.posMax):
        state.pos = found.end
    return bool(found)


def _jsx_tag(state: StateInline, silent: bool) -> bool:
    """One whose properties hold more code than `_TAG` allows for."""
    text = state.env["text"]
    jsx = state.src is text.content and text.verbatim.jsx
    if end := jsx and jsx.tag_end(state.pos, state.posMax):
        state.pos = end
    return bool(end)


def _skip(pattern: re.Pattern[str], state: StateInline, silent: bool) -> bool:
    if found := pattern.match(state.src, state.pos, state.posMax):
        state.pos = found.end()
    return bool(found)


def _marking(name: str, rule: InlineRule, state: StateInline, silent: bool) -> bool:
    start, n_tokens = state.pos, len(state.tokens)
    matched = rule(state, silent)
    # A picture's description is parsed as a text of its own.
    if matched and not silent and state.src is state.env["text"].content:
        state.env["text"].consumed(name, start, state, n_tokens)
    return matched


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough").disable("html_inline")
    ruler = parser.inline.ruler
    ruler.after("text", "verbatim", _verbatim)
    ruler.after("verbatim", "dollars", _formula)
    ruler.after("verbatim", "object", partial(_skip, _OBJECT))
    ruler.after("autolink", "tag", partial(_skip, _TAG))
    ruler.after("tag", "jsx_tag", _jsx_tag)
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name != "text":
            ruler.at(name, partial(_marking, name, rule))
    return parser
