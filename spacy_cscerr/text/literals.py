"""Addresses, paths, code and formulas: what stands in prose but must stay as it is typed.

Chinese has no spaces, so where such a literal ends is often a guess. What surely belongs to one is
masked, and what only touches one may be reported but is never changed unseen.
"""

import re
from collections.abc import Iterator

from .script import HAN

_H = HAN.pattern.strip("[]")
_SIGNS = re.compile(r"[/\\@`$<={(]|\.[A-Za-z]|from |import ")  # every sure literal has one
_TOKEN = re.compile(rf"[!-~{_H}]+")
_DOMAIN = r"(?i:com|net|org|edu|gov|io|dev|app|info|me|co|cn|tw|hk|mo|sg|jp)"
_FILE_TYPE = (
    r"(?i:txt|mdx?|docx?|xlsx?|pptx?|pdf|rtf|od[tsp]|wps|csv|tsv|jsonl?|xml|ya?ml|toml|ini|cfg|conf"
    r"|log|html?|css|[jt]sx?|vue|py|ipynb|java|c|cpp|h|go|rs|sh|bat|sql|tex|rst|srt|ass|vtt|zip|rar"
    r"|7z|tar|gz|exe|apk|png|jpe?g|gif|svg|webp|bmp|psd|mp[34]|wav|avi|mkv|mov|epub"
    r"|numbers|pages|key)(?![A-Za-z0-9])"
)
# The rest of an address. A clause may follow one directly, so Han belongs to it only between two
# of its delimiters, or as a short word beside one.
_OPENS, _CLOSES = r"(?<=[/\\=?#&_%+~(@-])", rf"(?=[/\\=&_) ]|\.{_FILE_TYPE})"
_REST = (
    rf"(?:[!-~]|{_OPENS}(?:[{_H}]{{1,12}}{_CLOSES}|[{_H}]{{1,4}}(?![{_H}]))"
    rf"|(?<=[!-~])[{_H}]{{1,4}}(?=[/\\=&_]|\.{_FILE_TYPE}))*"
)
_ADDRESS = re.compile(
    rf"(?:(?<=[A-Za-z]):[/\\]|(?i:www\.|mailto:)|(?<=\w)\.{_DOMAIN}(?::\d+)?(?=[/?#])"
    rf"|(?<![0-9A-Za-z])(?:localhost|\d{{1,3}}(?:\.\d{{1,3}}){{3}})(?::\d+)?(?=/)"
    rf"|(?<![.~])[.~]{{1,2}}(?=[/\\][\w.])(?<![{_H}]~)|\\\\(?=\w)|(?<![!-~{_H}])(?=/\w+/)"
    rf"|(?<![!-~])(?a:[\w.-]+)(?=[/\\]\S{{0,200}}\.{_FILE_TYPE})"
    rf"|(?<![!-~{_H}])[{_H}]{{1,3}}(?=@(?a:[\w-]+\.\w))){_REST}"
)
_SPAN = 400  # a delimiter that isn't closed within this many characters opens nothing
_STRING = rf"""(?:"(?:[^"\\\n]|\\.){{0,{_SPAN}}}"|'[^'\n]{{0,{_SPAN}}}')"""
_ENCLOSED = re.compile(
    rf"^[ \t]*(?P<fence>```|~~~)[^`\n]*\n(?s:.*?)^[ \t]*(?P=fence)"
    rf"|(?<!`)(?P<ticks>`{{1,3}})[^`\n]{{1,{_SPAN}}}(?P=ticks)"
    rf"|\$\$[^$]{{1,{_SPAN}}}\$\$|\\\((?s:.{{1,{_SPAN}}}?)\\\)|\\\[(?s:.{{1,{_SPAN}}}?)\\\]"
    # Two prices also have text between their dollar signs.
    rf"|\$(?=[^$\n]{{0,{_SPAN}}}[\\^_=])[^$\n，。]{{1,{_SPAN}}}\$(?!\d)"
    rf"|\\(?:text\w*|math\w+|operatorname|label|ref|cite)\{{[^{{}}\n]{{0,{_SPAN}}}\}}"
    rf"|\\begin\{{(?P<math>equation|align|gather|multline|eqnarray|math|verbatim|lstlisting)"
    rf"(?s:.{{0,{5 * _SPAN}}}?)\\end\{{(?P=math)"
    rf"|<(?P<tag>code|pre|kbd|script|style)\b(?s:.{{0,{_SPAN}}}?)</(?P=tag)>"
    rf"|\{{[{{%][^{{}}\n]{{0,{_SPAN}}}[}}%]\}}|\$\{{[^{{}}\n]{{0,{_SPAN}}}\}}"
    rf"|(?<=\])\([^()\s]{{1,{_SPAN}}}\)|(?:= ?|(?<=[A-Za-z0-9_])\(|\b(?:from|import) ){_STRING}",
    re.MULTILINE,
)
# What makes a whole token doubtful.
_DOUBTFUL = re.compile(
    rf"(?<![A-Za-z])#[{_H}]|\\|\(\)|\.{_DOMAIN}/|[{_H}]_(?!__)|(?<!__)_[{_H}]|[{_H}]=|=[{_H}]"
    rf"|[A-Za-z0-9]/[{_H}]|[{_H}]/[A-Za-z]|^/|/$|/[^/]+/|^\w{{2,6}}/\w{{2,6}}$|[A-Za-z][.-][{_H}]"
    rf"|[{_H}]-[A-Za-z]|^--?[{_H}]|\$[{_H}]|@[\w-]+\.\w|\.(?:中[国國]|公司|网络|台[湾灣]|香港)"
)
_NAME = r"[^\s，。；：！？“”「」]"
_CODE = r"[^\n，。；！？]"
_COMMAND = "cd|ls|cat|cp|mv|rm|mkdir|rmdir|touch|echo|grep|vim?|chmod|tar|unzip"
_MAYBE_CODE = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        # A file's name, with any （终稿） or " (2)". Vue.js is none, nor the words before " a.txt".
        rf"(?<!{_NAME}){_NAME}+(?: (?:- )?(?=[^A-Za-z]|v\d|final|copy){_NAME}+)?"
        rf"(?:\.(?!(?<=[A-Za-z]\.)js(?!on)){_FILE_TYPE}|(?<=[{_H}）)])\.[A-Za-z]|(?<=\d)\.[a-z]{{2}})",
        r"@(?:[\w-]{1,20}(?=[ :：])|[\w-]{1,8}(?!\w)|\w{1,3})",
        rf"\[\[[^\[\]\n]+\]\]|\{{[^{{}}\n]+\}}|(?<=[A-Za-z_])(?:\[[^\[\]\n]+\]|\({_CODE}{{1,80}}\))",
        rf"^[ \t]*(?:[$>] )?(?:{_COMMAND}|git|sudo|python3?|npm|pip|docker) {_CODE}+"
        rf"|(?<![A-Za-z])(?:{_COMMAND}|git (?:add|checkout|switch|branch)) +(?:-\w+ +)*"
        rf"(?![的和或]|[命指]令){_NAME}+",
        rf"(?<![A-Za-z])(?:(?i:select {_CODE}{{1,200}} from|insert into|delete from|update \w+ set"
        rf"|(?:create|alter|drop) table|(?:order|group) by)|SELECT|FROM|WHERE|JOIN) {_CODE}+",
        rf"(?<!\w)\w+ [-+*/:=!<>]?= {_CODE}+",
    )
]
# Quotation marks that are a string's: code stands right before or after them.
_IN_CODE = re.compile(
    rf"(?P<before>(?:[A-Za-z(\[{{=+]|[!-~][,:>]|^[ \t]) {{0,40}})?{_STRING}"
    r"(?P<after> ?[:;+)\]}]|,\r?$)?",
    re.MULTILINE,
)


def find_literals(text: str) -> Iterator[tuple[int, int]]:
    """The ranges that surely aren't prose. They may overlap."""
    for pattern in (_ADDRESS, _ENCLOSED) if _SIGNS.search(text) else ():
        yield from (match.span() for match in pattern.finditer(text) if match[0])


def find_near_literals(text: str) -> Iterator[tuple[int, int]]:
    """The ranges of which a literal may be any part."""
    for pattern in _MAYBE_CODE:
        yield from (match.span() for match in pattern.finditer(text))
    yield from (match.span() for match in _IN_CODE.finditer(text) if match.lastgroup)
    for token in _TOKEN.finditer(text):
        if _DOUBTFUL.search(token[0]):
            yield token.span()
        elif address := _ADDRESS.search(token[0]):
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
