"""A file with the changes that its reviewer accepted."""

from dataclasses import replace
from pathlib import PurePath

from lxml import etree

from ...documents.document import LINE_END, Section, line_starts
from ...documents.fixing import find_splices, fix_file
from ...documents.office.word.changes import Change, add_changes
from ...documents.office.word.copies import plain_document
from ...documents.office.word.package import WordPackage
from ...documents.office.word.reader import WordDocument
from ...documents.office.word.runs import AUTHOR
from ...documents.office.word.stories import read_lines
from ...documents.text import StringDocument
from ...errors import InputError
from ...project.excerpts import Excerpts
from ...text.edits import apply_edits, trim_edit
from ...text.script import script_leaning
from ...types import CUSTOM, TextError
from .uploads import Upload


def corrected(upload: Upload) -> tuple[bytes, str]:
    """Its bytes and its suffix. The sections' errors are the accepted changes."""
    original, suffix = upload.original, PurePath(upload.name).suffix
    for section in upload.parts:
        section.errors = _as_edits(section)
    if isinstance(original, WordDocument):
        return _corrected_word(original.data, upload.parts[0]), suffix
    if original.reading:
        return _corrected_in_place(upload), suffix
    text = apply_edits(upload.text, upload.parts[0].errors)
    if isinstance(original, StringDocument):
        return text.encode(), suffix
    # PDF and OpenDocument can't be written, so their text becomes a Word file.
    return plain_document(LINE_END.split(text), is_traditional=script_leaning(text) > 0), ".docx"


def _as_edits(section: Section) -> list[TextError]:
    """Those that touch become one, since `--fix` would take them for rivals."""
    edits: list[TextError] = []
    for error in section.errors:
        old = section.text[error.start_char : error.end_char]
        start, end, new = trim_edit(error.start_char, old, error.suggestions[0])
        if edits and start < edits[-1].end_char:
            raise InputError("Two accepted changes overlap; take one back.")
        if edits and start == edits[-1].end_char:
            edits[-1] = replace(
                edits[-1], end_char=end, suggestions=[edits[-1].suggestions[0] + new]
            )
        elif new or start < end:
            edits.append(TextError(start, end, CUSTOM, 1.0, [new], confident=True))
    return [*map(Excerpts(section).with_bare_marks, edits)]


def _corrected_in_place(upload: Upload) -> bytes:
    document, reading = upload.original, upload.original.reading
    assert reading is not None
    splices = [splice for section in upload.parts for splice in find_splices(section)]
    if len(splices) < sum(len(section.errors) for section in upload.parts):
        raise InputError(f"{reading.encoding} can't hold one of the changes; save it as UTF-8.")
    if splices:
        # What holds --fix back is that nobody has seen the text, or the changes.
        document.why_not_fixed, document.reading = "", reading._replace(is_sure=True)
        fix_file(document, splices)
    return document.path.read_bytes()


def _corrected_word(data: bytes, section: Section) -> bytes:
    """The changes are tracked and then accepted, which keeps the formatting around them."""
    starts, changes = line_starts(section.text), []
    for edit in section.errors:
        line, column = section.position(edit.start_char)
        end = edit.end_char - starts[line - 1]
        changes.append(Change(line - 1, column - 1, end, edit.suggestions[0]))
    package = WordPackage(data)
    add_changes(package, changes)
    for root in package.parsed_roots():
        for mark in list(root.iter(package.w + "ins", package.w + "del")):
            if mark.get(package.w + "author") == AUTHOR:
                if mark.tag == package.w + "del":
                    mark.clear()
                mark.tag = "accepted"
        etree.strip_tags(root, "accepted")
    data = package.save()
    text = "\n".join(line.text for line in read_lines(WordPackage(data)))
    if text != apply_edits(section.text, section.errors):
        raise InputError(
            "An accepted change lies in a formula, a field or moved text, which only Word can "
            "edit; take it back, or use the Word copy."
        )
    return data
