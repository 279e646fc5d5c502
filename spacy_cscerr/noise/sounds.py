"""Characters and words that sound alike."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from random import Random

from .choice import Choice, Choices

# Fuzzy pairs are the ones that input methods offer to merge; distant ones are misheard or misspelt.
FUZZY, DISTANT = 0.25, 0.05
_NEAR_INITIALS = {
    FUZZY: "z-zh c-ch s-sh n-l",
    DISTANT: "l-r f-h b-p d-t g-k j-q q-x j-x z-c zh-ch ch-sh j-zh q-ch x-sh j-z q-c x-s r-y",
}
_NEAR_FINALS = {
    FUZZY: "an-ang en-eng in-ing ian-iang uan-uang",
    DISTANT: "u-v u-ou ou-uo ao-ou ong-eng un-ong ie-ue ian-uan ian-in uan-un ai-ei ui-ei i-u "
    "i-ie e-uo e-i an-en a-an ai-an iao-iu ia-ian iao-ao ui-i o-u",
}
_SYLLABLE = re.compile("([zcs]h|[^aeiouv]?)(.*)")


def toneless(syllable: str) -> str:
    return syllable.rstrip("12345")


def _swaps(part: str, pairs: Mapping[float, str]) -> dict[str, float]:
    return {
        second if part == first else first: weight
        for weight, listed in pairs.items()
        for first, second in (pair.split("-") for pair in listed.split())
        if part in (first, second)
    }


@cache
def near_syllables(syllable: str) -> dict[str, float]:
    """A toneless syllable and those one initial or final away, with their likeness up to 1."""
    initial, final = _SYLLABLE.findall(syllable)[0]
    return {
        syllable: 1.0,
        **{other + final: weight for other, weight in _swaps(initial, _NEAR_INITIALS).items()},
        **{initial + other: weight for other, weight in _swaps(final, _NEAR_FINALS).items()},
    }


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
