"""Search a folder for documents, both those that can be read and those that can't."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from .document import MEGABYTE
from .escapes import ESCAPED_CHINESE
from .file_types import COMPRESSED, NEEDS_CONVERTING, OTHER_MARKUP, SUFFIXES

COMMENTED_SUFFIX = ".commented.docx"
# Hidden files, Word's lock files, our own copies, and other people's code.
SKIPPED_NAMES = (".*", "~$*", f"*{COMMENTED_SUFFIX}", "node_modules", "site-packages")
_CHINESE = re.compile(f"{ESCAPED_CHINESE.pattern}|[\u4e00-\u9fff]{{3}}")


def walk(folder: Path, exclude: Collection[str]) -> Iterator[Path | OSError]:
    """Its documents, the links to folders that aren't followed, and what couldn't be listed."""

    def wanted(parent: str, names: list[str]) -> list[Path]:
        names = [name for name in names if not any(fnmatch(name, s) for s in SKIPPED_NAMES)]
        paths = (Path(parent, name) for name in sorted(names))
        return [path for path in paths if not is_excluded(path, exclude)]

    errors: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        yield from filter(_is_document, wanted(parent, names))
        inner, folders[:] = wanted(parent, folders), []
        for path in inner:
            # Pages and TextEdit may save a document as a folder.
            if os.path.islink(path) or path.suffix.lower() in (".pages", ".rtfd"):  # noqa: PTH114
                yield path
            else:
                folders.append(path.name)
    yield from errors


def is_excluded(path: Path, patterns: Collection[str]) -> bool:
    return any(path.match(pattern) for pattern in patterns if Path(pattern).parts)


def _is_document(path: Path) -> bool:
    suffix = path.suffix.lower()
    with suppress(OSError):  # such trouble is reported when the file is read
        if path.is_fifo():
            return False
        if suffix == ".json":  # more often settings than text
            with path.open(encoding="utf-8", errors="replace") as file:
                return bool(_CHINESE.search(file.read(MEGABYTE)))
    if suffix in COMPRESSED:
        suffix = Path(path.stem).suffix.lower()
    return suffix in (*SUFFIXES, *NEEDS_CONVERTING, *OTHER_MARKUP)
