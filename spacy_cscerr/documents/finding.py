"""From the paths that a user names to documents of the right format."""

import os
from collections.abc import Collection, Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path

from ..errors import InputError
from .document import STANDARD_INPUT, Document, Section
from .file_types import NEEDS_CONVERTING, SUFFIXES, FileType
from .json_lines import JsonLinesDocument
from .shared_task import SharedTaskDocument
from .subtitles import find_subtitle_prose
from .text import TextDocument

COMMENTED_SUFFIX = ".commented.docx"
# Hidden files, Word's lock files, our own copies, and other people's code.
SKIPPED_NAMES = (".*", "~$*", f"*{COMMENTED_SUFFIX}", "node_modules", "site-packages")


class Unusable(Document):
    """Stands for a path that gives no document, so that it is reported in its turn."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path)
        self._reason = reason

    def sections(self) -> Iterator[Section]:
        raise InputError(self._reason)


def find_documents(
    paths: Iterable[Path],
    *,
    file_type: FileType | None = None,
    encoding: str | None = None,
    field: str | None = None,
    exclude: Collection[str] = (),
    spared: Iterable[Path] = (),
) -> list[Document]:
    """Each file once, in the order given. The `spared` files are left out."""
    seen = {os.path.realpath(path) for path in spared}
    documents: list[Document] = []
    for path in paths:
        is_folder = path != STANDARD_INPUT and os.path.isdir(path)  # noqa: PTH112  (never raises)
        for found in _walk(path, exclude) if is_folder else [path]:
            if isinstance(found, Unusable):
                documents.append(found)
            elif (real := os.path.realpath(found)) not in seen and not _matches(found, exclude):
                seen.add(real)
                kind = file_type or SUFFIXES.get(found.suffix.lower())
                documents.append(_open(found, kind, encoding, field))
    return documents


def _walk(folder: Path, exclude: Collection[str]) -> list[Path | Unusable]:
    found: list[Path | Unusable] = []

    def note(error: OSError) -> None:
        found.append(Unusable(Path(error.filename), str(error.strerror)))

    def is_wanted(path: Path) -> bool:
        is_skipped = any(fnmatch(path.name, name) for name in SKIPPED_NAMES)
        return not is_skipped and not _matches(path, exclude)

    for parent, folders, names in os.walk(folder, onerror=note):
        folders[:] = sorted(name for name in folders if is_wanted(Path(parent, name)))
        for path in filter(is_wanted, (Path(parent, name) for name in sorted(names))):
            if path.suffix.lower() in SUFFIXES and not path.is_fifo():
                found.append(path)
    return found or [Unusable(folder, f"no file to check ({' '.join(SUFFIXES)})")]


def _matches(path: Path, patterns: Collection[str]) -> bool:
    return any(path.match(pattern) for pattern in patterns if Path(pattern).parts)


def _open(path: Path, kind: FileType | None, encoding: str | None, field: str | None) -> Document:
    # The two parsers are imported only for those who need them.
    match kind:
        case "markdown":
            from .markdown import find_markdown_prose

            return TextDocument(path, encoding, find_markdown_prose)
        case "docx":
            from .word import WordDocument

            return WordDocument(path)
        case "subtitles":
            return TextDocument(path, encoding, find_subtitle_prose)
        case "task":
            return SharedTaskDocument(path, encoding)
        case None if path.suffix.lower() in NEEDS_CONVERTING:
            return Unusable(path, f"can't read {path.suffix} files; save it as .docx or plain text")
    if kind == "jsonl" or (kind is None and field):
        return JsonLinesDocument(path, encoding, field or "text")
    return TextDocument(path, encoding)
