"""Cut an annotated paragraph into sentences, and join them again."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ..text.layout import STOPS
from ..types import Passage, TextError
from .annotation import annotated

_SENTENCE_END = re.compile(f"[{STOPS}；]+[」』”’）)]*")


def split_sentences(paragraph: Passage) -> list[Passage]:
    """Never cuts inside an error. A gap between two sentences goes to the second."""
    text, errors = paragraph.text, paragraph.errors
    ends = (match.end() for match in _SENTENCE_END.finditer(text) if match.end() < len(text))
    cuts = [end for end in ends if not any(e.start_char < end < e.end_char for e in errors)]
    return [
        annotated(
            text[start:end],
            (_shift(error, -start) for error in errors if start <= error.start_char < end),
            f"{paragraph.id}-{number}",
        )
        for number, (start, end) in enumerate(pairwise([0, *cuts, len(text) + 1]), 1)
    ]


def join_passages(passages: Sequence[Passage]) -> Passage:
    text, errors = "", []
    for passage in passages:
        errors += [_shift(error, len(text)) for error in passage.errors]
        text += passage.text
    return annotated(text, errors, passages[0].id)


def _shift(error: TextError, by: int) -> TextError:
    return replace(error, start_char=error.start_char + by, end_char=error.end_char + by)
