"""The body of a Word document, and then its notes, headers and footers."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from ....errors import InputError
from ...places import Place, PlaceKind
from ..archive import Element
from .package import WordPackage
from .styles import OFF, child
from .text import Line, LineReader

_NOTES: tuple[PlaceKind, ...] = ("footnote", "endnote")
_PAGE_PARTS: tuple[PlaceKind, ...] = ("header", "footer")


def read_lines(package: WordPackage) -> Iterator[Line]:
    """In order, with the tables and text boxes of each."""
    reader = LineReader(package)
    yield from reader.story(package.document)
    for place, story, reference in [*_notes(package, reader.note_marks), *_page_parts(package)]:
        for line in reader.story(story):
            if line.text.strip():
                line.place, line.reference = place, reference
                yield line


def _notes(package: WordPackage, marks: list[Element]) -> Iterator[tuple[Place, Element, Element]]:
    """Those that the shown text refers to."""
    w, numbers = package.w, Counter[str]()
    for kind in _NOTES:
        own = [mark for mark in marks if mark.tag == f"{w}{kind}Reference"]
        with suppress(InputError):  # a damaged part is named as unread
            root = package.find(kind + "s") if own else None
            notes = {} if root is None else {note.get(w + "id"): note for note in root}
            for mark in own:
                if (note := notes.pop(mark.get(w + "id"), None)) is not None:
                    numbers[kind] += 1
                    yield Place(kind, numbers[kind]), note, mark


def _page_parts(package: WordPackage) -> Iterator[tuple[Place, Element, None]]:
    """Those that a section shows. Word keeps the first page's and even pages' when they are off."""
    w, relations = package.w, list(package.relations(package.main.part))
    parts = {r.element.get("Id"): r.part for r in relations if r.part in package}
    sections = [
        s for s in package.document.iter(w + "sectPr") if s.getparent().tag != w + "sectPrChange"
    ]
    shown_types = {"default"}
    if any(_is_on(section, w, "titlePg") for section in sections):
        shown_types.add("first")
    with suppress(InputError):
        if _is_on(package.find("settings"), w, "evenAndOddHeaders"):
            shown_types.add("even")
    for kind in _PAGE_PARTS:
        marks = (
            mark for section in sections for mark in section.iterchildren(f"{w}{kind}Reference")
        )
        shown = (mark for mark in marks if mark.get(w + "type", "default") in shown_types)
        ids = (value for mark in shown for key, value in mark.items() if key.endswith("}id"))
        for part in dict.fromkeys(parts[id] for id in ids if id in parts):
            with suppress(InputError):
                yield Place(kind), package.xml(part), None


def _is_on(parent: Element | None, w: str, setting: str) -> bool:
    element = child(parent, w + setting)
    return element is not None and element.get(w + "val") not in OFF
