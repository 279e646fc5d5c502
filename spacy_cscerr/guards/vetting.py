"""Drop the findings that are no errors, and keep the doubtful ones from being applied unseen."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from os.path import commonprefix

from ..text.layout import SPACING, keep_skipped, without_spacing
from ..text.literals import find_literals, find_near_literals
from ..text.numerals import changes_quantity, find_capital_sums
from ..text.ranges import Ranges
from ..text.script import fold_script, leaning_at, script_leaning
from ..text.segments import word_at
from ..text.terms import Terms
from ..text.variants import is_variant
from ..types import SELECTION, SPELLING, Errors, Task, TextError
from .languages import Foreign, Languages, find_foreign
from .mentions import is_in_label, is_mention
from .taiwan import is_taiwan_word_at, localize

REACH = 8  # characters on each side of an edit
_TITLE = re.compile(
    "先生|女士|小姐|太太|夫人|老师|教授|博士|医[生师]|律师|同学|同志|经理|主任|[校院局部市县]长"
)
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖萧田董潘袁蔡蒋余于杜叶程魏苏"
    "吕丁任卢姚沈钟锺姜崔谭陆范汪廖石金韦贾夏付傅方邹熊白孟秦邱丘侯江尹薛闫阎雷龙史陶贺毛段郝顾龚邵"
    "万覃武钱戴严莫孔常汤赖康易施洪文牛樊葛邢安齐伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳甘祝包宁"
    "尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆"
    "农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师仇栾隋商刁"
    "沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼"
)


def vet_findings(texts: Sequence[str], found: Errors) -> Errors:
    """What stands of a model's errors."""
    return _vet(texts, found, _Context.vet_finding)


def vet_replacements(texts: Sequence[str], found: Errors) -> Errors:
    """What stands of the user's own wrong forms, which are trusted wherever they are prose."""
    return _vet(texts, found, _Context.vet_place)


def apply_terms(texts: Sequence[str], found: Errors, terms: Terms, task: Task) -> Errors:
    """What a model `found`, with the user's own terms taken in as errors of `task`."""
    label = SPELLING if task == "spelling" else SELECTION
    listed = vet_replacements(texts, [terms.find(text, label) for text in texts])
    return list(map(terms.merge, texts, found, listed))


def _vet(
    texts: Sequence[str], found: Errors, vet: Callable[["_Context", TextError], TextError | None]
) -> Errors:
    faulty = [i for i, errors in enumerate(found) if errors]
    if not faulty:
        return found
    vetted = list(found)
    for i, foreign in zip(faulty, find_foreign([texts[i] for i in faulty]), strict=True):
        context = _Context(texts[i], foreign)
        vetted[i] = [kept for error in found[i] if (kept := vet(context, error))]
    return vetted


class _Context:
    """A text, as the guards look at it. Positions count in `written`, which has no spacing."""

    def __init__(self, text: str, foreign: list[Foreign]) -> None:
        self.text, self.languages = text, Languages(foreign)
        self.written, self.offsets = without_spacing(text)
        self.folded = fold_script(self.written)
        self.literals = Ranges(find_literals(text))
        self.near_literals = Ranges(find_near_literals(text))

    def vet_place(self, found: TextError) -> TextError | None:
        error = self.languages.vet(found)
        span = found.start_char, found.end_char
        if not error or self.literals.overlap(*span) or is_mention(self.text, error):
            return None
        return replace(error, confident=False) if self.near_literals.overlap(*span) else error

    def vet_finding(self, found: TextError) -> TextError | None:
        if not (error := self.vet_place(found)):
            return None
        start, end, _ = self._edit(error)
        if self._capital_sums.overlap(start - (start == end), end + (start == end)):
            return None
        is_traditional = (leaning_at(self.written, start) or self._leaning) > 0
        if is_traditional and not (error := self._for_taiwan(error)):
            return None
        if error.confident and not self._is_safe(*self._edit(error), is_traditional):
            return replace(error, confident=False)
        return error

    def _for_taiwan(self, error: TextError) -> TextError | None:
        start, end, new = self._edit(error)
        # A merged typo, such as 復選 for 複選, differs only in script and so folds to no edit.
        if new != self.folded[start:end] and is_taiwan_word_at(self.written, start, end):
            return None
        start, end = self._positions(error)
        suggestions = [
            keep_skipped(self.text, self.offsets[start:end], local)
            for suggestion in error.suggestions
            if (local := localize(self.written, start, end, SPACING.sub("", suggestion)))
            is not None
            and local != self.written[start:end]
        ]
        if error.suggestions and not suggestions:
            return None
        is_same = [*map(fold_script, suggestions[:1])] == [*map(fold_script, error.suggestions[:1])]
        suggestions = list(dict.fromkeys(suggestions))
        return replace(error, suggestions=suggestions, confident=error.confident and is_same)

    def _is_safe(self, start: int, end: int, new: str, is_traditional: bool) -> bool:
        before, old = self.folded[max(0, start - REACH) : start], self.folded[start:end]
        after = self.folded[end : end + REACH]
        written, mended = before + old + after, before + new + after
        # 在再一次 mustn't become 再再一次, but 熙熙攘攘 is a word.
        doubles = bool(new) and new != old and (before.endswith(new) or after.startswith(new))
        return not (
            changes_quantity(written, mended)
            or (doubles and new * 2 not in self._word(mended, len(before)))
            or (old and old in _SURNAMES and _TITLE.match(after))
            or is_in_label(self.folded, start, end)
            or (
                is_traditional
                and len(new) == len(old)
                and new != old
                and _is_either(written, mended, len(before))
            )
        )

    @staticmethod
    def _word(text: str, position: int) -> str:
        place = word_at(text, position)
        return text[place.start : place.stop]

    def _positions(self, error: TextError) -> tuple[int, int]:
        return bisect_left(self.offsets, error.start_char), bisect_left(
            self.offsets, error.end_char
        )

    def _edit(self, error: TextError) -> tuple[int, int, str]:
        """The positions that the first suggestion really changes, and their folded replacement."""
        start, end = self._positions(error)
        if not error.suggestions:
            return start, end, ""
        old, new = self.written[start:end], SPACING.sub("", error.suggestions[0])
        n_before = len(commonprefix([old, new]))
        n_after = len(commonprefix([old[n_before:][::-1], new[n_before:][::-1]]))
        return start + n_before, end - n_after, fold_script(new[n_before : len(new) - n_after])

    @cached_property
    def _capital_sums(self) -> Ranges:
        return Ranges(find_capital_sums(self.folded))

    @cached_property
    def _leaning(self) -> int:
        return script_leaning(self.written)


def _is_either(written: str, mended: str, position: int) -> bool:
    """Whether both spellings of the word at `position` are accepted somewhere."""
    near = slice(max(0, position - 1), position + 2)
    return is_variant(mended[near], written[near])
