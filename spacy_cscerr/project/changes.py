"""The lines that have changed since a revision, as Git sees them."""

import os
import re
import subprocess
from bisect import bisect_left
from pathlib import Path

from ..documents.document import Section
from ..errors import InputError
from ..text.ranges import Ranges
from ..types import TextError

_HUNK = re.compile(rb"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
# These overrule the user's own Git settings.
_DIFF = "diff", "--no-color", "--no-ext-diff", "--no-textconv", "--no-relative", "--find-renames"


class Changes:
    """From where the branch left `revision`, as in a pull request, up to the working tree."""

    def __init__(self, revision: str) -> None:
        self._revision = revision
        self._repositories: dict[Path, _Repository] = {}
        self._lines: dict[Path, Ranges | None] = {}

    def touch(self, path: Path) -> bool:
        repository, name = self._locate(path)
        return name in repository.old_names or name not in repository.tracked

    def errors_within(self, section: Section) -> list[TextError]:
        """All of a file that is new, or has no lines for Git, such as a Word file."""
        if not (section.errors and section.document.reading):
            return section.errors
        if (path := section.document.path) not in self._lines:
            repository, name = self._locate(path)
            self._lines[path] = repository.changed_lines(name)
        if (lines := self._lines[path]) is None:
            return section.errors
        if line := section.record_line:
            return section.errors if lines.overlap(line, line + 1) else []
        ends = [match.start() for match in re.finditer("\n", section.text)]

        def is_changed(error: TextError) -> bool:
            last = max(error.start_char, error.end_char - 1)
            return lines.overlap(
                bisect_left(ends, error.start_char) + 1, bisect_left(ends, last) + 2
            )

        return list(filter(is_changed, section.errors))

    def _locate(self, path: Path) -> tuple[_Repository, str]:
        real = Path(os.path.realpath(path))
        if not (root := next((f for f in real.parents if os.path.lexists(f / ".git")), None)):
            raise InputError(f"--changed-since needs a Git repository, and {path} is in none")
        if root not in self._repositories:
            self._repositories[root] = _Repository(root, self._revision)
        return self._repositories[root], real.relative_to(root).as_posix()


class _Repository:
    def __init__(self, root: Path, revision: str) -> None:
        self._root = root
        try:
            self._base = self._git("merge-base", "--end-of-options", revision, "HEAD").strip()
        except InputError as error:
            raise InputError(
                f"can't compare with {revision} in {root}: {error}. "
                "In CI, fetch the whole history (fetch-depth: 0)"
            ) from error
        self.tracked = set(self._names("ls-files", "-z"))
        self.old_names: dict[str, str] = {}  # of each file that has changed
        fields = iter(self._names(*_DIFF, "--name-status", "-z", self._base, "--"))
        for status in fields:
            old = next(fields)
            self.old_names[next(fields) if status[0] in "RC" else old] = old

    def changed_lines(self, name: str) -> Ranges | None:
        if name not in self.tracked:
            return None
        layout = "--unified=0", "--inter-hunk-context=0", "--ignore-cr-at-eol"
        patch = self._git(*_DIFF, *layout, self._base, "--", self.old_names.get(name, name), name)
        if re.search(rb"^Binary files ", patch, re.MULTILINE):
            return None
        hunks = ((int(first), int(n or 1)) for first, n in _HUNK.findall(patch))
        return Ranges((first, first + n) for first, n in hunks if n)

    def _names(self, *arguments: str | bytes) -> list[str]:
        return [os.fsdecode(name) for name in self._git(*arguments).split(b"\0") if name]

    def _git(self, *arguments: str | bytes) -> bytes:
        command = ["git", "--literal-pathspecs", *map(os.fsdecode, arguments)]
        # A hook's variables describe the repository from the hook's own folder.
        env = {k: v for k, v in os.environ.items() if k not in ("GIT_DIR", "GIT_DIFF_OPTS")}
        result = subprocess.run(command, cwd=self._root, env=env, capture_output=True)
        if result.returncode:
            said = result.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise InputError(said.removeprefix("fatal: ") or "they have no commit in common")
        return result.stdout
