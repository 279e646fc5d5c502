"""Add comments to a Word document, leaving its text and formatting as they are."""

import posixpath
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate, count
from typing import NamedTuple

from lxml import etree

from ..archive import Element
from .package import WordPackage, relations_part
from .runs import RunEditor
from .stories import read_lines
from .styles import child
from .text import Piece

_RELATIONS = "http://schemas.openxmlformats.org/package/2006/relationships"
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"


class Remark(NamedTuple):
    """The line's index, a range in it, and what to say."""

    line: int
    start: int
    end: int
    text: str


def add_comments(package: WordPackage, remarks: Iterable[Remark]) -> None:
    """Word allows none in a header or a footer, and LibreOffice none in a note.

    So those of a note go on its mark, and the others before the body's first paragraph.
    """
    by_line = defaultdict(list)
    for index, start, end, text in remarks:
        by_line[index].append((start, end, text))
    if lines := {i: line for i, line in enumerate(read_lines(package)) if i in by_line}:
        writer = _CommentWriter(package)
        for index, line in lines.items():
            if line.place is None and line.text:
                writer.add(line.pieces, by_line[index])
            else:
                for _, _, text in by_line[index]:
                    writer.add_elsewhere(line.reference, text)
        writer.mark_ranges()


class _CommentWriter(RunEditor):
    def __init__(self, package: WordPackage) -> None:
        super().__init__(package)
        w = package.w
        self._comments = _comments_part(package)
        used = [*self._comments, *package.document.iter(w + "commentReference")]
        taken = {element.get(w + "id") for element in used}
        self._ids = (id for id in map(str, count()) if id not in taken)
        self._opening: Element | None = None
        # The marks that go before and after each element.
        self._before: dict[Element, list[Element]] = defaultdict(list)
        self._after: dict[Element, list[Element]] = defaultdict(list)

    def add(self, pieces: list[Piece], comments: list[tuple[int, int, str]]) -> None:
        last = sum(len(piece.text) for piece in pieces) - 1
        # A missing word is marked on the character after it, or else on the last one.
        ranges = [(min(a, last), min(max(b, a + 1), last + 1)) for a, b, _ in comments]
        pieces = list(self._cut(pieces, sorted({offset for pair in ranges for offset in pair})))
        ends = list(accumulate(len(piece.text) for piece in pieces))
        for (start, end), (_, _, text) in zip(ranges, comments, strict=True):
            first, final = pieces[bisect_right(ends, start)], pieces[bisect_left(ends, end)]
            self._add_between(first.first, final.last, text)

    def add_elsewhere(self, mark: Element | None, text: str) -> None:
        if mark is None:
            if self._opening is None:
                self._opening = self._add_empty_text()
            mark = self._opening
        self._add_between(mark, mark, text)

    def _add_empty_text(self) -> Element:
        if (paragraph := next(self._document.iter(self._w + "p"), None)) is None:
            self._document.find(self._w + "body").insert(0, paragraph := self._new("p"))
        position = int(child(paragraph, self._w + "pPr") is not None)
        paragraph.insert(position, self._new("r", text := self._new_text("")))
        return text

    def _add_between(self, first: Element, last: Element, text: str) -> None:
        id, label = next(self._ids), self._new("r", self._new("annotationRef"))
        lines = text.split("\n")
        paragraphs = [self._new("p", self._new("r", self._new_text(line))) for line in lines]
        paragraphs[0].insert(0, label)
        comment = self._new("comment", *paragraphs, id=id, **self._signature, initials="")
        self._comments.append(comment)
        self._before[first].append(self._new("commentRangeStart", id=id))
        self._after[last] += [
            self._new("commentRangeEnd", id=id),
            self._new("r", self._new("commentReference", id=id)),
        ]

    def mark_ranges(self) -> None:
        """Put the marks in place. They can only stand between runs."""
        runs = set()
        for element in [*self._before | self._after]:
            if not element.tag.startswith(self._w):  # a formula, which is in no run
                for mark in self._before.pop(element, []):
                    element.addprevious(mark)
                for mark in reversed(self._after.pop(element, [])):
                    element.addnext(mark)
                continue
            content = element
            while (run := content.getparent()).tag != self._w + "r":
                content = run
            for marks in (self._before, self._after):
                if content is not element and element in marks:
                    marks[content] += marks.pop(element)
            runs.add(run)
        for run in runs:
            self._split_run(run)

    def _split_run(self, run: Element) -> None:
        properties, part = child(run, self._w + "rPr"), None
        for content in list(run):
            if content is properties:
                continue
            for mark in self._before.get(content, []):
                run.addprevious(mark)
            if part is None or content in self._before:
                run.addprevious(part := self._run_like(run))
            part.append(content)
            for mark in self._after.get(content, []):
                run.addprevious(mark)
                part = None
        run.getparent().remove(run)


def _comments_part(package: WordPackage) -> Element:
    """The root of the document's comments, which is made if it has none."""
    if (comments := package.find("comments")) is not None:
        return comments
    source, types = package.main.part, package.content_types
    names = (f"comments{n or ''}.xml" for n in count())
    parts = (posixpath.join(posixpath.dirname(source), name) for name in names)
    part = next(part for part in parts if part not in package)
    comments = etree.Element(package.w + "comments", nsmap={"w": package.w.strip("{}")})
    package.add(part, comments)

    if relations_part(source) not in package:
        empty = etree.Element(f"{{{_RELATIONS}}}Relationships", nsmap={None: _RELATIONS})
        package.add(relations_part(source), empty)
    listing = package.xml(relations_part(source))
    # What is left of comments that some program removed.
    stale = [r.element for r in package.relations(source) if r.kind == "comments"]
    stale += [entry for entry in types if entry.get("PartName", "").lower() == "/" + part]
    for element in stale:
        element.getparent().remove(element)
    taken = {relation.get("Id") for relation in listing}
    etree.SubElement(
        listing,
        f"{{{_RELATIONS}}}Relationship",
        Id=next(id for n in count(1) if (id := f"rId{n}") not in taken),
        Type=package.main.element.get("Type").removesuffix("officeDocument") + "comments",
        Target=posixpath.basename(part),
    )
    override = types.tag.removesuffix("Types") + "Override"
    etree.SubElement(types, override, PartName="/" + part, ContentType=_CONTENT_TYPE)
    return comments
