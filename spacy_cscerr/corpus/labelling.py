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
        elif _only_substitutes(passage.text, right):
            yield with_typos(passage)


def _only_substitutes(wrong: str, right: str) -> bool:
    if len(wrong) != len(right):
        return False
    edits = find_edits(wrong, right)
    olds = [wrong[edit.start_char : edit.end_char] for edit in edits]
    news = [edit.suggestions[0] for edit in edits]
    # Two words that trade places from afar are too far apart to be one W.
    reordered = any(len(old) > 1 and old in news for old in olds) and sorted(olds) == sorted(news)
    return not reordered and all(
        edit.label == SELECTION and len(old) == len(new)
        for edit, old, new in zip(edits, olds, news, strict=True)
    )


def for_grammar(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Every passage, with grammar errors; a typo is an S."""
    for passage in passages:
        errors = [replace(e, label=SELECTION) if e.label == SPELLING else e for e in passage.errors]
        errors = errors or find_edits(passage.text, passage.correction or passage.text)
        yield replace(passage, errors=sorted(errors))
