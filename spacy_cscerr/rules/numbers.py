"""Dates, times, ranges and sums that can't be right."""

import calendar
import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from ..text.segments import in_dictionary
from .page import Hit, Page
from .rule import Rule

_DIGITS = {
    char: value
    for value, chars in enumerate(
        ["零〇", "一壹", "二两贰", "三叁参", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖"]
    )
    for char in chars
}
_PLACES = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_MYRIADS = {"万": 10**4, "亿": 10**8}
_WEEKDAYS = "一二三四五六日"
_ROC_EPOCH = 1911
_GREGORIAN_SINCE = 1912  # in China; an earlier date may be lunar, or Julian
_NUMERAL = r"[\d〇零一二三四五六七八九十]"
_YEAR_AND_MONTH = re.compile(
    rf"(?:(?P<era>民国 ?)?(?P<year>{_NUMERAL}{{1,4}}) ?年 ?)?(?<!{_NUMERAL})"
    rf"(?P<month>\d{{1,2}}|[一二三四五六七八九十]{{1,3}}) ?$"
)
_LUNAR = re.compile("[农阴旧夏藏回]历|闰|正月|腊月|月初[一二三四五六七八九十]|廿")
_DENIED = re.compile("不存在|没有|哪[有来]|无效|非法|不合法|不可能|错误|[例比]如")
_CHANGE = re.compile("[从由自降减跌落缩退调倒回前今距]|第")
_FIGURE = r"(?<![\d.,])(?P<figure>\d[\d,，]{0,18}(?:\.\d{1,6})?) ?(?P<scale>[万亿]?)"
_BETWEEN = r"(?:[\s（()）:：，,¥￥$]|[大小]写|金额|人民币|新?台币|港币|RMB|NT|即|为|计)"
_FIGURE_AFTER = re.compile(rf"(?P<gap>{_BETWEEN}{{1,12}}){_FIGURE}(?![\d.]*[年月日%份个/])")
_FIGURE_BEFORE = re.compile(rf"{_FIGURE}元?整?(?P<gap>{_BETWEEN}{{1,12}})$")


def value_of(numeral: str) -> int:
    """Of figures, or of plain or capital Chinese numerals."""
    total = group = digits = 0
    for char in numeral:
        if char in _PLACES:
            group, digits = group + (digits or 1) * _PLACES[char], 0
        elif char in _MYRIADS:
            lower = total % _MYRIADS[char]
            total += (lower + group + digits) * _MYRIADS[char] - lower
            group = digits = 0
        else:
            digits = 10 * digits + (int(char) if char.isdecimal() else _DIGITS[char])
    return total + group + digits


def _date_at(match: re.Match[str], page: Page) -> tuple[int, int | None, int] | None:
    """The start, the year if it is Gregorian, and the month of a match that starts with 月."""
    before = page.before(match.start(), 18)
    if not (head := _YEAR_AND_MONTH.search(before)):
        return None
    year = value_of(head["year"]) + (_ROC_EPOCH if head["era"] else 0) if head["year"] else 0
    is_dated = year >= _GREGORIAN_SINCE
    start = match.start() - len(before) + (head.start() if is_dated else head.start("month"))
    return start, year if is_dated else None, value_of(head["month"])


def _exists(year: int | None, month: int, day: int) -> bool:
    return 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year or 2000, month)[1]


def impossible_date(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    day = value_of(match["day"]) if match["day"] else 1
    year: int | None
    if match[0][0] != "月":
        start, year, month = (
            match.start() - 4,
            int(page.before(match.start(), 4)),
            int(match["month"]),
        )
    elif found := _date_at(match, page):
        start, year, month = found
    else:
        return
    if _exists(year, month, day) or not (match["day"] or year):
        return
    written, before = page.folded[start : match.end()], page.before(start, 12)
    if _DENIED.search(before + page.after(match.end(), 10)) or page.may_be_code(start):
        return
    is_in_figures = any(map(str.isdecimal, written))
    may_be_lunar = _LUNAR.search(page.line(start)) or (before.endswith("年") and not year)
    if day <= 30 and month <= 12 and may_be_lunar:
        return
    # 二三月 and 三四日 are rough numbers, and 3年18月 is a length of time.
    if re.search("[一二三四五六七八九]{2}[月日号]", written) and not is_in_figures:
        return
    if year or month <= 12 or (month < 20 and not before.endswith(("年", ".", "-"))):
        yield Hit(start, match.end())


def wrong_weekday(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    if match[0][0] != "月":
        year, month = int(page.before(match.start(), 4)), int(match["month"])
    elif (found := _date_at(match, page)) and found[1]:
        year, month = found[1], found[2]
    else:
        return
    day = value_of(match["day"])
    if _exists(year, month, day) and not _LUNAR.search(page.before(match.start(), 16)):
        real = date(year, month, day)
        if (weekday := _WEEKDAYS[real.weekday()]) != match["weekday"].replace("天", "日"):
            name = page.text[slice(*match.span("name"))] + weekday
            yield Hit(match.start("name"), match.end("weekday"), [name], values={"date": real})


def impossible_time(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    before = page.before(match.start(), 12)
    head = re.search(
        rf"(?:(?P<part>[上中下]午|[早晚]上|凌晨|傍晚|早晨|时间[为是：]?|[\d一-十]日) ?)?"
        rf"(?<![\d.:：第])(?<!{_NUMERAL})(?P<hour>\d{{1,2}}|[一二三]?十[一二三四五六七八九]?"
        r"|[一二两三四五六七八九]) ?$",
        before,
    )
    if not head:
        return
    hour, minute, part = value_of(head["hour"]), value_of(match["minute"] or ""), head["part"] or ""
    is_clock = bool(part) or (match[0][0] in "点时" and bool(match["minute"]))
    if match[0][0] in ":：" and not part:  # else a score, or a verse
        is_clock = page.after(match.end(), 2) in ("开始", "出发", "结束", "集合", "准时", "开会")
    is_past_noon = part in ("上午", "早上", "早晨", "凌晨") and 13 <= hour < 24
    if is_clock and (hour > 24 or minute > 59 or is_past_noon):
        start = match.start() - len(before) + head.start("part" if is_past_noon else "hour")
        yield Hit(start, match.end())


def backward_range(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    before, unit = page.before(match.start(), 28), match["unit"]
    head = re.search(
        rf"(?<![\dA-Za-z.,/:：~～—–－+-])(?P<low>\d{{1,9}}(?:\.\d{{1,4}})?) ?(?P<unit>{unit})?"
        r"(?:(?<=年)\d{1,2}月(?:\d{1,2}日)?)? ?$",
        before,
    )
    if not head or (low := Decimal(head["low"])) <= (high := Decimal(match["high"])):
        return
    lead = re.split("[，。；]", before[: head.start()])[-1]
    if unit == "年" and low >= 1000:
        is_wrong = high >= 1900 and low < 2100 and not re.search("[前今距]|BC", before)
    elif unit in "日号":
        month = re.search(r"(\d{1,2})月$", lead)
        is_wrong = bool(month) and (month[1] == match["month"] if match["month"] else low < 25)  # type: ignore[index]
    else:
        # A hyphen is also a minus, and stands in a score.
        is_minus = match[0][0] in "-－" and (
            low < 10 or unit in "年次元%" or "=" in page.line(match.start())
        )
        is_word = in_dictionary(unit + page.after(match.end(), 1)) and unit in "天人"  # 天津
        is_wrong = (
            high > 0
            and "." not in head["low"]
            and not is_word
            and not is_minus
            and not _CHANGE.search(lead)
            and not match["month"]
        )
        is_wrong = is_wrong and not (match[0][0] == "到" and head["unit"]) and low < 10 * high
    # 1米8 and 1年8个月 go on, and sentences 不等 are listed from the longest.
    is_whole = unit == "年" and low >= 1000 or not re.match(r"\d|不等", page.after(match.end(), 2))
    if is_wrong and is_whole and not page.may_be_code(match.start()):
        yield Hit(match.start() - len(before) + head.start(), match.end())


def sum_mismatch(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    capitals = Decimal(value_of(match["whole"]))
    capitals += Decimal(10 * value_of(match["jiao"] or "") + value_of(match["fen"] or "")) / 100
    sides = (
        _FIGURE_AFTER.match(page.after(match.end(), 48)),
        _FIGURE_BEFORE.search(page.before(match.start(), 48)),
    )
    figures = [
        Decimal(re.sub("[,，]", "", side["figure"])) * _MYRIADS.get(side["scale"], 1)
        for side in sides
        if side
        and re.search("[（(¥￥]|写|即", side["gap"])
        and not re.search("[)）]", side["gap"][:1])
    ]
    if figures and capitals not in figures:
        values = {"value": f"{capitals:,f}", "figure": f"{figures[0].normalize():,f}"}
        yield Hit(*match.span(), values=values)
