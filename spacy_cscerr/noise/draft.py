"""Collect edits to a batch of texts, and turn them into labelled passages."""

from bisect import bisect
from collections.abc import Sequence

from ..text.script import to_traditional
from ..types import REDUNDANT, SPELLING, WORD_ORDER, Passage, TextError
from .kind import Edit
from .words import Words


class Draft:
    """The edits accepted so far. None touches another, so each label has one reading."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.batch = Words(texts)
        self._texts = texts
        self._edits: list[list[Edit]] = [[] for _ in texts]
        self._taken = bytearray(len(self.batch.text))

    def add(self, edit: Edit) -> int:
        """Accept `edit` if there is room for it. Returns the number of error records it makes."""
        start, end, wrong, label = edit
        simplified = self.batch.text
        # An insertion claims the text that it repeats or leans on.
        claim_end = end + len(wrong) if start == end else end
        if self._taken.find(1, start - 1, claim_end + 1) >= 0:
            return 0
        if label == REDUNDANT and simplified.endswith(wrong, 0, start):
            return 0  # of two copies, only the first is ever the redundant one
        index = bisect(self.batch.text_starts, start) - 1
        shift = self.batch.text_starts[index]
        text = self._texts[index]
        written = (
            self._in_traditional(edit, text, shift) if self.batch.traditional[index] else wrong
        )
        if label == SPELLING:
            edits = [
                Edit(at - shift, at - shift + 1, char, label)
                for at, plain, char in zip(range(start, end), wrong, written, strict=True)
                if plain != simplified[at] and char != text[at - shift]
            ]
        elif written != text[start - shift : end - shift]:
            edits = [Edit(start - shift, end - shift, written, label)]
        else:
            edits = []
        if edits:
            self._edits[index] += edits
            claim_end = min(claim_end, shift + len(text))
            self._taken[start:claim_end] = b"\1" * (claim_end - start)
            self._taken[start] = 1
        return len(edits)

    def _in_traditional(self, edit: Edit, text: str, shift: int) -> str:
        start, end, wrong, label = edit
        simplified = self.batch.text
        # Text that is moved or repeated keeps the writer's own character forms.
        if label == WORD_ORDER:
            turn = (simplified[start:end] * 2).find(wrong)
            return text[start + turn - shift : end - shift] + text[start - shift :][:turn]
        if label == REDUNDANT and simplified.startswith(wrong, start):
            return text[start - shift : start - shift + len(wrong)]
        in_context = simplified[start - 2 : start] + wrong + simplified[end : end + 2]
        return to_traditional(in_context)[2 : 2 + len(wrong)]

    def passages(self) -> list[Passage]:
        return [_passage(*pair) for pair in zip(self._texts, self._edits, strict=True)]


def _passage(source: str, edits: list[Edit]) -> Passage:
    pieces, errors, position, growth = [], [], 0, 0
    for start, end, wrong, label in sorted(edits):
        pieces += [source[position:start], wrong]
        at = start + growth
        errors.append(TextError(at, at + len(wrong), label, suggestions=[source[start:end]]))
        growth += len(wrong) - (end - start)
        position = end
    return Passage("".join([*pieces, source[position:]]), errors, source)
