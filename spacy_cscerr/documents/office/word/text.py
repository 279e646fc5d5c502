"""The text of a Word document as Word shows it, with the tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ...places import Place
from ..archive import Element
from ..paragraphs import LINE_BREAK, OBJECT
from .package import WordPackage
from .styles import HIDDEN, Styles, child

_CHARACTERS = {
    "tab": "\t",
    "ptab": "\t",
    "br": LINE_BREAK,
    "cr": LINE_BREAK,
    "noBreakHyphen": "-",
    "sym": OBJECT,
    "object": OBJECT,
}
_NOTE_MARKS = ("footnoteReference", "endnoteReference")
_RUN_CONTENT = ("t", "fldChar", "instrText", "ruby", "txbxContent", *_NOTE_MARKS, *_CHARACTERS)
# Tracked removals, pinyin above characters, and properties.
_SKIPPED = {"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr"}
_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
# WPS and old versions of Word keep a character that has pinyin above it in an equation field.
_PINYIN_FIELD = re.compile(r"\s*EQ\b[^(]*\\o[^(]*\(\\s\\up[^(]*\([^)]*\)[,;]([^)]*)\)", re.I)
_SYMBOL_FIELD = re.compile(r"\s*(EQ|SYMBOL)\b", re.I)


class Piece(NamedTuple):
    """Some text, and the first and the last element that it stands in. Most have just one."""

    text: str
    first: Element
    last: Element


@dataclass(slots=True)
class Line:
    """A paragraph, or several whose marks are deleted or hidden.

    Attributes:
        place: None in the body.
        reference: For a note, its mark in the body.
    """

    is_in_cell: bool
    pieces: list[Piece] = field(default_factory=list)
    text_boxes: list[Element] = field(default_factory=list)
    place: Place | None = None
    reference: Element | None = None

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


@dataclass(slots=True)
class _Field:
    begin: Element
    instruction: list[str] = field(default_factory=list)


class LineReader:
    def __init__(self, package: WordPackage) -> None:
        self._w, self._styles = package.w, Styles(package)
        self.note_marks: list[Element] = []  # those that have been passed, and are shown
        # The open fields, innermost last. None for one whose result is being read.
        self._fields: list[_Field | None] = []
        self._n_instructions = 0

    def story(self, parent: Element, table: frozenset[str] = frozenset()) -> Iterator[Line]:
        """The lines of the body, a note or a cell. `table` has its table style's effects."""
        w, is_in_cell = self._w, parent.tag == self._w + "tc"
        line = Line(is_in_cell)
        for name, block in self._find(parent, ("p", "tbl")):
            if name == "p":
                if self._add_paragraph(block, table, line):
                    yield from self._with_text_boxes(line)
                    line = Line(is_in_cell)
                continue
            effects = self._styles.of_table(child(block, w + "tblPr"))
            for cell in self._cells(block):
                if line.pieces or line.text_boxes:
                    yield from self._with_text_boxes(line)
                    line = Line(is_in_cell)
                yield from self.story(cell, effects)
        if line.pieces or line.text_boxes:
            yield from self._with_text_boxes(line)

    def _with_text_boxes(self, line: Line) -> Iterator[Line]:
        yield line
        for box in line.text_boxes:
            yield from self.story(box)

    def _cells(self, table: Element) -> Iterator[Element]:
        w = self._w
        for _, row in self._find(table, ("tr",)):
            if child(child(row, w + "trPr"), w + "del") is None:
                for _, cell in self._find(row, ("tc",)):
                    if child(child(cell, w + "tcPr"), w + "cellDel") is None:
                        yield cell

    def _add_paragraph(self, paragraph: Element, table: frozenset[str], line: Line) -> bool:
        """Returns whether the paragraph ends the line."""
        w, properties = self._w, child(paragraph, self._w + "pPr")
        around = table ^ self._styles.of_paragraph(properties)
        # A field that is never closed must not swallow the rest of the document.
        self._fields, self._n_instructions = [], 0
        self._add_runs(paragraph, around, line)
        mark = child(properties, w + "rPr")
        is_removed = child(mark, w + "del", w + "moveFrom") is not None
        return not is_removed and HIDDEN not in self._styles.of_run(mark, around)

    def _add_runs(self, parent: Element, around: frozenset[str], line: Line) -> None:
        for name, run in self._find(parent, ("r", "oMath", "oMathPara")):
            if name != "r":
                line.pieces.append(Piece(OBJECT, run, run))
                continue
            effects = self._styles.of_run(child(run, self._w + "rPr"), around)
            for name, element in self._find(run, _RUN_CONTENT):
                piece = None
                if name == "fldChar":
                    piece = self._pass_field_mark(element)
                elif self._n_instructions:
                    if open_field := self._fields[-1]:
                        open_field.instruction.append(element.text or "")
                elif name == "txbxContent" and HIDDEN not in effects:
                    line.text_boxes.append(element)
                elif name in _NOTE_MARKS and not effects:
                    self.note_marks.append(element)
                elif name == "ruby" and not effects:
                    self._add_runs(element, around, line)
                elif name == "t" and element.text:
                    piece = Piece(re.sub("[\r\n]", " ", element.text), element, element)
                elif name in _CHARACTERS:
                    piece = Piece(_CHARACTERS[name], element, element)
                if piece and not effects and not self._n_instructions:
                    line.pieces.append(piece)

    def _pass_field_mark(self, mark: Element) -> Piece | None:
        """Returns what a field without a result shows, at its end."""
        kind = mark.get(self._w + "fldCharType")
        if kind == "begin":
            self._fields.append(_Field(mark))
            self._n_instructions += 1
            return None
        ended = self._fields.pop() if self._fields else None
        self._n_instructions -= ended is not None
        if kind == "separate":
            self._fields.append(None)
        elif ended and _SYMBOL_FIELD.match(instruction := "".join(ended.instruction)):
            annotated = _PINYIN_FIELD.match(instruction)
            return Piece(annotated and "".join(annotated[1].split()) or OBJECT, ended.begin, mark)
        return None

    def _find(self, parent: Element, names: tuple[str, ...]) -> Iterator[tuple[str, Element]]:
        """The outermost shown elements of these names, through any links or controls around."""
        for element in parent:
            tag = str(element.tag)
            name = tag.rpartition("}")[2]
            if name in names and (tag.startswith(self._w) or name.startswith("oMath")):
                yield name, element
            elif tag == _COMPATIBILITY + "AlternateContent":
                # The same thing for several versions of Word, not always as text in the first.
                with_text = (one for one in element if one.find(f".//{self._w}t") is not None)
                yield from self._find(next(with_text, ()), names)
            elif name not in _SKIPPED:
                yield from self._find(element, names)
