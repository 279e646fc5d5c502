"""The findings that a project has accepted: sorted JSON lines, with no line numbers or scores."""

import json
import os
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..documents.document import LINE_END, Section
from ..documents.saving import writing
from ..errors import InputError
from ..text.decode import read_text
from ..types import TextError
from .excerpts import Excerpt, Excerpts

DEFAULT_NAME = ".cscerr-baseline.jsonl"
FIELDS = "path", "rule", *Excerpt._fields


class Entry(NamedTuple):
    rule: str
    excerpt: Excerpt


class Baseline:
    """Its documents are named from its own folder, so it serves from any working folder."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._entries: dict[str, set[Entry]] = {}

    @classmethod
    def read(cls, path: Path) -> Baseline:
        baseline = cls(path)
        for number, line in enumerate(LINE_END.split(read_text(path).replace("\ufeff", "")), 1):
            if not line.strip():
                continue
            try:
                record = json.loads(line)
                name, rule, *excerpt = values = [record[key] for key in FIELDS]
                "".join(values)  # raises unless all are strings
            except (ValueError, LookupError, TypeError, RecursionError) as error:
                problem = f"expected a baseline's entry, with {', '.join(FIELDS)}, on one line"
                if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
                    problem = "a merge conflict; keep both sides, and remove its marks"
                raise InputError(f"{path}: line {number}: {problem}") from error
            baseline._entries.setdefault(_plain(name), set()).add(Entry(rule, Excerpt(*excerpt)))
        return baseline

    def __len__(self) -> int:
        return sum(map(len, self._entries.values()))

    def entries(self, document: Path) -> set[Entry]:
        return self._entries.get(self._name(document), set()) if self._entries else set()

    def new_errors(self, document: Path, section: Section) -> list[TextError]:
        if not (section.errors and (known := self.entries(document))):
            return section.errors
        found = zip(section.errors, entries_of(section), strict=True)
        return [error for error, entry in found if entry not in known]

    def save(self, changed: Iterable[tuple[Path, set[Entry]]], *, replaces: bool = False) -> int:
        """Add these documents' entries, or put them in place of theirs. Gives the new total.

        The file is read again, since an editor or another command may have added to it.
        """
        latest = Baseline.read(self.path) if self.path.exists() else Baseline(self.path)
        entries = latest._entries
        for document, own in changed:
            name = self._name(document)
            entries[name] = own if replaces else own | entries.get(name, set())
        records = (
            dict(zip(FIELDS, (name, entry.rule, *entry.excerpt), strict=True))
            for name in sorted(entries)
            if not replaces or self._has_file(name)
            for entry in sorted(entries[name])
        )
        lines = [json.dumps(record, ensure_ascii=False) + "\n" for record in records]
        with writing(self.path) as file:
            file.write("".join(lines).encode(errors="backslashreplace"))
        self._entries = entries
        return len(lines)

    def _has_file(self, name: str) -> bool:
        forms = name, unicodedata.normalize("NFD", name)
        return any(os.path.lexists(self.path.parent / form) for form in forms)

    def _name(self, document: Path) -> str:
        # Through links, as an editor and a shell may reach one folder by different names.
        folder, own = self.path.parent.resolve(), document.parent.resolve() / document.name
        is_near = own.drive == folder.drive
        return _plain((own.relative_to(folder, walk_up=True) if is_near else own).as_posix())


def entries_of(section: Section) -> list[Entry]:
    """One for each of its errors."""
    excerpts = Excerpts(section)
    return [Entry(error.rule, excerpts.of(error)) for error in section.errors]


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name)  # macOS may spell a name decomposed
