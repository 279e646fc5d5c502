"""Labelled passages, seen from their correct side as the generator will see text."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ...text.edits import apply_edits
from ...text.script import script_leaning, to_simplified
from ...types import Passage
from ..kind import Edit
from ..words import Words, mask


class Aligned(NamedTuple):
    """A passage's correct words, and the edits that its writer made to them."""

    batch: Words
    edits: list[Edit]

    def word_at(self, offset: int) -> int:
        return bisect(self.batch.starts, offset) - 1

    def right(self, edit: Edit) -> str:
        return self.batch.text[edit.start_char : edit.end_char]


def align(passages: Iterable[Passage]) -> Iterator[Aligned]:
    """Skips repeats, and passages whose errors overlap or lack a suggestion."""
    seen = set()
    for passage in passages:
        errors = passage.errors
        overlap = any(a.end_char > b.start_char for a, b in pairwise(errors))
        if passage.text in seen or overlap or not all(error.suggestions for error in errors):
            continue
        seen.add(passage.text)
        batch = Words([apply_edits(passage.text, errors)])
        text = mask(passage.text)
        if script_leaning(text) > 0:
            text = to_simplified(text, True)
        edits, shift = [], batch.text_starts[0]
        for error in errors:
            start, wrong = error.start_char + shift, text[error.start_char : error.end_char]
            end = start + len(error.suggestions[0])
            shift += end - start - len(wrong)
            if wrong != batch.text[start:end] and error.end_char <= len(text):
                edits.append(Edit(start, end, wrong, error.label))
        yield Aligned(batch, edits)
