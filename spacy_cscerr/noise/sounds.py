"""Characters and words that sound alike."""

from collections import defaultdict
from collections.abc import Mapping
from random import Random

from ..text.pinyin import near_syllables, toneless
from .choice import Choice, Choices


class Sounds:
    """An index by pinyin, over the tables of the same names in `ErrorTables`."""

    def __init__(
        self,
        syllable_chars: Mapping[str, Mapping[str, int]],
        word_readings: Mapping[str, str],
        word_counts: Mapping[str, int],
        sequence_counts: Mapping[str, int],
    ) -> None:
        self._word_readings = word_readings
        self._toned: dict[str, str] = {}
        self.char_counts: dict[str, int] = defaultdict(int)
        for syllable, chars in syllable_chars.items():
            for char, count in chars.items():
                self.char_counts[char] += count
                usual = self._toned.get(char)
                if usual is None or count > syllable_chars[usual][char]:
                    self._toned[char] = syllable
        self.char_counts = dict(self.char_counts)
        self._toneless = {char: toneless(syllable) for char, syllable in self._toned.items()}
        # The exponents flatten frequency: people also pick rarer candidates by mistake.
        self._chars = Choices(
            {
                syllable: {char: count**0.65 for char, count in chars.items() if count}
                for syllable, chars in syllable_chars.items()
            }
        )
        self._typed_as: dict[tuple[str, ...], dict[str, float]] = {}
        for counts, scale in ((sequence_counts, 0.4), (word_counts, 1.0)):
            for word, count in counts.items():
                if 2 <= len(word) <= 4:
                    self._typed_as.setdefault(self.reading(word), {})[word] = scale * count**0.55
        self._near: dict[str, Choice] = {}
        self._slips: dict[str, Choice] = {}

    def reading(self, word: str) -> tuple[str, ...]:
        """Toneless syllables; "" for a character without any."""
        if word in self._word_readings:
            return tuple(self._word_readings[word].split())
        return tuple([self._toneless.get(char, "") for char in word])

    def likeness(self, first: str, second: str) -> float:
        """From 0 to 1, for words of equal length: that of their least alike syllables."""
        pairs = zip(self.reading(first), self.reading(second), strict=True)
        return min(near_syllables(a).get(b, 0.0) if a else 0.0 for a, b in pairs)

    def draw_char(self, word: str, position: int, random: Random) -> str:
        """A character that sounds like the one at `position`; it may be the same one."""
        char = word[position]
        syllable = self._toned.get(char, "")
        if word in self._word_readings and (here := self.reading(word)[position]) not in syllable:
            syllable = here
        if syllable not in self._near:
            self._near[syllable] = self._near_toned(syllable)
        return self._chars[self._near[syllable].draw(random)].draw(random)

    def _near_toned(self, syllable: str) -> Choice:
        tone = syllable[-1:]
        return Choice(
            {
                near + other: likeness * (2.5 if other == tone else 1) * total
                for near, likeness in near_syllables(toneless(syllable)).items()
                for other in "12345"
                if (total := self._chars[near + other].total)
            }
        )

    def slips(self, word: str) -> Choice:
        """What an input method offers for the pinyin of `word`, or for a near miss of it."""
        if (known := self._slips.get(word)) is not None:
            return known
        reading = self.reading(word)
        weights = {}
        for i, syllable in enumerate(reading):
            for near, likeness in near_syllables(syllable).items():
                if offered := self._typed_as.get((*reading[:i], near, *reading[i + 1 :])):
                    for other, weight in offered.items():
                        # A candidate that is half right is the one that slips past the eye.
                        half_right = other[0] == word[0] or other[-1] == word[-1]
                        weights[other] = weight * likeness * (8 if half_right else 1)
        weights.pop(word, None)
        if len(self._slips) > 200_000:
            self._slips.clear()
        self._slips[word] = Choice(weights)
        return self._slips[word]
