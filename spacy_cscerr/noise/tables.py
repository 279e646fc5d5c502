"""The statistics that errors are drawn from, and their file format."""

import json
import lzma
import zipfile
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path

from ..errors import InputError
from ..text.once import once
from ..text.word_pairs import WordPairs
from .sounds import Sounds

FORMAT_VERSION = 1
BUNDLED_PATH = Path(__file__).with_name("error_tables.zip")

Weights = dict[str, float]


@dataclass(frozen=True, repr=False)
class ErrorTables:
    """What correct text looks like and which errors people make in it, in Simplified script.

    Where a table is keyed by word, the key "<tag>" stands for other words of that part of speech.

    Attributes:
        word_counts: How often each word occurs in the correct text.
        sequence_counts: The same for frequent pairs of one-character words.
        word_pairs: The words that follow each other in it.
        related_words: Words that share a character with a word and are used like it.
        syllable_chars: Toned syllable to the characters read that way, with counts.
        word_readings: The syllables of words that their characters' usual readings get wrong.
        similar_shapes: Character to its look-alikes, with weights.
        confusions: Right character or word to the typos that people wrote for it, with counts.
        typo_proneness: How often a character is mistyped, where 1 is the average.
        grammar_rates: Kind of learner error to its rate at each word.
        grammar_choices: Kind of error to the wrong words written at each word, with counts.
        mixes: Style, then "spelling" or "grammar", to the share of each kind of error.
    """

    word_counts: dict[str, int]
    sequence_counts: dict[str, int]
    word_pairs: WordPairs
    related_words: dict[str, list[str]]
    syllable_chars: dict[str, dict[str, int]]
    word_readings: dict[str, str]
    similar_shapes: dict[str, Weights]
    confusions: dict[str, Weights]
    typo_proneness: Weights
    grammar_rates: dict[str, Weights]
    grammar_choices: dict[str, dict[str, Weights]]
    mixes: dict[str, dict[str, Weights]]

    @cached_property
    def sounds(self) -> Sounds:
        return Sounds(
            self.syllable_chars, self.word_readings, self.word_counts, self.sequence_counts
        )

    @cached_property
    def fillers(self) -> dict[str, dict[str, Weights]]:
        """The characters, by syllable, that make a word or a common pair of "我_", "_们" or "_"."""
        fillers: dict[str, dict[str, Weights]] = {}
        for word, count in (self.sequence_counts | self.word_counts).items():
            if len(word) <= 2 and all(reading := self.sounds.reading(word)):
                for i, syllable in enumerate(reading):
                    row = fillers.setdefault(f"{word[:i]}_{word[i + 1 :]}", {})
                    row.setdefault(syllable, {})[word[i]] = count**0.8
        return fillers

    @cached_property
    def n_words(self) -> int:
        return max(1, sum(self.word_counts.values()))

    def clash(self, first: str, second: str, expected: float) -> bool:
        """Whether two words never meet, though chance would join them `expected` times or more."""
        count = self.word_counts.get
        by_chance = count(first, 0) * count(second, 0) / self.n_words
        return by_chance >= expected and not self.word_pairs.seen(first, second)

    @staticmethod
    @once
    def bundled() -> ErrorTables:
        """The tables that ship with the package."""
        return ErrorTables.from_disk(BUNDLED_PATH)

    @classmethod
    def from_disk(cls, path: str | Path) -> ErrorTables:
        advice = "Build them with `spacy-cscerr error-tables`."
        try:
            with zipfile.ZipFile(path) as archive:
                version = int(archive.read("version"))
                if version == FORMAT_VERSION:
                    content = json.loads(lzma.decompress(archive.read("tables.json.xz")))
                    return cls(word_pairs=WordPairs(archive.read("word_pairs.bin")), **content)
        except OSError as error:
            raise InputError(f"Can't read the error tables {path}: {error.strerror}.") from error
        except (zipfile.BadZipFile, lzma.LZMAError, KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path} doesn't hold error tables. {advice}") from error
        raise InputError(
            f"The error tables {path} have format {version}, but this version reads format "
            f"{FORMAT_VERSION}. {advice}"
        )

    def to_disk(self, path: str | Path) -> None:
        content = {f.name: getattr(self, f.name) for f in fields(self) if f.name != "word_pairs"}
        encoded = json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()
        members = {
            "version": str(FORMAT_VERSION).encode(),
            "tables.json.xz": lzma.compress(encoded),
            "word_pairs.bin": self.word_pairs.bitmap,
        }
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in members.items():
                # A bare ZipInfo has a fixed date, so equal tables give equal files.
                archive.writestr(zipfile.ZipInfo(name), data)
