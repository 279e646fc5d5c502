"""Typos that an input method offers because they suit a neighbour or are common words."""

from functools import cache
from random import Random

from ..text.pinyin import near_syllables
from .choice import Choice, Choices
from .kind import Edit, ErrorKind
from .tables import ErrorTables
from .typos import TYPO_KINDS, Typo, with_char
from .words import Words, tag_of

_KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm"


@cache
def _one_key_apart(meant: str, typed: str) -> bool:
    short, long = sorted((meant, typed), key=len)
    if len(short) < len(long):
        return any(long[:i] + long[i + 1 :] == short for i in range(len(long)))
    keys = [a + b for a, b in zip(meant, typed, strict=True) if a != b]
    return len(keys) == 1 and (keys[0] in _KEY_ROWS or keys[0][::-1] in _KEY_ROWS)


class NeighbourTypo(Typo):
    """A like-sounding character that pairs with the one before or after: 他在做 as 他再做."""

    alone = 0.0  # how often a common one-character word comes up, whatever the neighbours
    non_words = 0.6  # how often a typo that leaves no word is kept
    by_length = (1.0, 1.0)  # how prone one-character words are, and longer ones

    def __init__(self, tables: ErrorTables, random: Random) -> None:
        super().__init__(tables, random)
        self._offers: dict[tuple[str, str, str], Choice] = {}

    def weight(self, word: str) -> float:
        return super().weight(word) * self.by_length[len(word) > 1]

    def proneness(self, char: str) -> float:
        return float(super().proneness(char) ** 0.3)  # a slip can befall any character

    def likeness(self, meant: str, typed: str) -> float:
        return near_syllables(meant).get(typed, 0.0)

    def _offer(self, gap: str, syllable: str, right: str) -> Choice:
        if known := self._offers.get((gap, syllable, right)):
            return known
        if len(self._offers) > 10_000:
            self._offers.clear()
        weights = {}
        for typed, chars in self.tables.fillers.get(gap, {}).items():
            if syllable and (likeness := self.likeness(syllable, typed)):
                weights.update({char: likeness * n for char, n in chars.items() if char != right})
        return self._offers.setdefault((gap, syllable, right), Choice(weights))

    def edit(self, batch: Words, i: int) -> Edit | None:
        word = batch.words[i]
        position = self.draw_position(word)
        at, syllable = batch.starts[i] + position, self.tables.sounds.reading(word)[position]
        gap = batch.text[at - 1] + "_" if self.chance(0.55) else "_" + batch.text[at + 1]
        offered = self._offer("_" if self.chance(self.alone) else gap, syllable, word[position])
        # An obscure candidate is seldom near the top of the list.
        if not self.chance(offered.total / (offered.total + 150)):
            return None
        wrong = with_char(word, position, offered.draw(self.random))
        if wrong not in self.tables.word_counts and not self.chance(self.non_words):
            return None
        # A near-synonym or another number would leave correct text.
        if wrong in self.tables.related_words.get(word, ()) or tag_of(word) == tag_of(wrong) == "m":
            return None
        return self.vetted(batch, i, i + 1, wrong)


class HomophoneWord(NeighbourTypo):
    """One one-character word for another: 又 as 有."""

    alone, by_length = 1.0, (1.0, 0.0)


class InitialTypo(NeighbourTypo):
    """Abbreviated input, where only the first letters agree: 工作 as 工资."""

    non_words = 0.25

    def likeness(self, meant: str, typed: str) -> float:
        return 0.0 if meant[0] != typed[0] else 1.0 if meant[:2] == typed[:2] else 0.5


class KeyTypo(NeighbourTypo):
    """A key missed, added or mistaken for the next one: 发现 as 发下."""

    alone = 0.2

    def likeness(self, meant: str, typed: str) -> float:
        return float(_one_key_apart(meant, typed))


class UnrelatedTypo(NeighbourTypo):
    """A wrong completion, or any common character: 时间 as 时候."""

    alone, non_words, by_length = 0.1, 0.1, (0.2, 1.0)

    def likeness(self, meant: str, typed: str) -> float:
        return 1.0


class AbbreviatedWord(Typo):
    """Another word with the same first letters: 时间 as 数据."""

    def __init__(self, tables: ErrorTables, random: Random) -> None:
        super().__init__(tables, random)
        words: dict[str, dict[str, float]] = {}
        for word, count in tables.word_counts.items():
            if len(word) == 2:
                words.setdefault(self._initials(word), {})[word] = count
        self._words = Choices(words)

    def _initials(self, word: str) -> str:
        return "".join(syllable[:1] for syllable in self.tables.sounds.reading(word))

    def weight(self, word: str) -> float:
        return float(len(word) == 2)

    def misspell(self, word: str) -> str:
        wrong = self._words[self._initials(word)].draw(self.random)
        # Typists mostly spell out one of the syllables.
        shared = set(self.tables.sounds.reading(word)) & set(self.tables.sounds.reading(wrong))
        return wrong if shared or self.chance(0.1) else ""


CANDIDATE_KINDS: dict[str, type[ErrorKind]] = TYPO_KINDS | {
    "neighbour": NeighbourTypo,
    "homophone": HomophoneWord,
    "initial": InitialTypo,
    "key": KeyTypo,
    "unrelated": UnrelatedTypo,
    "abbreviated": AbbreviatedWord,
}
