"""The CGED grammar shared tasks of 2014 to 2020."""

from collections.abc import Iterator
from pathlib import Path

from ..text.align import find_edits
from ..types import Passage, TextError
from .annotation import cged_error, check_range, distinct
from .inputs import read_inputs
from .results import read_cged_results
from .skipped import Skipped, SkippedRow
from .source import Element, read_elements
from .suggestions import recover_suggestions

LABELS = {"Missing": "M", "Redundant": "R", "Selection": "S", "Disorder": "W"}


def read_cged_test(
    inputs: Path, truth: Path, skipped: Skipped, *, official: bool = True, encoding: str = "utf-8"
) -> Iterator[Passage]:
    """`official` keeps spans as scoring needs them: an M may be wide, a span past the text."""
    errors = read_cged_results(truth, skipped, official=official, encoding=encoding)
    return read_inputs(inputs, errors, skipped, official=official, encoding=encoding)


def read_cged14(path: Path, skipped: Skipped) -> Iterator[Passage]:
    """This year gives a type but no offsets, so the spans come from the correction."""
    for essay in read_elements(path, "ESSAY"):
        texts = {s.attribute("id"): s.text for s in essay.find_all("SENTENCE")}
        for mistake in essay.find_all("MISTAKE"):
            id, correction = mistake.attribute("id"), mistake.find("CORRECTION").text
            if id not in texts or not correction:
                skipped.append(SkippedRow(path, mistake.line, f"{id} lacks a text or correction"))
                continue
            label = LABELS.get(mistake.find("TYPE").text, "")
            yield Passage(texts[id], _errors_of_type(texts[id], correction, label), correction, id)


def _errors_of_type(text: str, correction: str, label: str) -> list[TextError]:
    """The one error of the annotated type, if the correction can be read so; else all edits."""
    edits = find_edits(text, correction)
    if not edits or [edit.label for edit in edits] == [label]:
        return edits
    if label == "W" and sorted(text) == sorted(correction):
        start, end = edits[0].start_char, edits[-1].end_char
        return [TextError(start, end, label, suggestions=[correction[start:end]])]
    if label in ("M", "R") and len(edits) == 1:
        # Part of a word is missing or redundant, which `find_edits` calls S.
        edit = edits[0]
        old, new = text[edit.start_char : edit.end_char], edit.suggestions[0]
        whole, part = (new, old) if label == "M" else (old, new)
        for i in range(len(part) + 1):
            width, start = len(whole) - len(part), edit.start_char + i
            if width > 0 and whole[:i] + whole[i + width :] == part:
                end, answer = (start, whole[i : i + width]) if label == "M" else (start + width, "")
                return [TextError(start, end, label, suggestions=[answer])]
    return edits


def read_cged15(path: Path, skipped: Skipped) -> Iterator[Passage]:
    for doc in read_elements(path, "DOC"):
        sentence, mistake = doc.find("SENTENCE"), doc.find("MISTAKE")
        kind = mistake.find("TYPE").text
        span = (
            mistake.attribute("start_off"),
            mistake.attribute("end_off"),
            LABELS.get(kind, kind),
        )
        try:
            yield _passage(sentence, [span], mistake.find("CORRECTION").text)
        except ValueError as problem:
            skipped.append(SkippedRow(path, doc.line, str(problem)))


def read_cged_training(path: Path, skipped: Skipped) -> Iterator[Passage]:
    """The training sets of 2016 and 2018."""
    for doc in read_elements(path, "DOC"):
        spans = [
            (error.attribute("start_off"), error.attribute("end_off"), error.attribute("type"))
            for error in doc.find_all("ERROR")
        ]
        try:
            yield _passage(doc.find("TEXT"), spans, doc.find("CORRECTION").text)
        except ValueError as problem:
            skipped.append(SkippedRow(path, doc.line, str(problem)))


def _passage(unit: Element, spans: list[tuple[str, str, str]], correction: str) -> Passage:
    if not unit.text:
        raise ValueError("the text is empty")
    errors = distinct(cged_error(*span) for span in spans)
    check_range(unit.text, errors)
    errors = recover_suggestions(unit.text, errors, correction)
    return Passage(unit.text, errors, correction or None, unit.attribute("id"))
