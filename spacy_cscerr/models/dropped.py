"""Words that have lost an inner character, such as 图馆, found by their dictionary forms."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from ..noise.tables import ErrorTables
from ..text.once import once
from ..text.segments import REACH, cut, word_edges_around
from ..types import MISSING, Passage, TextError
from .batches import Batch
from .grammar_tags import Span

WORD_LENGTHS = (3, 4)
MIN_WORD_COUNT = 20


class Drop(NamedTuple):
    gap: Span
    char: str
    steps: range  # of what is left of the word
    gain: float  # in the log-probability of the words around it, with the character put back

    def covers(self, span: Span) -> bool:
        is_inside = self.steps.start <= span.start and span.end <= self.steps.stop
        return span.row == self.gap.row and is_inside


@once
def _remains() -> Any:
    """Maps what is left of a word to the commonest such word, and the position of its gap."""
    import ahocorasick

    tables, automaton = ErrorTables.bundled(), ahocorasick.Automaton()
    counts = tables.word_counts
    words = [w for w, count in counts.items() if count >= MIN_WORD_COUNT and len(w) in WORD_LENGTHS]
    for word in sorted(words, key=counts.__getitem__):
        for gap in range(1, len(word) - 1):
            rest = word[:gap] + word[gap + 1 :]
            if rest not in counts and rest not in tables.sequence_counts:
                automaton.add_word(rest, (word, gap))
    automaton.make_automaton()
    return automaton


def find_drops(batch: Batch) -> Iterator[Drop]:
    likelihood = ErrorTables.bundled().log_probability
    for row, window in enumerate(batch.windows):
        text = window.text
        for last, (word, gap) in _remains().iter(text):
            start, end = last + 2 - len(word), last + 1
            at = start + gap
            if at not in window.own or not {start, at, end} <= word_edges_around(text, start, end):
                continue
            before, after = text[max(0, start - REACH) : start], text[end : end + REACH]
            whole, written = (cut(before + form + after) for form in (word, text[start:end]))
            if (gain := likelihood(whole) - likelihood(written)) > 0:
                span = Span(0, row, at + 1, at + 1, MISSING)
                yield Drop(span, word[gap], range(start + 1, end + 1), gain)


def with_each_drop(texts: Iterable[str]) -> list[Passage]:
    """A copy of a correct text for each of its long words, in which that one is damaged."""
    copies = []
    for text in texts:
        words = cut(text)
        for word, start in zip(words, accumulate(map(len, words), initial=0), strict=False):
            if len(word) in WORD_LENGTHS:
                at = start + 1 + start % (len(word) - 2)
                gap = TextError(at, at, MISSING, suggestions=[text[at]])
                copies.append(Passage(text[:at] + text[at + 1 :], [gap]))
    return copies
