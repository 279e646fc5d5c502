"""Marks of the wrong width or form."""

import re
from collections.abc import Iterator

from ..text.script import HAN
from .page import Hit, Page
from .rule import Rule

_FULL_WIDTH = str.maketrans(",;:?!.()", "，；：？！。（）")
_CHINESE = re.compile(rf"{HAN.pattern}|[，。！？；：、“”‘’「」『』（）《》…—]")
_ENDS_CHINESE = re.compile(rf"{HAN.pattern}[”’」』）》)\"]{{0,2}} ?$")
_PROSE = re.compile(r"[，。！？；、]|[^\x00-\x7f][.?!]")
_FACE = re.compile(r"[:;]-?[()DPpOo3|/\\*\]](?![A-Za-z\d])(?![^()]{1,40}\))|::|;;")
_OPEN_CODE = re.compile(r"(?:[\[{<]|[A-Za-z_]\()[^\]})>]*$")
_FORMULA = re.compile(r"[=<>≈+*^|\\{}_]")
_LATIN_PHRASE = re.compile(r"[A-Za-z]+,? [A-Za-z]+$")
_NUMBERING = re.compile(r"(?:^|[\s：:。；;，])第?[一二三四五六七八九十甲乙丙丁]{1,3}[章节条]?$")
# A mark that is itself the subject, as in 按;查找 or 运算符!的优先级.
_ABOUT_MARKS = re.compile("[算配字作隔]符|[符问叹分逗冒句点]号")
_INTRODUCES_MARK = re.compile("(?:[与被按从以或]|使用|加[入上]|输入|[类包表]名|对象) ?$")
MIN_CLAUSE = 5  # Han characters before a full stop; fewer may be a name or a field
MAX_FIELD = 8


def half_width_mark(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    start, end = match.span()
    marks, before, after = match[0].rstrip(), page.before(start, 40), page.after(end, 40)
    follows_chinese = _ENDS_CHINESE.search(before[-4:])
    if not follows_chinese:
        # 用Python,再… is Chinese prose, but not 1,引言 or Hello world, 他说.
        is_inside = HAN.match(after) and HAN.search(before[-12:]) and marks in ",;?!"
        if not is_inside or _LATIN_PHRASE.search(before) or not re.search(r"[\w%]$", before):
            return
        if marks != "," and not before[-1].isdigit():  # Yahoo!, and Rust's macros
            return
    elif before[-1] in '”’")' and not _CHINESE.match(after) and after:
        return
    if _FACE.match(page.folded, start) or _OPEN_CODE.search(before) or page.may_be_code(start):
        return
    if _FORMULA.search(before[-6:] + after[:6]) or after.startswith(("，", "。", "、", ".")):
        return
    if marks != "," and _is_mentioned(before, after):
        return
    line = page.line(start)
    is_prose = bool(_PROSE.search(line))
    if marks == ":":
        is_ratio = re.search(r":\w{1,4}$", before) or re.match(r"\w{1,4}:", after)
        if is_ratio or not (is_prose or len(HAN.findall(line)) > MAX_FIELD):
            return
    elif marks in ",;" and not is_prose:
        fields = line.split(marks)
        is_list = len(fields) > 2 or match[0].endswith(" ")
        if is_list and max(len(HAN.findall(field)) for field in fields) <= MAX_FIELD:
            return  # a row of data, or a list of words
    is_certain = bool(follows_chinese) and (is_prose or marks[0] in "?!") and marks != ":"
    is_certain = is_certain or (marks == ":" and is_prose and bool(_CHINESE.match(after)))
    start -= before.endswith(" ")
    yield Hit(start, end if after else match.start() + len(marks), [_widen(marks)], is_certain)


def half_width_stop(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    start, end = match.span()
    before, after = page.before(start, 30), page.after(end, 30)
    if _NUMBERING.search(before) or _OPEN_CODE.search(before) or page.may_be_code(start):
        return
    is_last = not after.strip('”」" ')
    if not is_last:
        sides = before[-MIN_CLAUSE:] + after[:2]
        if len(_CHINESE.findall(sides)) < MIN_CLAUSE + 2 or re.match(r"\w{1,4}\.\w", after):
            return
        if _is_inside_name(page, start) or _is_mentioned(before, after):
            return
    yield Hit(start, end if after else start + 1, ["。"], is_last and len(before) >= MIN_CLAUSE)


def _is_mentioned(before: str, after: str) -> bool:
    is_named = _ABOUT_MARKS.search(before[-16:] + after[:8]) or _INTRODUCES_MARK.search(before)
    return bool(after and is_named) or after.startswith("的")


def _is_inside_name(page: Page, position: int) -> bool:
    """As in 马克.吐温, where the dot stands for a middle dot."""
    sounds = "尔斯克特德姆夫曼森逊伦恩翰卡罗尼亚娅莉丝娜布弗兰瑞普贝吉维奇洛莱托塔拉玛乔汤约威温"
    near = page.before(position, 2), page.after(position + 1, 3)
    return all(any(char in sounds for char in side) for side in near)


def half_width_brackets(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    first, last, inside = match.start(), match.end() - 1, match[0][1:-1]
    is_mixed = (match[0][0] == "(") != (match[0][-1] == ")")
    before, after = page.before(first, 40), page.after(last + 1, 2)
    if not (is_mixed and HAN.search(before[-2:] + inside)):
        # Many houses set Latin text in half-width brackets.
        if 2 * len(HAN.findall(inside)) < len(inside) or _FORMULA.search(before[-2:] + after):
            return
        if re.search(r"[A-Za-z_\]]$", before) or page.may_be_code(first):
            return
        if not _CHINESE.search(before[-2:] + after) or _FORMULA.search(inside):
            return
        if re.fullmatch(r"\W*[皿艹益口囧曲Д]\W*|(.)\W\1", inside):  # a face
            return
    opening, closing = _with_outer_spaces(page, first, last)
    is_spaced = before.endswith(" ")  # which some houses do on purpose
    for span, mark in ((opening, match[0][0]), (closing, match[0][-1])):
        if mark in "()":
            yield Hit(*span, [_widen(mark)], not is_spaced)


def _with_outer_spaces(page: Page, first: int, last: int) -> list[tuple[int, int]]:
    """The two marks of a pair. A full-width one needs no space between it and Chinese."""
    start = first - bool(re.fullmatch(f"{HAN.pattern} ", page.before(first, 2)))
    end = last + 1 + bool(re.fullmatch(f" {HAN.pattern}", page.after(last + 1, 2)))
    return [(start, first + 1), (last, end)]


def straight_quotes(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    first, last, inside = match.start(), match.end() - 1, match[0][1:-1]
    before, after = page.before(first, 40), page.after(last + 1, 2)
    if not HAN.search(inside) or _FORMULA.search(inside) or _OPEN_CODE.search(before):
        return
    if page.line(first).count(match[0][0]) % 2 or before[-1:].isdigit():
        return  # which of them open is a guess
    is_alone = not (before.strip() or after) and _PROSE.search(inside)
    if not (_CHINESE.search(before[-2:] + after) or is_alone) or page.may_be_code(first):
        return
    is_inner = max(map(before.rfind, "“「")) > max(map(before.rfind, "”」"))
    styles = ("「」", "『』") if page.is_traditional(first) else ("“”", "‘’")
    is_certain = match[0][0] == '"' and not re.search("[A-Za-z]|^[ ，。]", inside)
    for span, mark in zip(_with_outer_spaces(page, first, last), styles[is_inner], strict=True):
        yield Hit(*span, [mark], is_certain)


def in_prose(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    """The match with the rule's suggestions, if Chinese stands before it and it isn't code."""
    before, after = page.before(match.start(), 40), page.after(match.end(), 8)
    if before.endswith(tuple("（“‘「《")) and not HAN.match(after):
        return
    is_code = _OPEN_CODE.search(before) or page.may_be_code(match.start())
    if HAN.search(before[-12:]) and not is_code and not _is_mentioned(before, after):
        yield Hit(*match.span(), rule.suggestions)


def repeated_marks(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    """Each of the marks is a suggestion, and a stop is the likeliest."""
    before = page.before(match.start(), 12)
    is_prose = HAN.search(before[-1:] if match[0].isascii() else before)
    if is_prose and re.search(r"[\w”」）》%]$", before) and not page.may_be_code(match.start()):
        marks = sorted(dict.fromkeys(_widen(match[0])), key=lambda mark: mark not in "。？！")
        yield Hit(*match.span(), marks, len(marks) == 1)


def ellipsis_with_etc(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    is_list = "、" in page.before(match.start(), 24)  # else 等等 means "wait"
    if is_list and not page.is_traditional(match.start()):  # Taiwan's handbook allows it
        yield Hit(*match.span("at"), [""])


def leading_stop(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    start = match.start("at")
    above = page.folded[max(0, match.start() - 4) : match.start()].rstrip()
    if _ENDS_CHINESE.search(above):
        yield Hit(start, start + 1)


def _widen(marks: str) -> str:
    return marks.translate(_FULL_WIDTH)
