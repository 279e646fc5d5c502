"""From the paths that a user names to documents of the right format."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from ..errors import InputError
from .document import STANDARD_INPUT, Document, Section
from .file_types import NEEDS_CONVERTING, PICTURES, SUFFIXES, WORD_PROCESSORS, FileType
from .folders import IsLeftOut, is_excluded, walk
from .json_lines import JsonLinesDocument
from .shared_task import SharedTaskDocument
from .text import FindProse, NotebookDocument, TextDocument, prose_finder


class Unusable(Document):
    """Stands for a path that gives no document, so that it is reported in its turn."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path)
        self._reason = reason

    def sections(self) -> Iterator[Section]:
        raise InputError(self._reason)


class Found(NamedTuple):
    """The documents to check, and the names of others that a user might think were checked.

    `unsupported` has the paths of those among the others that aren't reports.
    """

    documents: list[Document]
    unread: list[str]
    unsupported: list[Path]


def find_documents(
    paths: Collection[Path],
    *,
    file_type: FileType | None = None,
    encoding: str | None = None,
    field: str | None = None,
    exclude: Collection[str] = (),
    spared: Iterable[Path] = (),
    is_report: Callable[[Path], bool | Literal["edited"]] = lambda path: False,
    is_left_out: IsLeftOut = lambda path, is_folder: False,
    prose_finder: Callable[[str], FindProse] = prose_finder,
) -> Found:
    """Each file once, in the order given. The `spared` files and reports are left out."""

    def is_skipped(path: Path, is_folder: bool) -> bool:
        is_file = path != STANDARD_INPUT
        return is_excluded(path, exclude) or (is_file and is_left_out(path, is_folder))

    found = Found([], [], [])
    entries = [entry for path in paths for entry in _entries(path, is_skipped)]
    direct = {entry.real for entry in entries if isinstance(entry, _Entry) and not entry.is_link}
    roots = set(map(_real, paths))
    seen = set(map(_real, spared))
    for entry in entries:
        if isinstance(entry, Unusable):
            found.documents.append(entry)
            continue
        path, real, is_named, is_link = entry
        is_detour = is_link and (
            not roots.isdisjoint([real, *real.parents]) if os.path.isdir(real) else real in direct  # noqa: PTH112
        )
        if real in seen or is_detour:
            continue
        seen.add(real)
        kind = file_type or SUFFIXES.get(path.suffix.lower())
        # A Word copy that is named is wanted: it holds the writer's text.
        may_be_report = not is_named or not (file_type or kind == "docx" or path == STANDARD_INPUT)
        if may_be_report and (verdict := is_report(path)):
            if is_named or verdict == "edited":
                found.unread.append(f"{path} (a report)")
        elif not is_named and not _is_readable(path):
            advice = " (save as docx)" if path.suffix.lower() in WORD_PROCESSORS else ""
            found.unread.append(f"{path}{advice}")
            found.unsupported.append(path)
        else:
            found.documents.append(document := _open(path, kind, encoding, field, prose_finder))
            document.is_named = is_named
            if is_link:
                document.why_not_fixed = f"it is a link to {real}; name that file to fix it"
            elif not (kind or field or path == STANDARD_INPUT):
                document.why_not_fixed = "its type is unknown, so it may hold code; give --type"
    return found


class _Entry(NamedTuple):
    path: Path
    real: Path
    is_named: bool
    is_link: bool = False  # reached through a link that the user didn't name


def _entries(path: Path, is_skipped: IsLeftOut) -> Iterator[_Entry | Unusable]:
    real = _real(path)
    if path == STANDARD_INPUT or not os.path.isdir(path):  # noqa: PTH112  (never raises)
        if not is_skipped(path, False):
            yield _Entry(path, real, is_named=True)
        return
    is_empty = True
    for inner in walk(path, is_skipped):
        if isinstance(inner, OSError):
            yield Unusable(Path(inner.filename), str(inner.strerror))
        else:
            target = _real(inner)
            yield _Entry(inner, target, False, is_link=target != real / inner.relative_to(path))
        is_empty = is_empty and isinstance(inner, Path) and not _is_readable(inner)
    if is_empty:
        yield Unusable(path, f"no file to check ({' '.join(SUFFIXES)})")


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `resolve`, it bears a loop of links


def _is_readable(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def _open(
    path: Path,
    kind: FileType | None,
    encoding: str | None,
    field: str | None,
    prose_finder: Callable[[str], FindProse],
) -> Document:
    match kind:
        case "markdown" | "mdx" | "html" | "rst" | "po" | "subtitles":
            return TextDocument(path, encoding, prose_finder(kind))
        case "notebook":
            return NotebookDocument(path, encoding)
        case "docx":
            from .office.word.reader import WordDocument

            return WordDocument(path)
        case "odt":
            from .office.odt import OdtDocument

            return OdtDocument(path)
        case "pdf":
            from .pdf.reader import PdfDocument

            return PdfDocument(path)
        case "task":
            return SharedTaskDocument(path, encoding)
        case None if path.suffix.lower() in NEEDS_CONVERTING:
            return Unusable(path, f"can't read {path.suffix} files; save it as .docx or plain text")
        case None if path.suffix.lower() in PICTURES:
            return Unusable(path, "a picture; run text recognition (OCR) on it first")
    if kind == "jsonl" or (kind is None and field):
        return JsonLinesDocument(path, encoding, field or "text")
    return TextDocument(path, encoding)
