"""The stretches in which a long text is checked. Each is judged as a document of its own."""

import re
from bisect import bisect_right

from .layout import SENTENCE_END, paragraph_ends

MAX_STRETCH = 20_000  # characters, which bounds memory
_LAST_SENTENCE_END = re.compile(f".*{SENTENCE_END.pattern}", re.DOTALL)


def stretch_edges(text: str) -> list[int]:
    """From 0 to the text's end, between paragraphs or else between sentences."""
    ends, edges = paragraph_ends(text) if len(text) > MAX_STRETCH else [], [0]
    while (limit := edges[-1] + MAX_STRETCH) < len(text):
        if (i := bisect_right(ends, limit)) and ends[i - 1] > edges[-1]:
            limit = ends[i - 1]
        elif sentences := _LAST_SENTENCE_END.match(text, edges[-1], limit):
            limit = sentences.end()
        edges.append(limit)
    return [*edges, len(text)]
