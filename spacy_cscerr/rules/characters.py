"""Characters that only look right."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

import numpy as np

from ..text.script import HAN, code_points, fold_script, is_everyday, script_leaning, to_traditional
from ..text.segments import is_proper_noun, word_around
from .page import Hit, Page
from .rule import Rule

WINDOW = 40  # characters on each side that tell a place's script
MIN_MAJORITY = 3
_ABOUT_CHARACTERS = re.compile(
    "部首|偏旁|[字草]头|字[旁底形]|[繁简正异]体|[写读]作|码[位点]|U\\+|日[文语]"
)
_ENCLOSING = re.compile(r"[“「『《〈（(\"【][^”」』》〉）)\"】，。]{0,12}$")
# Simplified text keeps the first in names and terms, and the others are standard in Hong Kong.
_IN_BOTH_SCRIPTS = "昇痠鍾瞭癥崑甯迺陞噁" + "兑卧叁囱媪幺悦愠户氲温着税脱腽葱蜕"
_DIGITS = str.maketrans("OoＯlI", "00011")


def look_alike(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    start, char = match.start(), match[0]
    usual = rule.words.get(char) or unicodedata.normalize("NFKC", char)
    near = page.before(start, 1) + page.after(start + 1, 1)
    is_in_word = any(other.isalpha() or "\u2e80" <= other <= "\u2fdf" for other in near)
    if usual != char and is_in_word and not _ABOUT_CHARACTERS.search(page.line(start)):
        if not page.is_traditional(start):
            usual = usual.replace("戶", "户").replace("靑", "青")
        yield Hit(start, start + 1, [usual], values={"point": f"U+{ord(char):04X}"})


def letter_in_number(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    written, unit = match[0], page.after(match.end(), 1)
    if any(map(str.isalpha, written)) and not written.isascii() and HAN.search(written):
        yield Hit(*match.span(), [re.sub("[OoＯ0０]", "〇", page.text[slice(*match.span())])])
        return
    start = match.start()
    start -= len(re.findall(r"[!-~]*$", page.before(start, 12))[0].lstrip("(,:;\"'"))
    written = page.text[start : match.end()]
    if not re.fullmatch(r"[¥$]?[\dOoＯlI][\d.,OoＯlI]*", written) or not re.search(r"\d", written):
        return
    is_counted = bool(unit) and unit in "年月日元万亿人名个岁米次件吨%％"
    is_between_digits = re.search(r"\d[OoＯl]+\d", written) and len(written) > 3
    if written.upper() == "O2O" or re.match(r"[OoI]|0o|l\d$", written):  # a code, or octal
        return
    if (is_counted or is_between_digits) and HAN.search(page.before(start, 2) + unit):
        is_year = unit == "年" and len(written) == 4
        yield Hit(start, match.end(), [written.translate(_DIGITS)], is_year)


def stray_script(page: Page, rule: Rule) -> Iterator[Hit]:
    text = page.text
    for position, leaning in minority_script(page):
        first, last = page.line_span(position)
        window = text[max(first, position - WINDOW) : min(last, position + WINDOW)]
        leanings = list(map(_leaning, window))
        if leanings.count(-leaning) < MIN_MAJORITY * leanings.count(leaning):
            continue
        near = text[position - 1 : position] + text[position + 1 : position + 2]
        if not HAN.search(near) or leaning in map(_leaning, near):
            continue
        if _ENCLOSING.search(page.before(position, 13)):
            continue
        if _ABOUT_CHARACTERS.search(page.line(position)):
            continue
        new = converted(page, position, leaning)
        word = word_around(page.folded, position)
        is_common = is_everyday(page.folded[position]) and not is_proper_noun(word)
        if new != text[position] and is_common and (len(word) > 1 or word in rule.words["alone"]):
            yield Hit(position, position + 1, [new])


def minority_script(page: Page) -> Iterator[tuple[int, int]]:
    """The characters of the script that the text uses less, each with its `script_leaning`."""
    text = page.text
    if text == page.folded:
        return
    if script_leaning(text) > 0:
        rare = "".join(char for char in set(text) if _leaning(char) < 0)
        yield from ((m.start(), -1) for m in re.finditer(f"[{rare}]", text)) if rare else ()
    else:
        changed = np.flatnonzero(code_points(text) != code_points(page.folded)).tolist()
        yield from ((position, 1) for position in changed if _leaning(text[position]) > 0)


def converted(page: Page, position: int, leaning: int) -> str:
    """The character in the other script, as its neighbours decide."""
    if leaning > 0:
        return page.folded[position]
    start = max(0, position - 3)
    return to_traditional(page.folded[start : position + 4])[position - start]


@cache
def _leaning(char: str) -> int:
    leaning = 0 if char in _IN_BOTH_SCRIPTS or not HAN.match(char) else script_leaning(char)
    return 0 if leaning > 0 and fold_script(char) == char else leaning  # it has no other form
