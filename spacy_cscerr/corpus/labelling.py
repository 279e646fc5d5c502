"""Give pairs and mixed annotations the errors of one task."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..text.align import find_edits
from ..types import SELECTION, SPELLING, Passage
from .annotation import typos


def with_typos(pair: Passage) -> Passage:
    """A pair from a corpus of substitutions alone, with each differing character as a typo."""
    return replace(pair, errors=typos(pair.text, pair.correction or pair.text))


def for_spelling(passages: Iterable[Passage]) -> Iterator[Passage]:
    """The passages that are correct or have only typos: equal length alone doesn't prove that."""
    for passage in passages:
        right = passage.correction or passage.text
        if passage.errors:
            if all(error.label == SPELLING for error in passage.errors):
                yield passage
        elif len(right) == len(passage.text) and all(
            edit.label == SELECTION and len(edit.suggestions[0]) == edit.end_char - edit.start_char
            for edit in find_edits(passage.text, right)
        ):
            yield with_typos(passage)


def for_grammar(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Every passage, with grammar errors; a typo is an S."""
    for passage in passages:
        errors = [replace(e, label=SELECTION) if e.label == SPELLING else e for e in passage.errors]
        errors = errors or find_edits(passage.text, passage.correction or passage.text)
        yield replace(passage, errors=sorted(errors))
