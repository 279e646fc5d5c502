"""More training rows from the same ones: partly mended essays, and text as people type it."""

import re
from dataclasses import replace
from random import Random

from ..text.edits import apply_edits
from ..text.layout import SENTENCE_END, STOPS
from ..text.script import convert_words, to_simplified
from ..types import Passage
from .annotation import applicable

_SENTENCE = re.compile(f"[^{STOPS}]+(?:{SENTENCE_END.pattern})?")
_LAST_STOP = re.compile(f"[{STOPS}，,；：]+$")
_YES_OR_NO = re.compile("[吗嗎](?=[？?]*$)")
_IS_PAST = re.compile("[了过過]")
_IS_NEGATED = re.compile("[不没沒难難]")
# Titles, labels that open a line, and the inner items of a list.
_HEADING = re.compile(
    "(?<=《)[^《》]{3,24}(?=》)|^[一-鿿]{4,12}(?<![说道是])(?=：)|(?<=、)[一-鿿]{4,12}(?=、)"
)
# Places where the standard nearly always asks for 地 or 得, but loose writers put 的.
_PARTICLE = re.compile(
    "(?:更好|很好|不断|轻轻|慢慢|悄悄|静静|紧紧|深深|快速|轻松|清楚|有效|充分)"
    "([的地])(?=进行|[把将被去让走]|看[着到]|了解|满足|利用|完成|发挥|提[高升供])"
    "|[变显做]([的得])(?=很|非常|更|越来越|十分|不错)"
)
MIN_PARTICLES, MAX_LOOSE_SHARE = 15, 0.03
_NUMBERINGS = [
    "第{han}章",
    "第{han}节",
    "第{han}部分",
    "第{han}课",
    "{han}、",
    "（{han}）",
    "1.",
    "1.1",
]
# Written words, and what a chat message may have in their place.
_SPOKEN = {
    re.compile(written): spoken.split()
    for written, spoken in {
        "(?<![为干])什么(?![样的])": "啥",
        "为什么": "为啥",
        "干什么|做什么": "干啥 干嘛",
        "怎么(?!样)": "咋",
        "怎么样": "咋样",
        "(?<![一这那第十])两个(?=人|孩子)": "俩",
        "(?<=[我你他她])们两个人?": "俩 们俩",
        "这里(?!面)": "这儿",
        "那里(?!面)": "那儿",
        "(?<=[今明昨])天": "儿 儿个",
        "非常|(?<![得不])很(?![多少久])": "挺 特 超 蛮 贼",
        "不知道": "不晓得 不清楚",
        "一点(?=[。？?！!，吧吗]|$)": "点 点儿",
        "哪里": "哪儿 哪",
        "(?<![为除])了(?=[。！!，]|$)": "啦 咯 喽 了哈 了呀 了哦",
        "(?<![酒网贴])吧(?=[。！!，]|$)": "呗 哈 嘛",
        "呢(?=[。？?！!，]|$)": "呀 啊 咧",
    }.items()
}


def tells_particles(text: str) -> bool:
    """Whether a sample of a source shows that its writers tell 的, 地 and 得 apart."""
    found = "".join(map("".join, _PARTICLE.findall(text)))
    return len(found) >= MIN_PARTICLES and found.count("的") <= MAX_LOOSE_SHARE * len(found)


def in_taiwan_words(text: str) -> str:
    """With Taiwan's words for the mainland's, such as 软体 and 介面, as the models read them."""
    return to_simplified(convert_words(text, "s2twp"), traditional=True)


def mend_some(passage: Passage, random: Random) -> Passage:
    """The passage with about half of its errors mended, so that the rest stand more alone."""
    errors = passage.errors
    mended = [
        error
        for error in applicable(passage.text, errors)
        if random.random() < 0.5
        and not any(
            other is not error
            and other.start_char <= error.end_char
            and error.start_char <= other.end_char
            for other in errors
        )
    ]
    left = []
    for error in (error for error in errors if error not in mended):
        shift = sum(
            len(done.suggestions[0]) - (done.end_char - done.start_char)
            for done in mended
            if done.start_char < error.start_char
        )
        left.append(
            replace(error, start_char=error.start_char + shift, end_char=error.end_char + shift)
        )
    return replace(passage, text=apply_edits(passage.text, mended), errors=left)


def as_typed(text: str, random: Random) -> str:
    """A part of a correct text as a heading, or as a message: spoken and unstopped."""
    if (headings := _HEADING.findall(text)) and random.random() < 0.6:
        number = random.choice(_NUMBERINGS).format(han=random.choice("一二三四五六七八九十"))
        return number * (random.random() < 0.4) + random.choice(headings)
    sentence = random.choice(_SENTENCE.findall(text) or [text])
    if not _IS_NEGATED.search(sentence) and random.random() < 0.6:
        # 你去吗 as 你去不, 吃了吗 as 吃了没.
        negations = "没没" if _IS_PAST.search(sentence) else "不没" if "有" in sentence else "不不"
        sentence = _YES_OR_NO.sub(random.choice(negations + "么嘛"), sentence)
    for written, spoken in _SPOKEN.items():
        if random.random() < 0.3:
            sentence = written.sub(random.choice(spoken), sentence)
    if random.random() < 0.7:
        sentence = _LAST_STOP.sub("", sentence)
        if random.random() < 0.4:
            sentence = sentence.replace("，", "")
    return sentence or text
