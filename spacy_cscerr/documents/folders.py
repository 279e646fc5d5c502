"""Search a folder for documents, both those that can be read and those that can't."""

import json
import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from .document import MEGABYTE
from .escapes import ESCAPED_CHINESE
from .file_types import COMPRESSED, NEEDS_CONVERTING, OTHER_MARKUP, PICTURES, SUFFIXES
from .gitignore import GitIgnore

COMMENTED_SUFFIX = ".commented.docx"
# Hidden files, Word's lock files, our own copies, and other people's code.
SKIPPED_NAMES = (".*", "~$*", f"*{COMMENTED_SUFFIX}", "node_modules", "site-packages")
_CHINESE = re.compile(f"{ESCAPED_CHINESE.pattern}|[\u4e00-\u9fff]{{3}}")
_NO_ESSAY = re.compile(r"licen[cs]e|copying|notice|authors|[a-z]+file$|logo|icon|banner", re.I)
_PAGES = (".md", ".markdown", ".mdx", ".html", ".htm", ".xhtml", ".rst", ".po", ".ipynb")
_DOCUMENT_MARKS = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")

IsLeftOut = Callable[[Path, bool], bool]  # takes a path, and whether it is a folder


def walk(folder: Path, is_left_out: IsLeftOut) -> Iterator[Path | OSError]:
    """Its documents, the links to folders that aren't followed, and what couldn't be listed."""

    ignored = GitIgnore(folder)

    def wanted(parent: str, names: list[str], *, are_folders: bool = False) -> list[Path]:
        names = [name for name in names if not any(fnmatch(name, s) for s in SKIPPED_NAMES)]
        paths = (Path(parent, name) for name in sorted(names))
        kept = (path for path in paths if not ignored.matches(path, is_folder=are_folders))
        return [path for path in kept if not is_left_out(path, are_folders)]

    errors: list[OSError] = []
    found: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        found += filter(_is_document, wanted(parent, names))
        inner, folders[:] = wanted(parent, folders, are_folders=True), []
        for path in inner:
            # Pages and TextEdit may save a document as a folder.
            if os.path.islink(path) or path.suffix.lower() in (".pages", ".rtfd"):  # noqa: PTH114
                found.append(path)
            else:
                folders.append(path.name)
    # Among essays a picture may be a scan of one. Among pages of markup it is an illustration.
    suffixes = [path.suffix.lower() for path in found]
    n_pages = sum(suffix in (*_PAGES, *OTHER_MARKUP) for suffix in suffixes)
    n_essays = sum(
        suffix in (".txt", ".docx", ".odt", ".pdf", *NEEDS_CONVERTING) for suffix in suffixes
    )
    has_scans = n_essays > n_pages or not n_pages
    yield from (path for path in found if has_scans or path.suffix.lower() not in PICTURES)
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
        if not re.fullmatch(r"\.[a-z0-9]*[a-z][a-z0-9]*", suffix):  # as in 3.张三 too
            return not _NO_ESSAY.match(path.name) and path.is_file() and _holds_prose(path)
    if suffix in PICTURES:
        return not _NO_ESSAY.match(path.name)
    if suffix in COMPRESSED:
        suffix = Path(path.stem).suffix.lower()
    return suffix in (*SUFFIXES, *NEEDS_CONVERTING, *OTHER_MARKUP)


def _holds_prose(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(4096)
    encoding = json.detect_encoding(head)
    if head.startswith(b"#!") or (b"\0" in head and encoding != "utf-16"):
        return head.startswith(_DOCUMENT_MARKS)
    text = head.decode(encoding, "replace")
    if "\ufffd" in text[:-1]:
        text = head.decode("gb18030", "replace")  # which gives Han for Big5 too
    return head.startswith(_DOCUMENT_MARKS) or bool(_CHINESE.search(text))
