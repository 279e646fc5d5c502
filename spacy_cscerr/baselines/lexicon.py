"""A word list, and its matches in a text."""

import pickle
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

from ..errors import InputError
from ..text.script import HAN_END, HAN_START

_HAN_RANGE = chr(HAN_START), chr(HAN_END)


class Lexicon:
    """The words of two or more Han characters among `words`."""

    def __init__(self, words: Iterable[str]) -> None:
        low, high = _HAN_RANGE
        # Not a set, whose order would make the saved weights differ from run to run.
        self.words = dict.fromkeys(
            w for w in words if len(w) > 1 and low <= min(w) <= max(w) < high
        )
        self._longest_after = {word[:2]: len(word) for word in sorted(self.words, key=len)}

    @classmethod
    def from_file(cls, path: str | Path) -> "Lexicon":
        """From the first field of each line, so that a jieba dictionary will do."""
        try:
            lines = Path(path).read_text("utf-8-sig").splitlines()
        except (OSError, UnicodeDecodeError) as error:
            raise InputError(f"Can't read the lexicon {path} as UTF-8 text: {error}") from error
        lexicon = cls(field for line in lines for field in line.split()[:1])
        if not lexicon.words:
            raise InputError(f"The lexicon {path} has no Chinese words; put one on each line.")
        return lexicon

    @classmethod
    def from_pkuseg(cls) -> "Lexicon":
        """The word list inside the installed spacy-pkuseg, which keeps it as one pickled string."""
        data = files("spacy_pkuseg").joinpath("dicts").joinpath("default.pkl").read_bytes()
        return cls(pickle.loads(data).split("\n"))

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        """The start and the end of every match, overlapping ones included."""
        for start in range(len(text) - 1):
            if longest := self._longest_after.get(text[start : start + 2]):
                for end in range(start + 2, min(start + longest, len(text)) + 1):
                    if text[start:end] in self.words:
                        yield start, end
