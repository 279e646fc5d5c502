"""One run of `spacy-cscerr filter`: every record is kept, dropped or counted as bad."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from tqdm import tqdm

from ..documents.document import STANDARD_INPUT
from ..documents.text import MAX_CHARACTERS, prose_finder
from ..errors import InputError
from ..messages import punctuated, translated
from ..proofreading.checking import FindErrors
from ..proofreading.tally import count
from ..reports.streams import say
from .assessment import assess_entries
from .lines import read_lines
from .records import Record

MAX_NAMED = 20  # bad records; the rest are only counted
PROGRESS_DELAY = 2  # seconds before the count appears


@dataclass(frozen=True)
class Settings:
    field: str = "text"
    text_type: str = "text"
    encoding: str | None = None
    into: str = "cscerr"
    min_rate: float = 0
    max_rate: float = math.inf


@dataclass
class Counts:
    n_kept: int = 0
    n_dropped: int = 0
    n_bad: int = 0
    n_renamed: int = 0  # records that already had the results' field
    n_damaged: int = 0  # files

    @property
    def exit_status(self) -> int:
        return 2 if self.n_damaged else 1 if self.n_bad else 0

    def __str__(self) -> str:
        records = count(self.n_kept + self.n_dropped + self.n_bad, "record")
        damaged = [f"{count(self.n_damaged, 'file')} not read to the end"] * bool(self.n_damaged)
        fates = f"{self.n_kept:,} kept, {self.n_dropped:,} dropped, {self.n_bad:,} bad"
        return punctuated(map(translated, [f"{records}: {fates}", *damaged]))


class Filter:
    """Writes each record to one of three streams. Trouble is a line on standard error."""

    def __init__(
        self, settings: Settings, kept: BinaryIO, dropped: BinaryIO | None, bad: BinaryIO | None
    ) -> None:
        self._settings, self._counts = settings, Counts()
        self._kept, self._dropped, self._bad = kept, dropped, bad
        self._bar = tqdm(
            unit=" " + translated("records"), delay=PROGRESS_DELAY, leave=False, disable=None
        )

    def run(self, paths: Iterable[Path], find_errors: FindErrors) -> Counts:
        settings, counts = self._settings, self._counts
        records = (record for path in paths for record in self._records(path))
        with self._bar:
            for record, result in assess_entries(records, find_errors):
                self._bar.update()
                if isinstance(result, Exception):
                    self._reject(record.origin, record.line, result)
                    continue
                is_kept = settings.min_rate <= result.errors_per_1000 <= settings.max_rate
                counts.n_kept += is_kept
                counts.n_dropped += not is_kept
                counts.n_renamed += record.key != settings.into
                if stream := self._kept if is_kept else self._dropped:
                    stream.write(record.with_results(result))
        return counts

    def _records(self, path: Path) -> Iterator[Record]:
        settings, find_prose = self._settings, prose_finder(self._settings.text_type)
        name, previous = "<stdin>" if path == STANDARD_INPUT else path, 0
        try:
            for number, text, is_piece in read_lines(path, settings.encoding):
                origin = f"{name}:{number}"
                if number == previous:
                    self._set_aside(text)
                elif is_piece:
                    self._reject(origin, text, f"longer than {MAX_CHARACTERS:,} characters")
                # Files that were joined have a byte order mark at each seam.
                elif (line := text.lstrip("\ufeff")).strip():
                    try:
                        yield Record(line, origin, settings.field, settings.into, find_prose)
                    except InputError as error:
                        self._reject(origin, text, error)
                previous = number
        except (InputError, FileNotFoundError, PermissionError) as error:
            self._counts.n_damaged += 1
            self._say(f"{name}: {getattr(error, 'strerror', None) or error}")

    def _reject(self, origin: str, line: str, cause: object) -> None:
        self._counts.n_bad += 1
        self._set_aside(line)
        if self._counts.n_bad <= MAX_NAMED:
            self._say(f"{origin}: {cause}")
        elif self._counts.n_bad == MAX_NAMED + 1:
            self._say("More bad records follow; --bad FILE collects them all.")

    def _set_aside(self, line: str) -> None:
        if self._bad:
            self._bad.write(line.encode(errors="surrogateescape"))

    def _say(self, message: str) -> None:
        self._bar.clear()
        say(message)
