"""Grammar errors of people who are learning Chinese."""

from random import Random

from ..text.variants import THIRD_PERSON, is_variant
from ..types import MISSING, REDUNDANT, SELECTION, WORD_ORDER
from .choice import Choices
from .kind import Edit, ErrorKind
from .native import SwappedChars
from .tables import ErrorTables
from .word_order import misplace
from .words import COMMA, Words, is_han_word, tag_of

# An edit whose words all suit their neighbours has often left correct text. A few stay, since
# many real errors show only in the whole sentence.
KEEP_FLUENT = 0.15


def tag_key(word: str) -> str:
    return f"<{tag_of(word)}>"


class LearnerError(ErrorKind):
    """An error whose rates and choices are the tables' rows under `name`."""

    name: str

    def __init__(self, tables: ErrorTables, random: Random) -> None:
        super().__init__(tables, random)
        self._rates = tables.grammar_rates[self.name]
        self.choices = Choices(tables.grammar_choices.get(self.name, {}))

    def weight(self, word: str) -> float:
        return self._rates.get(word) or self._rates.get(tag_key(word), 0.0)


class MissingWord(LearnerError):
    name = "missing"

    def weight(self, word: str) -> float:
        # Commas are often optional, and so are most words that only add meaning.
        optional = word == COMMA or tag_of(word)[0] in "abtzilynjm" or tag_of(word) == "vn"
        return super().weight(word) * (0.15 if optional else 1 if word in self._rates else 0.3)

    def edit(self, batch: Words, i: int) -> Edit | None:
        before, word, after = batch.words[i - 1 : i + 2]
        neighbours = is_han_word(before) + is_han_word(after)
        if neighbours < (2 if word == COMMA else 1) or word in (before, after):
            return None
        if self.pairs.seen(before, after):
            keep = KEEP_FLUENT
        elif tag_of(word)[0] in "dcn" or word == "的":
            # Between rare words, an unseen pair says little about a word that may be optional.
            keep = 1.0 if self.tables.clash(before, after, 0.3) else 0.4
        else:
            keep = 1.0
        return (
            Edit(batch.starts[i], batch.starts[i + 1], "", MISSING) if self.chance(keep) else None
        )


class AddedBefore(LearnerError):
    """A needless word that leans on the next one: 很 before 雪白."""

    name = "added_before"
    offset = 0

    def edit(self, batch: Words, i: int) -> Edit | None:
        word, gap = batch.words[i], i + self.offset
        counted = self.choices[word]
        if not self.chance(counted.total / (counted.total + 3)):
            counted = self.choices[tag_key(word)]
        extra = counted.draw(self.random)
        before, after = batch.words[gap - 1 : gap + 1]
        if not extra or extra in (before, after):
            return None
        if extra == COMMA and not (is_han_word(after) and self.chance(0.3)):
            return None
        if self.pairs.fits(before, extra, after) and not self.chance(KEEP_FLUENT):
            return None
        return Edit(batch.starts[gap], batch.starts[gap], extra, REDUNDANT)


class AddedAfter(AddedBefore):
    """A needless word that leans on the previous one: 了 after 觉得."""

    name = "added_after"
    offset = 1


class WrongWord(LearnerError):
    name = "wrong"

    def edit(self, batch: Words, i: int) -> Edit | None:
        before, word, after = batch.words[i - 1 : i + 2]
        counted = self.choices[word]
        related = self.tables.related_words.get(word)
        if related and self.chance(1.5 / (counted.total + 1.5)):
            wrong = self.random.choice(related)
            # A near-synonym is wrong only where it breaks a collocation.
            if not (
                (self.pairs.seen(before, word) and self.tables.clash(before, wrong, 0.05))
                or (self.pairs.seen(word, after) and self.tables.clash(wrong, after, 0.05))
            ):
                return None
        else:
            wrong = counted.draw(self.random)
            if self.pairs.fits(before, wrong, after) and not self.chance(KEEP_FLUENT):
                return None
        if not wrong or (len(wrong) == len(word) and is_variant(word, wrong)):
            return None
        if word[0] in THIRD_PERSON and wrong[0] in THIRD_PERSON and word[1:] == wrong[1:]:
            return None
        return Edit(batch.starts[i], batch.starts[i + 1], wrong, SELECTION)


class MisplacedPhrase(LearnerError):
    name = "misplaced"

    def edit(self, batch: Words, i: int) -> Edit | None:
        words = batch.words
        if not (found := misplace(words, i, self.random)):
            return None
        middle, end = found
        if (
            self.pairs.seen(words[end - 1], words[i])
            and self.pairs.seen(words[i - 1], words[middle])
            and self.pairs.seen(words[middle - 1], words[end])
            and not self.chance(KEEP_FLUENT)
        ):
            return None
        wrong = "".join(words[middle:end] + words[i:middle])
        if not is_han_word(wrong):
            return None
        return Edit(batch.starts[i], batch.starts[end], wrong, WORD_ORDER)


class ReversedWord(SwappedChars):
    """A two-character word written backwards: 介绍 as 绍介."""

    def weight(self, word: str) -> float:
        return super().weight(word) if len(word) == 2 else 0.0


LEARNER_KINDS: dict[str, type[ErrorKind]] = {
    "missing": MissingWord,
    "added_before": AddedBefore,
    "added_after": AddedAfter,
    "wrong": WrongWord,
    "misplaced": MisplacedPhrase,
    "swapped_chars": ReversedWord,
}
