"""Stretches of Markdown between an opening and a closing mark that aren't Markdown themselves."""

import re
from typing import NamedTuple

from ...text.script import HAN
from ..markup.builder import SENTENCE
from .jsx import JsxScanner

_LIQUID = "highlight|codeblock|code|raw|verbatim|comment|mermaid|plantuml|katex|mathjax|math|latex"
_HUGO = "highlight|code|codeblock|mermaid|katex|math|goat|echarts|chart"
_OPENER = re.compile(
    rf"\{{%-?\s*(?P<liquid>{_LIQUID})(?![\w-])[^{{}}\n]*\}}"
    rf"|\{{\{{[<%]\s*(?P<hugo>{_HUGO})(?![\w-])[^{{}}\n]*(?<!/>)\}}\}}"
    r"""|<(?P<classed>div|span)\sclass=["']?(?:mermaid|math|katex|highlight)\b[^<>]*>"""
    r"|<(?P<element>code|kbd|samp|tt|var|pre|script|style|textarea|svg|math|rt|rp|CodeBlock)"
    r"(?:\s[^<>]*)?(?<!/)>"
    r"|\\begin\{(?P<environment>(?:equation|align|aligned|alignat|gather|multline|eqnarray|split"
    r"|cases|array|[pbv]?matrix)\*?)\}"
    r"|(?<!:)(?P<colons>:::):* *(?:math|mermaid)\b|<!--|\{/\*|\$\$|\\\\?[\[(]",
    re.IGNORECASE,
)
_CLOSERS = {
    "liquid": r"\{%-?\s*endNAME\s*-?%\}",
    "hugo": r"\{\{[<%]\s*/\s*NAME\s*[>%]\}\}",
    "classed": r"</NAME\s*>",
    "element": r"</NAME\s*>",
    "environment": r"\\end\{NAME\}",
    "colons": r":{3,}",
    "<!--": "-->",
    "{/*": r"\*/\}",
    "$$": r"\$\$",
    "\\[": r"\\\]",
    "\\(": r"\\\)",
    "\\\\[": r"\\\\\]",
    "\\\\(": r"\\\\\)",
}
# A formula that runs into a heading or a paragraph of prose was never closed.
_PAST_FORMULA = r"|\n[ \t>]*\n(?P<unclosed>#+ |[^\n\\$]*[。！？])"
_COMMENT_OPENERS = ("<!--", "{/*", "comment")
_JSX_COMMENT = re.compile(r"\{\s*(?:/\*((?:(?!\*/).)*)\*/|//([^\n]*+))\s*\}", re.DOTALL)
_CODE_SIGN = re.compile(r"""[#=;{}<>$"'\\|]|//|/\*|--|%%|\w\(|\w:\s""", re.ASCII)
_CODE_SPAN_OR_TARGET = re.compile(r"`[^`]*`|\]\([^()]*\)")
_STARTS_IN_CHINESE = re.compile(rf"[\W\d_]*{HAN.pattern}")
_CHINESE_MARK = re.compile("[，。！？；：]")


def reads_as_prose(line: str) -> bool:
    """Whether a line that may be code is rather a Chinese sentence."""
    line = _CODE_SPAN_OR_TARGET.sub("", line)
    before_code = _CODE_SIGN.split(line, 1)[0]
    is_chinese = _STARTS_IN_CHINESE.match(before_code)
    if _CHINESE_MARK.search(before_code):
        return bool(HAN.search(before_code))
    return bool(is_chinese and (SENTENCE.search(before_code) or line.rstrip().endswith("。")))


class Verbatim(NamedTuple):
    """`name` is that of the tag, or else the opening mark."""

    name: str
    body: slice
    end: int

    @property
    def is_comment(self) -> bool:
        return self.name in _COMMENT_OPENERS

    def unread(self, text: str) -> list[str]:
        """The name of this kind of part, if it holds prose."""
        if self.is_comment:
            return ["comments"] if SENTENCE.search(text[self.body]) else []
        if self.name == "{":
            return ["JavaScript expressions"] if SENTENCE.search(text[self.body]) else []
        is_raw = self.name in ("raw", "verbatim")
        lines = text[self.body].split("\n") if is_raw else []
        return ["raw template blocks"] if any(map(reads_as_prose, lines)) else []


class VerbatimFinder:
    """Remembers each search for a closing mark, so that unclosed openers take linear time."""

    def __init__(self, text: str, *, is_mdx: bool = False) -> None:
        self._text = text
        self.jsx = JsxScanner(text) if is_mdx else None
        self._searches: dict[str, tuple[int, re.Match[str] | None]] = {}

    def at(self, start: int, limit: int) -> Verbatim | None:
        """The stretch that opens at `start`, if it closes by `limit`."""
        opener = _OPENER.match(self._text, start, limit)
        if self.jsx and (not opener or opener[0] == "{/*"):
            if not (end := self.jsx.expression_end(start, limit)):
                return None
            if comment := _JSX_COMMENT.fullmatch(self._text, start, end):
                return Verbatim("{/*", slice(*comment.span(comment.lastindex or 0)), end)
            return Verbatim("{", slice(start + 1, end - 1), end)
        if not opener:
            return None
        name = opener[opener.lastgroup or 0].lower()
        pattern = _CLOSERS[opener.lastgroup or name].replace("NAME", re.escape(name))
        pattern += _PAST_FORMULA if name[0] in "$\\" else ""
        since, closer = self._searches.get(pattern, (len(self._text) + 1, None))
        if opener.end() < since or (closer and closer.start() < opener.end()):
            closer = re.compile(pattern, re.IGNORECASE).search(self._text, opener.end())
            self._searches[pattern] = opener.end(), closer
        if not closer or closer.lastgroup or closer.end() > limit:
            return None
        return Verbatim(name, slice(opener.end(), closer.start()), closer.end())
