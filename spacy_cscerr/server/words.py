"""The ignore list that the page and LanguageTool's clients edit: a file with a word a line."""

from collections.abc import Iterable
from pathlib import Path

from platformdirs import user_config_path

from ..documents.saving import writing
from ..errors import InputError
from ..text.decode import read_text

MAX_WORD_LENGTH, MAX_WORDS = 100, 100_000


class WordList:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_config_path("spacy-cscerr", False) / "words.txt"
        self._version: object = None
        self._lines: list[str] = []
        self._words: tuple[str, ...] = ()

    def read(self) -> tuple[str, ...]:
        """The file is read again once it changes, so that it can be edited by other means too."""
        status = self.path.stat() if self.path.exists() else None
        version = status and (status.st_mtime_ns, status.st_size, status.st_ino)
        if version != self._version:
            self._lines = read_text(self.path).splitlines() if status else []
            stripped = filter(None, map(str.strip, self._lines))
            self._words = tuple(dict.fromkeys(word for word in stripped if word[0] != "#"))
            self._version = version
        return self._words

    def change(self, add: Iterable[str] = (), remove: Iterable[str] = ()) -> bool:
        """Whether it made a difference. The file's comments stay."""
        known, gone = set(self.read()), {word.strip() for word in remove}
        new = [word for word in dict.fromkeys(map(_as_word, add)) if word not in known]
        if not (gone := gone & known) and not new:
            return False
        if new and len(known) + len(new) > MAX_WORDS:
            raise InputError(f"The ignore list may have {MAX_WORDS:,} words at most.")
        lines = [line for line in self._lines if line.strip() not in gone] + new
        try:
            with writing(self.path) as file:
                file.write("".join(f"{line}\n" for line in lines).encode())
        except OSError as error:
            raise InputError(f"Can't write {self.path}: {error.strerror}") from error
        return True


def _as_word(text: str) -> str:
    word = text.strip()
    is_printable = word.replace("\u3000", " ").isprintable()
    if not (0 < len(word) <= MAX_WORD_LENGTH and is_printable) or word.startswith("#"):
        raise InputError(
            f"A word is one line of 1 to {MAX_WORD_LENGTH} characters, and doesn't start with #."
        )
    return word
