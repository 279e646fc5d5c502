"""Add comments to a Word document, leaving its text and formatting as they are."""

import posixpath
import time
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import accumulate, count, pairwise

from lxml import etree

from .word_package import Element, WordPackage, relations_part
from .word_styles import child
from .word_text import Piece, read_lines

AUTHOR = "spacy-cscerr"
_KEEP_SPACES = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}
_RELATIONS = "http://schemas.openxmlformats.org/package/2006/relationships"
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
Comment = tuple[int, int, int, str]  # the line's index, a range in it, and what to say


def add_comments(data: bytes, comments: Iterable[Comment]) -> bytes:
    package = WordPackage(data)
    by_line = defaultdict(list)
    for index, start, end, text in comments:
        by_line[index].append((start, end, text))
    if lines := {i: line for i, line in enumerate(read_lines(package)) if i in by_line}:
        writer = _CommentWriter(package)
        for index, line in lines.items():
            writer.add(line.pieces, by_line[index])
        writer.mark_ranges()
    return package.save()


class _CommentWriter:
    def __init__(self, package: WordPackage) -> None:
        self._w = w = package.w
        self._comments = _comments_part(package)
        used = [*self._comments, *package.document.iter(w + "commentReference")]
        taken = {element.get(w + "id") for element in used}
        self._ids = (id for id in map(str, count()) if id not in taken)
        self._date = time.strftime("%Y-%m-%dT%H:%M:%SZ")  # Word takes it for local time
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
            id = next(self._ids)
            self._write_comment(id, text)
            first, final = pieces[bisect_right(ends, start)], pieces[bisect_left(ends, end)]
            self._before[first.first].append(self._new("commentRangeStart", id=id))
            self._after[final.last] += [
                self._new("commentRangeEnd", id=id),
                self._new("r", self._new("commentReference", id=id)),
            ]

    def _write_comment(self, id: str, text: str) -> None:
        label = self._new("r", self._new("annotationRef"))
        paragraph = self._new("p", label, self._new("r", self._new_text(text)))
        self._comments.append(
            self._new("comment", paragraph, id=id, author=AUTHOR, date=self._date, initials="")
        )

    def _cut(self, pieces: list[Piece], offsets: list[int]) -> Iterator[Piece]:
        """Make a text element start at each offset."""
        start = 0
        for piece in pieces:
            element, end = piece.first, start + len(piece.text)
            inside = offsets[bisect_right(offsets, start) : bisect_left(offsets, end)]
            if inside and element.tag == self._w + "t":
                text = element.text
                for a, b in pairwise([start, *inside, end]):
                    element.addprevious(part := self._new_text(text[a - start : b - start]))
                    yield Piece(part.text, part, part)
                element.getparent().remove(element)
            else:
                yield piece
            start = end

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
                run.addprevious(part := run.makeelement(run.tag, run.attrib))
                part.extend([] if properties is None else [deepcopy(properties)])
            part.append(content)
            for mark in self._after.get(content, []):
                run.addprevious(mark)
                part = None
        run.getparent().remove(run)

    def _new(self, name: str, *children: Element, **attributes: str) -> Element:
        named = {self._w + key: value for key, value in attributes.items()}
        element = self._comments.makeelement(self._w + name, named, {"w": self._w.strip("{}")})
        element.extend(children)
        return element

    def _new_text(self, text: str) -> Element:
        element = self._new("t")
        element.text = text
        element.attrib.update(_KEEP_SPACES)
        return element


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
