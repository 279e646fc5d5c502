"""What Git's ignore files leave out of a folder."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

IGNORE_FILES = (".git/info/exclude", ".gitignore", ".ignore")  # a later one overrules


class GitIgnore:
    """The rules of a folder, of those in it, and of those above it in its repository.

    A folder that is named is wanted, so where the rules from above leave it out, they don't apply.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._real = folder, Path(os.path.realpath(folder))
        self._specs: dict[Path, GitIgnoreSpec | None] = {}
        self._top = next(filter(_is_repository, [self._real, *self._real.parents]), self._real)
        above = [self._real, *self._real.parents][: len(self._real.relative_to(self._top).parts)]
        if any(self._is_ignored(path, is_folder=True) for path in above):
            self._top = self._real

    def matches(self, path: Path, *, is_folder: bool) -> bool:
        return self._is_ignored(self._real / path.relative_to(self._folder), is_folder=is_folder)

    def _is_ignored(self, path: Path, *, is_folder: bool) -> bool:
        for parent in path.parents:
            if parent not in self._specs:
                self._specs[parent] = _read_rules(parent)
            if spec := self._specs[parent]:
                name = path.relative_to(parent).as_posix() + "/" * is_folder
                if (verdict := spec.check_file(name).include) is not None:
                    return verdict
            if parent == self._top or _is_repository(parent):
                break
        return False


def _is_repository(folder: Path) -> bool:
    return os.path.lexists(folder / ".git")


def _read_rules(folder: Path) -> GitIgnoreSpec | None:
    lines = []
    for path in (folder / name for name in IGNORE_FILES):
        with suppress(OSError):
            if path.is_file():
                lines += path.read_text("utf-8-sig", "surrogateescape").split("\n")
    if not lines:
        return None
    from pathspec import GitIgnoreSpec

    patterns: list[Any] = []
    for line in lines:
        with suppress(ValueError):  # Git passes over a bad pattern too
            patterns += GitIgnoreSpec.from_lines([line]).patterns
    return GitIgnoreSpec(patterns)
