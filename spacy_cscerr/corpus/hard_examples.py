"""Pick the correct sentences that a model has most to learn from: its own false alarms."""

from collections.abc import Iterator

from ..noise.typos import PARTICLES
from ..types import Passage, TextError
from .sentences import split_sentences

# Published text has errors too. Most alarms above this score are right.
REAL_ERROR_SCORE = 0.8


def false_alarms(checked: Passage) -> Iterator[str]:
    """The flagged sentences of a correct text, given with the errors that a model found in it."""
    real = [e.start_char for e in checked.errors if _is_likely_real(checked.text, e)]
    end = 0
    for sentence in split_sentences(checked):
        start, end = end, end + len(sentence.text)
        if sentence.errors and not any(start <= offset < end for offset in real):
            yield sentence.text


def _is_likely_real(text: str, error: TextError) -> bool:
    swap = {text[error.start_char : error.end_char], *error.suggestions[:1]}
    return error.score >= REAL_ERROR_SCORE or (len(swap) == 2 and swap <= PARTICLES)
