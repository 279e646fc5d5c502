"""Published corpora of wrong and right sentences. Only FlaCGEC and M2 list their errors."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

from ..text.align import find_edits
from ..types import GRAMMAR_LABELS, MISSING, REDUNDANT, SELECTION, WORD_ORDER, Passage, TextError
from .annotation import annotated, cged_error
from .skipped import Skipped, SkippedRow, skipping
from .source import numbered_lines, read_source


def parse_lines(
    path: Path, lines: Iterable[tuple[int, str]], parse: Callable[[str], Passage], skipped: Skipped
) -> Iterator[Passage]:
    """`parse` each numbered line, skipping those for which it raises ValueError."""
    for number, line in lines:
        try:
            passage = parse(line)
        except json.JSONDecodeError as problem:
            skipped.append(SkippedRow(path, number, f"not a line of JSON: {problem.msg}"))
        except ValueError as problem:
            skipped.append(SkippedRow(path, number, str(problem)))
        else:
            yield replace(passage, id=passage.id or f"{path.stem}-{number}")


def pair_from_fields(fields: list[str]) -> Passage:
    if (n_tabs := len(fields) - 1) != 1:
        raise ValueError(f"{n_tabs} tabs; expected the wrong text, one tab and the right text")
    if not all(fields):
        raise ValueError("one of the two texts is empty")
    return Passage(fields[0], correction=fields[1])


def pair_from_json(row: Any) -> Passage:
    match row:
        case {"source": str(source), "target": str(target)} if source and target:
            return Passage(source, correction=target)
    raise ValueError('expected an object with the texts "source" and "target"')


def _read(path: Path, parse: Callable[[str], Passage], skipped: Skipped) -> Iterator[Passage]:
    return parse_lines(path, numbered_lines(read_source(path)), parse, skipped)


def read_json_pairs(path: Path, skipped: Skipped) -> Iterator[Passage]:
    return _read(path, lambda line: pair_from_json(json.loads(line)), skipped)


def read_tab_pairs(path: Path, skipped: Skipped) -> Iterator[Passage]:
    return _read(path, lambda line: pair_from_fields(line.split("\t")), skipped)


def read_ecspell(path: Path, skipped: Skipped) -> Iterator[Passage]:
    """Lines of `error count<TAB>source<TAB>target`."""

    def parse(line: str) -> Passage:
        pair = pair_from_fields(line.split("\t")[1:])
        if len(pair.text) != len(pair.correction or ""):
            raise ValueError("the two texts differ in length")
        return pair

    return _read(path, parse, skipped)


def read_yaclc(path: Path, skipped: Skipped) -> Iterator[Passage]:
    """Lines of `id<TAB>source<TAB>reference...`; the reference nearest to the source is kept."""

    def parse(line: str) -> Passage:
        match line.rstrip().split("\t"):
            case [_, source, *references] if references:
                nearest = min(references, key=lambda text: Levenshtein.distance(source, text))
                return pair_from_fields([source, nearest])
        raise ValueError("expected an id, a source and references, with tabs between them")

    return _read(path, parse, skipped)


def read_edited(path: Path) -> Iterator[Passage]:
    """A JSON list of published sentences, each its own correction."""
    for number, row in enumerate(json.loads(read_source(path))):
        yield Passage(row["original_text"], correction=row["original_text"], id=str(number))


def read_flacgec(path: Path) -> Iterator[Passage]:
    """The annotated edits where they do give the target, and an alignment where they don't."""
    for key, row in json.loads(read_source(path)).items():
        id, source, target = f"{path.stem}-{key}", row["source"], row["target"]
        try:
            passage = annotated(source, map(_flacgec_error, row["annotation"].split(";")), id)
        except ValueError:
            passage = Passage(source)
        if passage.correction != target:
            passage = Passage(source, find_edits(source, target), target, id)
        yield passage


def _flacgec_error(edit: str) -> TextError:
    """From `11 12|||S-程度副词|||很`, whose offsets are zero-based and inclusive."""
    span, kind, answer = edit.split("|||")
    first, last = (str(int(offset) + 1) for offset in span.split())
    return cged_error(first, last, kind[:1], [answer])


def read_m2(path: Path, skipped: Skipped) -> Iterator[Passage]:
    """NLPCC 2018: a sentence of words, then edits with word offsets. Annotator 0's are read."""
    sentences: list[tuple[int, list[str], list[TextError]]] = []
    for number, line in numbered_lines(read_source(path)):
        if line.startswith("S "):
            sentences.append((number, line[2:].split(" "), []))
        elif not line.startswith("A ") or not sentences:
            skipped.append(SkippedRow(path, number, "expected an S line, or an A line after one"))
        elif line.rstrip().endswith("|||0"):
            _, words, errors = sentences[-1]
            with skipping(skipped, path, number):
                errors.append(_m2_error(line[2:], words))
    for number, words, errors in sentences:
        yield annotated("".join(words), errors, f"{path.stem}-{number}")


def _m2_error(edit: str, words: list[str]) -> TextError:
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
