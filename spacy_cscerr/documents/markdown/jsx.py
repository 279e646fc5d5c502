"""Where MDX's expressions and tags end. They hold JavaScript, whose brackets may be quoted."""

import re

_TAG_NAME = re.compile(r"</?(?:[A-Za-z_$][\w.:$-]*(?=[\s/>])|(?=>))", re.ASCII)
_IN_TAG = re.compile(r"""(?:[\w\s.:$=/-]+|"[^"]*"|'[^']*')*+""", re.ASCII)
# An apostrophe after a letter is in the text of an element, and so are the slashes of an address.
_IN_CODE = re.compile(
    r"""[{}]|/\*.*?\*/|(?<![^\s{(,;])//[^\n]*|`(?:[^`\\]|\\.)*+`"""
    r"""|"(?:[^"\\\n]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'""",
    re.DOTALL,
)


class JsxScanner:
    """Remembers each brace that it has passed, so that unclosed ones take linear time."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._ends: dict[int, int | None] = {}

    def expression_end(self, start: int, limit: int) -> int | None:
        if not self._text.startswith("{", start):
            return None
        if start not in self._ends:
            opened = []
            for token in _IN_CODE.finditer(self._text, start):
                if token[0] == "{":
                    opened.append(token.start())
                    self._ends[token.start()] = None
                elif token[0] == "}":
                    self._ends[opened.pop()] = token.end()
                    if not opened:
                        break
        end = self._ends[start]
        return end if end and end <= limit else None

    def tag_end(self, start: int, limit: int) -> int | None:
        name = _TAG_NAME.match(self._text, start, limit)
        position = name.end() if name else None
        while position and (plain := _IN_TAG.match(self._text, position, limit)):
            if self._text.startswith(">", plain.end(), limit):
                return plain.end() + 1
            position = self.expression_end(plain.end(), limit)
        return None
