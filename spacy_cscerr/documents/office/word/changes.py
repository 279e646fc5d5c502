"""Write corrections into a Word document as tracked changes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate, count, groupby, takewhile
from typing import NamedTuple

from ..archive import Element
from .package import WordPackage
from .runs import RunEditor
from .stories import read_lines
from .text import Piece


class Change(NamedTuple):
    """The line's index, a range in it, and what takes its place."""

    line: int
    start: int
    end: int
    new: str


def add_changes(package: WordPackage, changes: Iterable[Change]) -> None:
    """They don't overlap. One that touches more than plain text, such as a formula, is left out."""
    lines = list(read_lines(package))
    writer = _ChangeWriter(package)
    for index, own in groupby(sorted(changes), lambda change: change.line):
        writer.add(lines[index].pieces, list(own))


class _ChangeWriter(RunEditor):
    def __init__(self, package: WordPackage) -> None:
        super().__init__(package)
        # Changes, comments and bookmarks share their numbers, across the parts.
        marked = (element for root in package.parsed_roots() for element in root.iter())
        taken = {element.get(self._w + "id") for element in marked}
        self._ids = (id for id in map(str, count(1)) if id not in taken)

    def add(self, pieces: list[Piece], changes: list[Change]) -> None:
        edges = {offset for change in changes for offset in (change.start, change.end)}
        pieces = list(self._cut(pieces, sorted(edges)))
        ends = list(accumulate(len(piece.text) for piece in pieces))
        for _, start, end, new in changes:
            if start < end:
                old = pieces[bisect_right(ends, start) : bisect_left(ends, end) + 1]
                if all(map(self._is_plain, old)):
                    self._replace([piece.first for piece in old], new)
            # A missing word is set like the text that follows it, which its comment is on.
            elif self._is_plain(beside := pieces[min(bisect_right(ends, start), len(ends) - 1)]):
                run = self._isolate(beside.first)
                self._insert(new, run, like=run, is_after=start == ends[-1])

    def _is_plain(self, piece: Piece) -> bool:
        """Word can't track a change inside text that is tracked as moved."""
        is_text = piece.first.tag == self._w + "t" and piece.first.getparent().tag == self._w + "r"
        return is_text and next(piece.first.iterancestors(self._w + "moveTo"), None) is None

    def _replace(self, texts: list[Element], new: str) -> None:
        runs, mark = list(map(self._isolate, texts)), None
        for text, run in zip(texts, runs, strict=True):
            text.tag = self._w + "delText"
            if mark is None or run.getprevious() is not mark:
                run.addprevious(mark := self._tracked("del"))
            mark.append(run)
        if new:
            self._insert(new, mark, like=runs[0], is_after=True)

    def _insert(self, text: str, beside: Element, *, like: Element, is_after: bool) -> None:
        run = self._run_like(like)
        for earlier in run.findall(f"{self._w}rPr/{self._w}rPrChange"):
            earlier.getparent().remove(earlier)
        run.append(self._new_text(text))
        mark = self._tracked("ins", run)
        (beside.addnext if is_after else beside.addprevious)(mark)
        if (outer := mark.getparent()).tag == self._w + "ins":  # someone else's; they don't nest
            if before := list(takewhile(lambda element: element is not mark, outer)):
                outer.addprevious(head := outer.makeelement(outer.tag, outer.attrib))
                head.set(self._w + "id", next(self._ids))
                head.extend(before)
            outer.addprevious(mark)
            if not len(outer):
                outer.getparent().remove(outer)

    def _isolate(self, text: Element) -> Element:
        """A run that holds only this text, in its place."""
        run = text.getparent()
        contents = (element for element in run if element.tag != self._w + "rPr")
        before = list(takewhile(lambda element: element is not text, contents))
        for group in filter(None, [before, [text]]):
            run.addprevious(part := self._run_like(run))
            part.extend(group)
        if all(element.tag == self._w + "rPr" for element in run):
            run.getparent().remove(run)
        return part

    def _tracked(self, name: str, *runs: Element) -> Element:
        return self._new(name, *runs, id=next(self._ids), **self._signature)
