"""Apply the confident corrections to a file's bytes, so that all other bytes stay as they are."""

import hashlib
import os
from typing import BinaryIO, NamedTuple

from ..errors import InputError
from ..text.edits import choose_edits
from ..types import TextError
from .document import MEGABYTE, Document, Section
from .saving import replacing


class Splice(NamedTuple):
    start: int
    end: int
    new: bytes


def stored_edits(section: Section) -> tuple[str, list[TextError]]:
    """The section as its file spells it, and the confident edits that the file can hold."""
    if not (edits := choose_edits(section.errors)):
        return "", []
    stored, edits = section.as_stored(edits)
    encoding = section.document.reading.encoding if section.document.reading else "utf_8"
    return stored, [edit for edit in edits if _survives(edit.suggestions[0], encoding)]


def _survives(text: str, encoding: str) -> bool:
    return text.encode(encoding, "replace").decode(encoding) == text


def find_splices(section: Section) -> list[Splice]:
    if section.document.reading is None:
        return []
    encoding = section.document.reading.encoding
    stored, edits = stored_edits(section)
    splices, position, end = [], 0, section.first_byte
    for edit in edits:
        # Lengths only: Big5 has two codes for some characters, so the bytes may not come back.
        start = end + len(stored[position : edit.start_char].encode(encoding))
        end = start + len(stored[edit.start_char : edit.end_char].encode(encoding))
        splices.append(Splice(start, end, edit.suggestions[0].encode(encoding)))
        position = edit.end_char
    return splices


def fixed_bytes(section: Section) -> tuple[bytes, bytes]:
    """The section's bytes before and after its fixes, with the file's byte order mark if first."""
    document, splices = section.document, find_splices(section)
    if not (splices and (reading := document.reading)):
        return b"", b""
    stored = section.as_stored(choose_edits(section.errors))[0]
    first = section.first_byte
    if 0 < first == reading.n_mark_bytes:
        stored, first = "\ufeff" + stored, 0
    old = stored.encode(reading.encoding)
    if document.size and not reading.encoding.startswith("utf"):  # see `find_splices`
        with document.path.open("rb") as file:
            file.seek(first)
            old = file.read(len(old))
    pieces, position = [], 0
    for start, end, new in splices:
        pieces += [old[position : start - first], new]
        position = end - first
    return old, b"".join([*pieces, old[position:]])


def require_fixable(document: Document) -> None:
    """Raise if it isn't safe to edit, whether by `--fix` or by a patch."""
    reading = document.reading
    assert reading is not None
    if document.why_not_fixed:
        raise InputError(document.why_not_fixed)
    if not reading.is_sure:
        raise InputError(f"its encoding may not be {reading.encoding}; name it with --encoding")
    if not reading.encoding.startswith(("utf_8", "utf_16", "utf_32", "gb", "big5", "cp950")):
        raise InputError(f"{reading.encoding} can't be edited in place; save it as UTF-8")


def fix_file(document: Document, splices: list[Splice]) -> None:
    """Rewrite the file, or raise and leave it alone."""
    require_fixable(document)
    path = document.path
    if not path.is_file():
        raise InputError("it is gone, or not a regular file")
    if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise InputError("it is read-only")
    with replacing(path) as draft, path.open("rb") as file:
        digest = hashlib.sha256()

        def copy(n_bytes: int, target: BinaryIO | None) -> None:
            while n_bytes and (data := file.read(min(n_bytes, MEGABYTE))):
                digest.update(data)
                n_bytes -= len(data)
                if target:
                    target.write(data)

        for start, end, new in splices:
            copy(max(0, start - file.tell()), draft)
            copy(end - start, None)
            draft.write(new)
        copy(document.size, draft)
        if digest.digest() != document.digest.digest():
            raise InputError("it changed while it was being checked")
