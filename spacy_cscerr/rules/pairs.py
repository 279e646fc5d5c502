"""Quotation marks, brackets and title marks, matched across paragraphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..text.script import HAN
from .page import Hit, Page
from .rule import Rule

UNPAIRED = "unpaired-mark"
MAX_SPAN = 3000  # characters that a pair may enclose
MAX_DEPTH = 20
_OPENING, _CLOSING = "“‘「『《〈（(【〔", "”’」』》〉）)】〕"
_PARTNER = dict(zip(_OPENING + _CLOSING, _CLOSING + _OPENING, strict=True))
_SAME = {"(": "（"}
_INNER = {"“": "‘’", "「": "『』", "《": "〈〉"}
_MARK = re.compile(f"[{_OPENING}{_CLOSING}]")
# What stands before a closing bracket that only numbers an item: 1）, a), 三）.
_ITEM = re.compile(r"(?:(?<![\d.])\d{1,2}(?:\.\d+)*|(?<![A-Za-z])(?:[A-Za-z]|[ivx]+)|(?<!\w)\w)$")
_INTERVAL = re.compile(r"[(（][^\[\]()（）]{1,20}[,，][^\[\]()（）]{1,20}[\]］]")
_OPEN_INTERVAL = re.compile(r"[\[［][^\[\]]{1,20}[,，][^\[\]]{1,20}$")
_EYES = tuple(":;：；-=^_")


@dataclass
class _Pairing:
    unpaired: list[int] = field(default_factory=list)
    crossed: list[tuple[int, int]] = field(default_factory=list)  # the two closing marks
    nested: list[tuple[int, int]] = field(default_factory=list)  # a pair inside one of its kind


def unpaired(page: Page, rule: Rule | None = None) -> Iterator[Hit]:
    for position in _pair(page).unpaired:
        mark = page.text[position]
        near = page.before(position, 2) + page.after(position + 1, 2)
        if mark in "()‘’〈〉":  # these have other uses
            is_chinese = len(HAN.findall(near)) >= min(3, len(near)) > 0
        else:
            is_chinese = bool(HAN.search(page.before(position, 12) + page.after(position, 12)))
        if is_chinese and not page.may_be_code(position):
            yield Hit(position, position + 1, values={"partner": _PARTNER[mark]})


def crossed(page: Page, rule: Rule) -> Iterator[Hit]:
    for first, second in _pair(page).crossed:
        early, late = page.text[first], page.text[second]
        if HAN.search(page.before(first, 12)):
            values = {"early": early, "late": late}
            if second == first + 1:
                yield Hit(first, second + 1, [late + early], values=values)
            else:
                yield Hit(first, first + 1, values=values)


def nested(page: Page, rule: Rule) -> Iterator[Hit]:
    for first, last in _pair(page).nested:
        inner = _INNER[page.text[first]]
        if HAN.search(page.text, first, last):
            for position, mark in zip((first, last), inner, strict=True):
                yield Hit(position, position + 1, [mark], values={"inner": inner})


def _pair(page: Page) -> _Pairing:
    if "pairing" not in page.memo:
        page.memo["pairing"] = _match_marks(page)
    return page.memo["pairing"]


def _match_marks(page: Page) -> _Pairing:
    text, pairing = page.text, _Pairing()
    stack: list[tuple[str, int]] = []
    overtaken: dict[str, tuple[int, int]] = {}  # still open when an outer pair closed, and where
    inner: dict[int, list[tuple[int, int]]] = {}  # pairs directly in a like one, by its opening
    for match in _MARK.finditer(text):
        mark, position = match[0], match.start()
        if mark in "()（）‘’”" and _is_no_half_of_pair(text, position):
            continue
        if _is_mentioned(text, position):
            continue
        while stack and (position - stack[0][1] > MAX_SPAN or len(stack) > MAX_DEPTH):
            pairing.unpaired.append(stack.pop(0)[1])
        if mark in _OPENING:
            # A long quotation opens again with each paragraph, and closes only once.
            if stack and stack[-1][0] == mark in "“「『" and not page.before(position, 9).strip():
                stack.pop()
            stack.append((_SAME.get(mark, mark), position))
            continue
        kind = _SAME.get(_PARTNER[mark], _PARTNER[mark])
        depth = next((i for i in reversed(range(len(stack))) if stack[i][0] == kind), None)
        if kind in overtaken and (depth is None or stack[depth][1] < overtaken[kind][0]):
            opening, closing = overtaken.pop(kind)
            if text[closing] == "”" and position > closing + 1:  # likelier typed the wrong way
                pairing.unpaired.append(closing)
                continue
            if page.line_number(opening) == page.line_number(position):
                pairing.crossed.append((closing, position))
                continue
            pairing.unpaired.append(opening)
        if depth is None:
            if not _may_close_nothing(page, position):
                pairing.unpaired.append(position)
            continue
        for other, opening in stack[depth + 1 :]:
            if other in overtaken:
                pairing.unpaired.append(overtaken[other][0])
            overtaken[other] = opening, position
        opening = stack[depth][1]
        del stack[depth:]
        if opening in inner and page.line_number(opening) == page.line_number(position):
            pairing.nested += inner.pop(opening)
        if stack and stack[-1][0] == kind and kind in _INNER:
            inner.setdefault(stack[-1][1], []).append((opening, position))
    pairing.unpaired += [place for _, place in stack] + [place for place, _ in overtaken.values()]
    return pairing


def _is_no_half_of_pair(text: str, position: int) -> bool:
    """An apostrophe, a sad face, or a half-open interval."""
    mark, before, after = (
        text[position],
        text[position - 1 : position],
        text[position + 1 : position + 2],
    )
    if mark in "‘’”":
        return (before + after).isascii() and (before + after).isalpha() and bool(before and after)
    if mark in "(（":
        is_face = before in (":", "-") and not after.isalnum()
        return is_face or bool(_INTERVAL.match(text, position))
    return False


def _is_mentioned(text: str, position: int) -> bool:
    """A mark that is itself quoted, as in 左括号“（”."""
    around = text[position - 1 : position] + text[position + 1 : position + 2]
    return around in ("“”", "「」", '""', "''", "``")


def _may_close_nothing(page: Page, position: int) -> bool:
    mark, before = page.text[position], page.before(position, 44)
    if mark in ")）":
        return bool(_ITEM.search(before) or _OPEN_INTERVAL.search(before)) or before.endswith(_EYES)
    return (
        mark in "’”"
        and before[-1:].isascii()
        and before[-1:].isalnum()
        and (
            mark == "’" or before[-1].isdigit()  # students’, and inches
        )
    )
