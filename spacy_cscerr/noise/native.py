"""Slips of fluent typists. Each is kept only where it is plainly wrong."""

from random import Random

from ..text.segments import in_dictionary
from ..types import MISSING, REDUNDANT, WORD_ORDER
from .choice import Choices
from .kind import Edit, ErrorKind
from .tables import ErrorTables
from .words import COMMA, Words, is_han_word, is_name, tag_of, word_set

_NEVER_DOUBLED = word_set(
    "的 了 是 在 和 与 有 也 都 就 为 将 被 把 从 向 于 及 而 但 或 会 要 能 这 其 已 并 等 地 "
    "着 可以 能够 进行 成为 需要 应该 没有 具有 认为 表示 包括 开始 作为 属于 出现 发生"
)
# Verbs, adjectives, numerals, measure words and sounds can all be doubled on purpose.
_REDUPLICATING_TAGS = frozenset(["v", "vn", "a", "ad", "an", "z", "m", "mq", "q", "o", "e", "y"])
_INTENSIFIERS = word_set("非常 特别 永远 真的 很久 好久 十分 一直 绝对 赶紧 许久")
_REQUIRED_WORDS = word_set("的 得 把 被 对 在 从 于 与 向 为 是 以 给 到 个 有 由 将")


class DoubledChar(ErrorKind):
    """复杂 as 复复杂, 的 as 的的."""

    def weight(self, word: str) -> float:
        if len(word) == 1:
            return float(word in _NEVER_DOUBLED)
        return 0.0 if is_name(word) else 1.0

    def edit(self, batch: Words, i: int) -> Edit | None:
        word = batch.words[i]
        position = self.random.randrange(len(word))
        char, start = word[position], batch.starts[i] + position
        if char == batch.text[start + 1]:
            return None
        if len(word) > 1:
            # 散散步, 亮晶晶, 人人类 and the like, or a neighbour that takes the spare character.
            if in_dictionary(word[:position] + char + word[position:]):
                return None
            if position == 0 and tag_of(word)[0] in "vamq" and in_dictionary(char * 2):
                return None
            if position == 0 and self.pairs.fits(batch.words[i - 1], char, word):
                return None
            if position == len(word) - 1 and self.pairs.fits(word, char, batch.words[i + 1]):
                return None
        return Edit(start, start, char, REDUNDANT)


class DoubledWord(ErrorKind):
    """我们 as 我们我们, 博物馆 as 博物博物馆."""

    def weight(self, word: str) -> float:
        return float(1 < len(word) <= 4 and word not in _INTENSIFIERS and word[0] != word[1])

    def edit(self, batch: Words, i: int) -> Edit | None:
        word, after = batch.words[i : i + 2]
        start = batch.starts[i]
        if len(word) > 2 and self.chance(0.6):
            start += self.random.choice((0, len(word) - 2))
            copy = batch.text[start : start + 2]
        else:
            copy = word
            if word == after or not (is_han_word(after) or is_han_word(batch.words[i - 1])):
                return None
            on_purpose = tag_of(word) in _REDUPLICATING_TAGS and after not in ("了", "的", "着")
            if word not in _NEVER_DOUBLED and (on_purpose or self.pairs.seen(word, word)):
                return None
            if tag_of(word) in ("a", "z", "m", "o"):
                return None
        return Edit(start, start, copy, REDUNDANT)


class DroppedChar(ErrorKind):
    """办公室 as 办室."""

    def weight(self, word: str) -> float:
        return 0.0 if len(word) == 1 or is_name(word) or tag_of(word) == "m" else len(word) / 2

    def edit(self, batch: Words, i: int) -> Edit | None:
        before, word, after = batch.words[i - 1 : i + 2]
        position = self.random.randrange(len(word))
        rest = word[:position] + word[position + 1 :]
        if word.count(word[position]) > 1:
            return None
        if len(rest) == 1:
            if self._could_stand_in(before, word, rest, after):
                return None
        elif in_dictionary(rest) or (len(rest) == 3 and self._splits_into_words(rest)):
            return None
        start = batch.starts[i] + position
        return Edit(start, start + 1, "", MISSING)

    def _could_stand_in(self, before: str, word: str, char: str, after: str) -> bool:
        """Many words have a one-character form (已经 and 已), which may also join a neighbour."""
        if in_dictionary(before + char) or in_dictionary(char + after):
            return True
        if char in self.tables.related_words.get(word, ()):
            return True
        alone = self.tables.word_counts.get(char, 0)
        is_free = alone > 0.1 * self.tables.sounds.char_counts.get(char, 0)
        if is_free and tag_of(char)[0] in "dcp" and self.pairs.seen(char, after):
            return True
        if is_free and (tag_of(char)[0] == tag_of(word)[0] or tag_of(word)[0] in "dcpf"):
            return True
        return self.pairs.fits(before, char, after)

    def _splits_into_words(self, text: str) -> bool:
        return self.pairs.seen(text[:1], text[1:]) or self.pairs.seen(text[:2], text[2:])


class DroppedWord(ErrorKind):
    """A function word that the sentence needs: 对此表示 as 此表示."""

    def weight(self, word: str) -> float:
        return (0.3 if word == "的" else 1.0) if word in _REQUIRED_WORDS else 0.0

    def edit(self, batch: Words, i: int) -> Edit | None:
        before, word, after = batch.words[i - 1 : i + 2]
        if not (is_han_word(before) and is_han_word(after)) or word in (before, after):
            return None
        left, right = tag_of(before), tag_of(after)
        if word == "的" and left[0] in "nabrtsfj" or word == "与" and left[0] == right[0]:
            return None  # nouns compound freely
        if word in ("在", "于", "从") and right in ("t", "m"):
            return None
        if word in ("将", "是") and right[0] in "vdpa":
            return None
        if not self.tables.clash(before, after, 0.3) or in_dictionary(before + after):
            return None
        return Edit(batch.starts[i], batch.starts[i + 1], "", MISSING)


class StrayWord(ErrorKind):
    """A function word left over from editing."""

    def __init__(self, tables: ErrorTables, random: Random) -> None:
        super().__init__(tables, random)
        self._strays = Choices(tables.grammar_choices["stray"])[""]

    def weight(self, word: str) -> float:
        return float(word != COMMA)

    def edit(self, batch: Words, i: int) -> Edit | None:
        before, after = batch.words[i - 1 : i + 1]
        stray = self._strays.draw(self.random)
        if not stray or stray in (before, after) or in_dictionary(before + stray):
            return None
        clash = self.tables.clash
        if in_dictionary(stray + after) or not (clash(before, stray, 8) or clash(stray, after, 8)):
            return None
        return Edit(batch.starts[i], batch.starts[i], stray, REDUNDANT)


class LeftoverSynonym(ErrorKind):
    """The word that a revision was meant to replace: 提升提高."""

    def weight(self, word: str) -> float:
        if word not in self.tables.related_words:
            return 0.0
        # Two nouns or adjectives in a row tend to read as a compound or a list.
        return 0.15 if tag_of(word)[0] in "nab" else 1.0

    def edit(self, batch: Words, i: int) -> Edit | None:
        word = batch.words[i]
        synonym = self.random.choice(self.tables.related_words[word][:2])
        if len(word) == 1 or tag_of(word) == "q":
            return None
        if self.pairs.seen(synonym, word) or self.pairs.seen(word, synonym):
            return None
        if in_dictionary(synonym + word) or tag_of(word) in ("m", "ns", "nr", "t"):
            return None
        return Edit(batch.starts[i], batch.starts[i], synonym, REDUNDANT)


class SwappedChars(ErrorKind):
    """办公室 as 办室公."""

    def weight(self, word: str) -> float:
        return float(len(word) > 1 and not is_name(word) and tag_of(word) != "m")

    def edit(self, batch: Words, i: int) -> Edit | None:
        word = batch.words[i]
        position = self.random.randrange(len(word) - 1)
        swapped = word[position + 1] + word[position]
        wrong = word[:position] + swapped + word[position + 2 :]
        if wrong in self.tables.word_counts or wrong in self.tables.sequence_counts:
            return None
        if wrong == word or (len(word) > 2 and in_dictionary(wrong)):
            return None
        start = batch.starts[i] + position
        return Edit(start, start + 2, swapped, WORD_ORDER)


class SwappedWords(ErrorKind):
    """重要的问题 as 的重要问题."""

    def weight(self, word: str) -> float:
        return float(word != COMMA)

    def edit(self, batch: Words, i: int) -> Edit | None:
        before, first, second, after = batch.words[i - 1 : i + 3]
        if not is_han_word(second):
            return None
        # Two content words often go either way; a function word has one place.
        if not any(tag_of(word)[0] in "upqfk" or word == "是" for word in (first, second)):
            return None
        if tag_of(first) == tag_of(second) or is_name(first) or is_name(second):
            return None
        if not self.pairs.seen(first, second) or self.pairs.seen(second, first):
            return None
        if self.pairs.seen(before, second) and self.pairs.seen(first, after):
            return None
        if in_dictionary(second + first):
            return None
        return Edit(batch.starts[i], batch.starts[i + 2], second + first, WORD_ORDER)


NATIVE_KINDS: dict[str, type[ErrorKind]] = {
    "doubled_char": DoubledChar,
    "doubled_word": DoubledWord,
    "dropped_char": DroppedChar,
    "dropped_word": DroppedWord,
    "stray": StrayWord,
    "synonym": LeftoverSynonym,
    "swapped_chars": SwappedChars,
    "swapped_words": SwappedWords,
}
