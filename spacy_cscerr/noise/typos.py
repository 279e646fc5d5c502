"""Wrong characters: by sound, by input method, by shape and by habit."""

from random import Random

from ..text.segments import in_dictionary
from ..text.variants import PARTICLES, THIRD_PERSON, is_variant
from ..types import SPELLING
from .choice import Choices
from .kind import Edit, ErrorKind
from .tables import ErrorTables
from .words import COMMA, Words, is_han_word, is_name, tag_of

# Only surnames that are seldom anything else.
_SURNAMES = frozenset(
    "王李刘陈杨赵吴徐孙朱胡郭林罗郑梁宋唐韩冯邓曹彭肖董袁潘蒋蔡杜苏魏吕沈姚卢崔谭廖贾韦邹孟秦邱尹薛"
)


class Typo(ErrorKind):
    """A same-length change to one word, kept only if a reader could tell that it is wrong."""

    def proneness(self, char: str) -> float:
        return self.tables.typo_proneness.get(char, 1.5)

    def weight(self, word: str) -> float:
        return 0.0 if word == COMMA else sum(map(self.proneness, word))

    def misspell(self, word: str) -> str:
        """A wrong form of `word`, or "". Kinds that look at its neighbours override `edit`."""
        return ""

    def edit(self, batch: Words, i: int) -> Edit | None:
        return self.vetted(batch, i, i + 1, self.misspell(batch.words[i]))

    def draw_position(self, word: str) -> int:
        if len(word) == 1:
            return 0
        return self.random.choices(range(len(word)), [self.proneness(char) for char in word])[0]

    def vetted(self, batch: Words, i: int, end: int, wrong: str) -> Edit | None:
        words = batch.words
        right = "".join(words[i:end])
        if len(wrong) != len(right) or wrong == right or is_variant(right, wrong):
            return None
        if {right, wrong} <= {*PARTICLES}:
            return None  # `ParticleTypo` knows when these are safe
        if right[0] in THIRD_PERSON and wrong[0] in THIRD_PERSON and not self.chance(0.02):
            return None
        if self._is_name(words, i):
            return None
        # Some real words that suit both neighbours stay: the rest of the sentence exposes them.
        if self.pairs.fits(words[i - 1], wrong, words[end]) and not self.chance(0.25):
            return None
        return Edit(batch.starts[i], batch.starts[end], wrong, SPELLING)

    def _is_name(self, words: list[str], i: int) -> bool:
        """Whether the word looks like part of a little-known name, which any spelling suits."""
        word = words[i]
        count = self.tables.word_counts.get(word, 0)
        if len(word) > 1:
            if count >= 100:
                return False
            return is_name(word) and (
                word[0] in _SURNAMES or words[i - 1] in _SURNAMES or self.chance(0.6)
            )
        follows_surname = words[i - 1] in _SURNAMES or (
            words[i - 2] in _SURNAMES and len(words[i - 1]) == 1 and is_han_word(words[i - 1])
        )
        return word in _SURNAMES or (follows_surname and count < self.tables.n_words / 1000)


def with_char(word: str, position: int, char: str) -> str:
    return word[:position] + char + word[position + 1 :]


class SoundTypo(Typo):
    """A character with the same or a near pinyin: 朋友 as 朋有."""

    def misspell(self, word: str) -> str:
        position = self.draw_position(word)
        return with_char(word, position, self.tables.sounds.draw_char(word, position, self.random))


class ShapeTypo(Typo):
    """A look-alike character: 已经 as 己经."""

    def __init__(self, tables: ErrorTables, random: Random) -> None:
        super().__init__(tables, random)
        self._shapes = Choices(tables.similar_shapes)

    def proneness(self, char: str) -> float:
        return min(1.0, self._shapes[char].total / 100) * super().proneness(char) ** 0.5

    def misspell(self, word: str) -> str:
        position = self.draw_position(word)
        return with_char(word, position, self._shapes[word[position]].draw(self.random))


class CountedTypo(Typo):
    """A confusion that the labelled corpora show, of the whole word or of one character."""

    def __init__(self, tables: ErrorTables, random: Random) -> None:
        super().__init__(tables, random)
        self._confusions = Choices(tables.confusions)

    def proneness(self, char: str) -> float:
        return super().proneness(char) if char in self.tables.confusions else 0.0

    def weight(self, word: str) -> float:
        return super().weight(word) * (2 if word in self.tables.confusions else 1)

    def misspell(self, word: str) -> str:
        whole = self._confusions[word]
        if len(word) == 1 or self.chance(whole.total / (whole.total + 1.5)):
            return whole.draw(self.random)
        position = self.draw_position(word)
        return with_char(word, position, self._confusions[word[position]].draw(self.random))


class InputMethodSlip(Typo):
    """The wrong candidate for a word's pinyin: 权利 as 权力, 是在 as 实在."""

    def weight(self, word: str) -> float:
        return super().weight(word) * (0.4 if len(word) == 1 else 1)

    def misspell(self, word: str) -> str:
        slips = self.tables.sounds.slips
        start, end = 0, len(word)
        if len(word) > 2 and not (slips(word).total and self.chance(0.5)):
            # Long words and idioms are typed in pieces.
            start = self.random.choice((0, len(word) - 2))
            end = start + 2
        offered = slips(word[start:end])
        # A word whose only rivals are obscure is seldom mistyped this way.
        if not self.chance((offered.total / 150) ** 0.5):
            return ""
        return word[:start] + offered.draw(self.random) + word[end:]

    def edit(self, batch: Words, i: int) -> Edit | None:
        word, following = batch.words[i : i + 2]
        if len(word) > 1:
            return super().edit(batch, i)
        if len(following) > 1 or not is_han_word(following):
            return None
        wrong = self.misspell(word + following)
        return self.vetted(batch, i, i + 2, wrong) if in_dictionary(wrong) else None


class ParticleTypo(ErrorKind):
    """的, 地 and 得 for one another."""

    def weight(self, word: str) -> float:
        if word in {*PARTICLES}:
            return 1.0 if word == "的" else 6.0
        return 3.0 if word[-1] in "地得" and tag_of(word) in ("d", "z", "v") else 0.0

    def edit(self, batch: Words, i: int) -> Edit | None:
        before, word, after = batch.words[i - 1 : i + 2]
        if word == "的":
            wrong = self.random.choice("地得")
            # Much published text has 的 where the standard asks for these: that would mend it.
            left, right = tag_of(before)[0], tag_of(after)[0]
            if wrong == "地" and left in "adzilb" and right in "vpdali":
                return None
            if wrong == "得" and left in "va" and right in "adzil":
                return None
        else:
            wrong = "的" if self.chance(0.85) else "得" if word[-1] == "地" else "地"
        if len(word) > 1 and word[-1] == "得" and in_dictionary(word[:-1] + wrong):
            return None
        end = batch.starts[i + 1]
        return Edit(end - 1, end, wrong, SPELLING)


TYPO_KINDS: dict[str, type[ErrorKind]] = {
    "sound": SoundTypo,
    "slip": InputMethodSlip,
    "shape": ShapeTypo,
    "particle": ParticleTypo,
    "counted": CountedTypo,
}
