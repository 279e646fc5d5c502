"""What a run found, and what it didn't look at."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from ..documents.document import Section
from ..messages import filled, punctuated, translated

MAX_NAMES = 8
MAX_NAME_LENGTH = 40
NAMES_WIDTH = 100  # characters of names, after which the rest are only counted


@dataclass
class Tally:
    unread: list[str] = field(default_factory=list)
    n_files: int = 0
    n_errors: int = 0
    n_failing: int = 0  # of the errors, those that reach --fail-on
    n_known: int = 0  # findings that a baseline holds, which aren't among the errors
    n_fixed: int = 0
    n_problems: int = 0
    n_unchecked: Counter[str] = field(default_factory=Counter)
    _unread_parts: Counter[str] = field(default_factory=Counter)
    _partly_read: Counter[str] = field(default_factory=Counter)

    def add(self, section: Section) -> None:
        self.n_errors += len(section.errors)
        self.n_unchecked.update(section.n_unchecked)
        if section.unread:
            self._unread_parts.update(section.unread)
            self._partly_read[section.document.name] += 1

    @property
    def exit_status(self) -> int:
        """What wasn't read doesn't count, so that a folder with a PDF in it can pass."""
        return 2 if self.n_problems else 1 if self.n_failing else 0

    @property
    def unread_line(self) -> str:
        """Empty if all was read."""
        clauses = []
        if self.unread:
            clauses.append(_some(self.unread, show_suffixes=True))
        if self._partly_read:
            parts = ", ".join(map(translated, self._unread_parts))
            clauses.append(
                filled("{parts} in {names}", parts=parts, names=_some(self._partly_read))
            )
        return translated(f"Not read: {punctuated(clauses, end='')}") if clauses else ""

    def __str__(self) -> str:
        errors = count(self.n_errors, "error") if self.n_errors else "No errors"
        fixed = f", {self.n_fixed:,} fixed" if self.n_fixed else ""
        clauses = [f"{errors} in {count(self.n_files, 'file')}{fixed}"]
        if self.n_errors and not self.n_failing and not self.n_fixed:
            clauses.append("none fails the check")
        if self.n_known:
            clauses.append(f"{self.n_known:,} in the baseline")
        if self.unread:
            clauses.append(f"{len(self.unread):,} not read")
        if others := [
            translated(count(n, f"{name} sentence")) for name, n in self.n_unchecked.items() if n
        ]:
            clauses.append(f"{', '.join(others)} not checked")
        if self.n_problems:
            clauses.append(count(self.n_problems, "problem"))
        return punctuated(map(translated, clauses))


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def _some(names: Collection[str], *, show_suffixes: bool = False) -> str:
    """The first few, and the number of the rest."""
    shown = [
        name if len(name) <= MAX_NAME_LENGTH else f"...{name[3 - MAX_NAME_LENGTH :]}"
        for name in islice(names, MAX_NAMES)
    ]
    while len(", ".join(shown)) > NAMES_WIDTH:
        shown.pop()
    rest = list(names)[len(shown) :]
    listed = ", ".join(map(translated, shown) if show_suffixes else shown)
    if not rest:
        return listed
    suffixes = Counter(Path(name).suffix.lower() for name in rest).most_common(MAX_NAMES)
    kinds = f" ({' '.join(suffix for suffix, _ in suffixes)})" if show_suffixes else ""
    return filled("{names} and {n} more", names=listed, n=f"{len(rest):,}") + kinds
