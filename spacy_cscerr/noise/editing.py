"""Slips left by editing. They are vetted lightly: a model learns which of them can be told."""

from random import Random

from ..types import REDUNDANT, SELECTION, WORD_ORDER
from .choice import Choice, Choices
from .kind import Edit, ErrorKind
from .learner import KEEP_FLUENT, MissingWord
from .native import NATIVE_KINDS, DroppedChar
from .tables import ErrorTables, Weights
from .words import COMMA, Words, is_han_word, is_name, tag_of


class LostChar(DroppedChar):
    """Any character of a word, even if the rest is a word too: 问题 as 题."""

    def _could_stand_in(self, before: str, word: str, char: str, after: str) -> bool:
        is_short_form = word == char + "们" or char in self.tables.related_words.get(word, ())
        return is_short_form or self.pairs.fits(before, char, after)


class LostWord(MissingWord):
    """A short word, seldom one of the classes that a sentence can do without."""

    def weight(self, word: str) -> float:
        if word == COMMA or len(word) > 2 or tag_of(word)[0] in "abtzyd":
            return 0.0
        return 0.15 if len(word) == 2 or tag_of(word)[0] in "ucr" else 1.0


class Leftover(ErrorKind):
    """A character or a short word that was typed and not deleted."""

    def __init__(self, tables: ErrorTables, random: Random) -> None:
        super().__init__(tables, random)
        self._common = Choice({w: n**1.2 for w, n in tables.word_counts.items() if len(w) <= 2})
        rows = tables.fillers.items()
        self._fillers = Choices(
            {g: dict(c for s in r.values() for c in s.items()) for g, r in rows}
        )

    def weight(self, word: str) -> float:
        return 1.0

    def edit(self, batch: Words, i: int) -> Edit | None:
        before, word = batch.words[i - 1 : i + 1]
        inside = self.random.randrange(len(word)) if self.chance(0.1) else 0
        at, how = batch.starts[i] + inside, self.random.random()
        if how < 0.3:  # pairs with a neighbour
            gap = batch.text[at - 1] + "_" if how < 0.2 else "_" + batch.text[at]
            stray = self._fillers[gap].draw(self.random)
        elif how < 0.48:  # was moved, and stayed behind too
            stray = self.random.choice(batch.words[max(0, i - 3) : i + 4])
            stray = self.random.choice(stray) if len(stray) > 2 or self.chance(0.3) else stray
        elif how < 0.55:  # a first try at the next character
            stray = self.tables.sounds.draw_char(word, inside, self.random)
        elif how < 0.62:  # part of the word that was replaced
            stray = self.random.choice(self.tables.related_words.get(word) or [""])[:1]
        else:
            stray = self._common.draw(self.random)
        if not is_han_word(stray):
            return None
        if not inside and self.pairs.fits(before, stray, word) and not self.chance(KEEP_FLUENT):
            return None
        return Edit(at, at, stray, REDUNDANT)


class Transposed(ErrorKind):
    """Two characters, or a word and the next one or two, in each other's place."""

    def weight(self, word: str) -> float:
        return float(word != COMMA and not is_name(word))

    def edit(self, batch: Words, i: int) -> Edit | None:
        words, starts = batch.words, batch.starts
        if self.chance(0.3):
            start = self.random.randrange(starts[i], starts[i + 1])
            middle, end = start + 1, start + 2
        else:
            last = i + 1 + self.chance(0.25)
            start, middle, end = starts[i], starts[i + 1], starts[last + 1]
            # Words of one class often go either way, and so do compounds of nouns and verbs.
            tags = {tag_of(words[i])[0], tag_of(words[last])[0]}
            if len(tags) == 1 or (tags <= set("nvt") and self.chance(0.7)):
                return None
            if self.pairs.seen(words[last], words[i]) and not self.chance(KEEP_FLUENT):
                return None
        wrong = batch.text[middle:end] + batch.text[start:middle]
        return Edit(start, end, wrong, WORD_ORDER) if is_han_word(wrong) else None


class WrongFunctionWord(ErrorKind):
    """A preposition, conjunction, particle, adverb, localizer or measure word for another."""

    def __init__(self, tables: ErrorTables, random: Random) -> None:
        super().__init__(tables, random)
        self._classes: dict[str, Weights] = {tag: {} for tag in "pcudfq"}
        for word, count in tables.word_counts.items():
            if len(word) <= 2 and count > tables.n_words / 10_000 and is_han_word(word):
                self._classes.get(tag_of(word)[0], {})[word] = count**0.6
        self._choices = Choices(self._classes)

    def weight(self, word: str) -> float:
        return 0.3 if word == "的" else float(any(word in row for row in self._classes.values()))

    def edit(self, batch: Words, i: int) -> Edit | None:
        before, word, after = batch.words[i - 1 : i + 2]
        wrong, clash = self._choices[tag_of(word)[0]].draw(self.random), self.tables.clash
        if len(wrong) != len(word) or {word, wrong} <= set("的地得之"):
            return None
        if not (clash(before, wrong, 1) or clash(wrong, after, 1)):
            return None
        return Edit(batch.starts[i], batch.starts[i + 1], wrong, SELECTION)


EDITING_KINDS: dict[str, type[ErrorKind]] = NATIVE_KINDS | {
    "lost_char": LostChar,
    "lost_word": LostWord,
    "leftover": Leftover,
    "transposed": Transposed,
    "function_word": WrongFunctionWord,
}
# After the errors that authors fix in their own documents.
# fmt: off
EDITING_MIXES: dict[str, Weights] = {
    "spelling": {
        "slip": 0.19, "neighbour": 0.17, "homophone": 0.12, "initial": 0.11, "counted": 0.1,
        "sound": 0.08, "particle": 0.07, "unrelated": 0.07, "key": 0.05, "abbreviated": 0.02,
        "shape": 0.02,
    },
    "grammar": {
        "leftover": 0.27, "stray": 0.06, "synonym": 0.03, "doubled_char": 0.09,
        "doubled_word": 0.06, "lost_char": 0.14, "dropped_char": 0.05, "lost_word": 0.09,
        "dropped_word": 0.04, "transposed": 0.06, "swapped_chars": 0.02, "swapped_words": 0.02,
        "function_word": 0.07,
    },
}
# fmt: on
