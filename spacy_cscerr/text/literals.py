"""Addresses, paths, code and formulas: what stands in prose but must stay as it is typed.

Chinese has no spaces, so where such a literal ends is often a guess. What surely belongs to one is
masked, and what only touches one may be reported but is never changed unseen.
"""

import re
from collections.abc import Iterator

from .script import HAN

_H = HAN.pattern.strip("[]")
_SIGNS = re.compile(r"[/\\@`$<=_#{(]|\.[A-Za-z]")  # every literal has one
_TOKEN = re.compile(rf"[!-~{_H}]+")
_NAME = r"[\w.%+~&=#@()\[\]-]"
_DOMAIN = r"(?i:com|net|org|edu|gov|io|dev|app|info|me|co|cn|tw|hk|mo|sg|jp)"
_FILE_TYPE = (
    r"(?i:txt|mdx?|docx?|xlsx?|pptx?|pdf|rtf|od[tsp]|wps|csv|tsv|jsonl?|xml|ya?ml|toml|ini|cfg|conf"
    r"|log|html?|css|[jt]sx?|vue|py|ipynb|java|c|cpp|h|go|rs|sh|bat|sql|tex|rst|srt|ass|vtt|zip|rar"
    r"|7z|tar|gz|exe|apk|png|jpe?g|gif|svg|webp|bmp|psd|mp[34]|wav|avi|mkv|mov|epub)(?![A-Za-z0-9])"
)
# The rest of an address. Han belongs to it after one of its delimiters, or before one.
_REST = rf"(?:[!-~]|(?<=[/\\=?#&._%+~(@-])[{_H}]+|[{_H}]+(?=[/\\=&_]|\.{_FILE_TYPE}))*"
_ADDRESS = re.compile(
    rf"(?:(?<=[A-Za-z]):[/\\]|(?i:www\.|mailto:)|(?<=\w)\.{_DOMAIN}(?::\d+)?(?=[/?#])"
    rf"|(?<![0-9A-Za-z])(?:localhost|\d{{1,3}}(?:\.\d{{1,3}}){{3}})(?::\d+)?(?=/)"
    rf"|(?<![.~])[.~]{{1,2}}(?=[/\\][\w.])(?<![{_H}]~)|\\\\(?=\w)|(?<![!-~{_H}])(?=/\w+/)){_REST}"
)
# A whole token that is a file's name or path, or an email address.
_NAMED = re.compile(
    rf"(?=.*[/\\]){_NAME}*(?:[/\\]{_NAME}*)+\.{_FILE_TYPE}\W*|[\w.+-]{{1,12}}@[\w-]+(?:\.[\w-]+)+"
)
_SPAN = 400  # a delimiter that isn't closed within this many characters opens nothing
_STRING = rf"""(?:"[^"\n]{{0,{_SPAN}}}"|'[^'\n]{{0,{_SPAN}}}')"""
_ENCLOSED = re.compile(
    rf"^[ \t]*(?P<fence>```|~~~)[^`\n]*\n(?s:.*?)^[ \t]*(?P=fence)"
    rf"|(?<!`)(?P<ticks>`{{1,3}})[^`\n]{{1,{_SPAN}}}(?P=ticks)"
    rf"|\$\$[^$]{{1,{_SPAN}}}\$\$|\\\((?s:.{{1,{_SPAN}}}?)\\\)|\\\[(?s:.{{1,{_SPAN}}}?)\\\]"
    # Two prices also have text between their dollar signs.
    rf"|\$(?=[^$\n]{{0,{_SPAN}}}[\\^_=])[^$\n，。]{{1,{_SPAN}}}\$(?!\d)"
    rf"|\\(?:text\w*|math\w+|operatorname|label|ref|cite)\{{[^{{}}\n]{{0,{_SPAN}}}\}}"
    rf"|<(?P<tag>code|pre|kbd|script|style)\b(?s:.{{0,{_SPAN}}}?)</(?P=tag)>"
    rf"|\{{[{{%][^{{}}\n]{{0,{_SPAN}}}[}}%]\}}|\$\{{[^{{}}\n]{{0,{_SPAN}}}\}}"
    rf"|(?<=\])\([^()\s]{{1,{_SPAN}}}\)|(?:= ?|(?<=[A-Za-z0-9_])\(|\b(?:from|import) ){_STRING}",
    re.MULTILINE,
)
_DOUBTFUL = re.compile(
    rf"[{_H}][\d_()v-]{{0,12}}\.{_FILE_TYPE}|@\w|(?<![A-Za-z])#[{_H}]|\\|\(\)|\.{_DOMAIN}/"
    rf"|[{_H}]_|_[{_H}]|[{_H}]=|=[{_H}]|[A-Za-z0-9]/[{_H}]|[{_H}]/[A-Za-z]|^/|/$|[A-Za-z]\.[{_H}]"
    rf"|[{_H}]\.(?:{_DOMAIN}|[A-Za-z]+\()|[A-Za-z]-[{_H}]|(?<![!-~])--?[{_H}]|\$[{_H}]"
)
MAX_NAME = 260


def find_literals(text: str) -> Iterator[tuple[int, int]]:
    """The ranges that surely aren't prose. They may overlap."""
    if _SIGNS.search(text):
        for pattern in (_ADDRESS, _ENCLOSED):
            yield from (match.span() for match in pattern.finditer(text) if match[0])
        for token in _TOKEN.finditer(text):
            if len(token[0]) <= MAX_NAME and _NAMED.fullmatch(token[0]):
                yield token.span()


def find_near_literals(text: str) -> Iterator[tuple[int, int]]:
    """The runs, between spaces and Chinese punctuation, of which a literal may be any part."""
    if _SIGNS.search(text):
        for token in _TOKEN.finditer(text):
            address = _ADDRESS.search(token[0])
            if _DOUBTFUL.search(token[0]):
                yield token.span()
            elif address and token[0][address.end() - 1].isalnum():
                yield token.start() + address.start(), token.end()


def mask_literals(text: str) -> str:
    """`text` with a Latin letter for each Han character of a literal."""
    pieces, position = [], 0
    for start, end in sorted(find_literals(text)):
        if end > position:
            start = max(start, position)
            pieces += [text[position:start], HAN.sub("a", text[start:end])]
            position = end
    return "".join([*pieces, text[position:]])
