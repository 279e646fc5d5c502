"""Add comments to a Word document, leaving its text and formatting as they are."""

import io
from collections import defaultdict
from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.text.run import Run

from .word import contents, open_word, paragraphs

AUTHOR = "spacy-cscerr"
Comment = tuple[int, int, int, str]  # the paragraph's index, a range in it, and what to say


def add_comments(data: bytes, comments: Iterable[Comment]) -> bytes:
    word = open_word(data)
    every_paragraph = paragraphs(word)
    by_paragraph = defaultdict(list)
    for index, start, end, text in comments:
        by_paragraph[index].append((start, end, text))
    for index, own in by_paragraph.items():
        paragraph = every_paragraph[index]
        for offset in {offset for start, end, _ in own for offset in (start, end)}:
            _split_at(paragraph, offset)
        runs = _run_of_each_character(paragraph)
        for start, end, text in own:
            # A missing word is marked on the character after it, or else on the last one.
            marked = [run for run in runs[start : max(end, start + 1)] if run is not None]
            marked = marked or [run for run in runs if run is not None][-1:]
            word.add_comment([Run(run, word) for run in marked], text, AUTHOR, initials="")
    output = io.BytesIO()
    word.save(output)
    return output.getvalue()


def _run_of_each_character(paragraph: Any) -> list[Any]:
    """None for a formula, which isn't in a run."""
    parents = [element.getparent() for element, text in contents(paragraph) for _ in text]
    return [parent if parent.tag == qn("w:r") else None for parent in parents]


def _split_at(paragraph: Any, offset: int) -> None:
    """Make a run start at `offset`: a comment can only cover whole runs."""
    for element, text in contents(paragraph):
        if offset < len(text):
            _split_run(element, offset)
            return
        offset -= len(text)


def _split_run(element: Any, offset: int) -> None:
    run = element.getparent()
    if offset:
        element.addnext(rest := OxmlElement("w:t"))
        element.text, rest.text = element.text[:offset], element.text[offset:]
        for part in (element, rest):
            part.set(qn("xml:space"), "preserve")
        element = rest
    before = element.getprevious()
    if run.tag == qn("w:r") and before is not None and before.tag != qn("w:rPr"):
        second = OxmlElement("w:r")
        second.attrib.update(run.attrib)
        second.extend([*map(deepcopy, run.findall(qn("w:rPr"))), element, *element.itersiblings()])
        run.addnext(second)
