"""Numbers, sums and dates, in figures and in Chinese numerals."""

import re
from collections import Counter
from collections.abc import Iterator

_CAPITALS = "壹贰叁肆伍陆柒捌玖拾佰仟"
_TO_PLAIN = str.maketrans(_CAPITALS + "参", "一二三四五六七八九十百千三")
_NUMERAL = rf"\d〇零一二三四五六七八九十百千万亿两半廿卅{_CAPITALS}"
_UNIT = "年月日号天周时点分秒岁元圆块角毛倍成折米克斤吨升亩度"
_COUNTED = _UNIT + "份个张条期次项本件套台人名层间章"
# 参 is a common way to write 叁, in Taiwan the usual one.
_CAPITAL_RUN = re.compile(rf"(?:[{_CAPITALS}零万亿]|参(?=[拾佰仟万亿元圆])|(?<=[拾佰仟零])参)+")
_ALSO_WORDS = "肆伍陆拾参"  # as in 放肆, 队伍, 大陆 and 收拾
_ENDS_WORD = re.compile("[放大酒]肆|[队入退落行]伍|[大登着内水海]陆|[收捡]拾|[人海党]参")
_CURRENCY = re.compile("(?:[美港欧日]?[元圆]|[角分])[整正]?")
_QUANTITY = re.compile(rf"[{_NUMERAL}]+(?:[多余]?个?[{_UNIT}])?")
_DATE = re.compile(r"[今明昨前后去][天年日晚]|[上下中]午|[上下本][周月旬]|(?:周|星期|礼拜)[日天末]")


def _capital_numerals(simplified: str) -> Iterator[tuple[int, int]]:
    """The numbers that are written as on cheques and in contracts, such as 肆万."""
    for run in _CAPITAL_RUN.finditer(simplified):
        start, end = run.span()
        start += bool(start and _ENDS_WORD.match(simplified, start - 1))
        number, following = simplified[start:end], simplified[end : end + 1]
        is_counting = (following and following in _COUNTED + "、") or simplified.endswith(
            "第", 0, start
        )
        if number.strip("零万亿") and (number not in _ALSO_WORDS or is_counting):
            yield start, end


def find_capital_sums(simplified: str) -> Iterator[tuple[int, int]]:
    """Each such number, with the 元整 or the like that follows it."""
    for start, end in _capital_numerals(simplified):
        currency = _CURRENCY.match(simplified, end)
        yield start, currency.end() if currency else end


def to_plain_numerals(simplified: str) -> str:
    """With 四万 for 肆万, since the models have hardly seen the capital forms."""
    pieces, position = [], 0
    for start, end in _capital_numerals(simplified):
        pieces += [simplified[position:start], simplified[start:end].translate(_TO_PLAIN)]
        position = end
    return "".join([*pieces, simplified[position:]])


def changes_quantity(before: str, after: str) -> bool:
    """Whether two Simplified texts differ in a number or its unit, or the second lost a date."""
    lost_dates = Counter(_DATE.findall(before)) - Counter(_DATE.findall(after))
    return bool(lost_dates) or _QUANTITY.findall(before) != _QUANTITY.findall(after)
