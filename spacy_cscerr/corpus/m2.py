"""The M2 format of NLPCC 2018: a sentence of words, then edits with word offsets."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from ..types import GRAMMAR_LABELS, MISSING, REDUNDANT, SELECTION, WORD_ORDER, Passage, TextError
from .annotation import annotated
from .skipped import Skipped, SkippedRow
from .source import numbered_lines, read_source


def read_m2(path: Path, skipped: Skipped, annotator: str = "0") -> Iterator[Passage]:
    sentences: list[tuple[int, list[str], list[TextError]]] = []
    for number, line in numbered_lines(read_source(path)):
        if line.startswith("S "):
            sentences.append((number, line[2:].split(" "), []))
        elif not line.startswith("A ") or not sentences:
            skipped.append(SkippedRow(path, number, "expected an S line, or an A line after one"))
        elif line.rstrip().endswith(f"|||{annotator}"):
            _, words, errors = sentences[-1]
            try:
                errors.append(_error(line[2:], words))
            except ValueError as problem:
                skipped.append(SkippedRow(path, number, str(problem)))
    for number, words, errors in sentences:
        yield annotated("".join(words), errors, f"{path.stem}-{number}")


def _error(edit: str, words: list[str]) -> TextError:
    span, label, answer, *_ = edit.split("|||")
    first, last = map(int, span.split())
    if label not in GRAMMAR_LABELS or not 0 <= first <= last <= len(words):
        raise ValueError(f"{span} {label} is no edit of a sentence of {len(words)} words")
    offsets = [0, *accumulate(map(len, words))]
    answer = "" if answer == "-NONE-" else answer.replace(" ", "")
    # A few labels contradict their own edit.
    if first == last:
        label = MISSING
    elif not answer:
        label = REDUNDANT
    elif label != WORD_ORDER:
        label = SELECTION
    return TextError(offsets[first], offsets[last], label, suggestions=[answer])
