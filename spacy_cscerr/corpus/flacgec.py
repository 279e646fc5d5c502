"""FlaCGEC: one JSON object of sentences, with their edits."""

import json
from collections.abc import Iterator
from pathlib import Path

from ..text.align import find_edits
from ..types import Passage, TextError
from .annotation import annotated, cged_error
from .source import read_source


def read_flacgec(path: Path) -> Iterator[Passage]:
    """The annotated edits where they do give the target, and an alignment where they don't."""
    for key, row in json.loads(read_source(path)).items():
        id, source, target = f"{path.stem}-{key}", row["source"], row["target"]
        try:
            passage = annotated(source, map(_error, row["annotation"].split(";")), id)
        except ValueError:
            passage = Passage(source)
        if passage.correction != target:
            passage = Passage(source, find_edits(source, target), target, id)
        yield passage


def _error(edit: str) -> TextError:
    """From `11 12|||S-程度副词|||很`, whose offsets are zero-based and inclusive."""
    span, kind, answer = edit.split("|||")
    first, last = (str(int(offset) + 1) for offset in span.split())
    return cged_error(first, last, kind[:1], [answer])
