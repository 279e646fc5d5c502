"""The sentence patterns that need to know where words end."""

import re
from collections.abc import Iterator

from ..text.segments import (
    cut,
    in_dictionary,
    is_proper_noun,
    part_of_speech,
    word_at,
    word_edges_around,
)
from .page import Hit, Page
from .rule import Rule

_NOMINAL = ("r", "n", "t", "s", "f", "m", "q", "uj", "j", "eng")
_COMPARED_WITH = re.compile("[跟和与同][^，。；]{1,12}$")
_NUMBER = re.compile(r"(?:[\d一二两三四五六七八九十百几]{1,4} ?|[这那每哪])$")
_FIGURATIVE = ("黑马", "老黄牛", "大牛", "老鸟", "白马", "小马", "老马", "小花")  # of people
_AFTER_NOUN = re.compile(
    "在|正在|正|从|被|把|向|朝|和|跟|也|都|就|还|又|很|真|太|非常|不|是|有|了|呢|吗|吧|啊|给|送给"
    "|来|去|回来|回家|过来|跑|飞|走|站|躺|停|放|挂|停在|放在|躺在|挂在|已经|突然|慢慢|多少|一起|特别"
)


def comparison(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    start = match.start()
    if word_at(page.folded, start).start != start or _COMPARED_WITH.search(page.before(start, 13)):
        return
    first, *standard = cut(page.folded[start : match.start("at")])
    if first != "比" or not all(
        part_of_speech(word).startswith(_NOMINAL) or word in rule.words["doing"].split()
        for word in standard
    ):
        return
    adjective = match["adjective"]
    if not standard or standard[-1] in ("往往", "常常", "通常"):  # adverbs, but tagged as times
        return
    if adjective == "多" and part_of_speech(standard[-1]) != "r":
        return  # 比以前安逸很多
    if part_of_speech(adjective)[0] in "az" or adjective in rule.words["adjectives"].split():
        yield Hit(*match.span("at"), ["更", ""])


def measure_word(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    start, written, rest = match.start(), match[0], match["rest"]
    modifier = match["modifier"] or ""
    noun = next((rest[:n] for n in (3, 2, 1) if rest[:n] in rule.words), None)
    if not noun or written in rule.words[noun]:
        return
    number = _NUMBER.search(page.before(start, 5))
    if not number or number[0] == "二" or (not modifier and in_dictionary(written + noun)):
        return  # 二本, 那本事
    if number[0].isdecimal() and written in "位座匹头":
        return  # a specification: bits, seats, horsepower or lamps
    if number[0] in "这那哪" and (written == "个" or (written in "把只本头" and modifier)):
        return
    first, end = start - len(number[0]), match.end() + len(modifier) + len(noun)
    following = page.after(end, 6)
    if following[:1].isalnum() and not _AFTER_NOUN.fullmatch(cut(following)[0]):
        return
    if following and not following[0].isalnum() and following[0] not in "，。！？；,.!?;”」":
        return  # the noun phrase goes on
    if following[:1].isalnum() and written in "张幅篇":
        return  # 一张猫在睡觉的照片
    if in_dictionary(page.folded[first:end]) and is_proper_noun(page.folded[first:end]):
        return
    if written == "个" and modifier + noun in _FIGURATIVE:
        return
    # The end of 唯一 or 星期三 is no number, and 头马 or 书生 is a word of its own.
    if not {first, end} <= word_edges_around(page.folded, first, end):
        return
    if page.before(first, 2).endswith(("第", "周", "星期", "之")):
        return
    right = rule.words[noun].split("/")[0]
    suggestions = [page.in_script(f"一{measure}", start)[1:] for measure in right]
    yield Hit(start, start + 1, suggestions, values={"noun": page.text[end - len(noun) : end]})


def one_sided(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    """Unless the sentence has named both sides, or asked for a judgement, before the match."""
    lead = re.split("[。！？；]", page.before(match.start(), 40))[-1]
    if not re.search("能否|是否|能不能|有没有|与否|会不会|[判衡检]", lead):
        yield Hit(*match.span("at"))


def connective(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    partner = page.in_script(rule.words[match["first"]], match.start())
    values = {"first": page.text[slice(*match.span("first"))], "partner": partner}
    # A conjunction stands before the subject and an adverb after it, so only like replaces like.
    fits = len(partner) == len(match["at"])
    yield Hit(*match.span("at"), [partner] if fits else [], values=values)


def concession(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    right = "不管" if match["at"] == "尽管" else "尽管"
    yield Hit(*match.span("at"), [page.in_script(right, match.start())])
