"""The training sets that come as SGML: SIGHAN's spelling, and CGED's and TOCFL's grammar."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..text.align import find_edits
from ..types import Passage, TextError
from .annotation import annotated, cged_error, check_range, distinct, typos
from .skipped import Skipped, SkippedRow, skipping
from .source import read_source
from .suggestions import recover_suggestions

LABELS = {"Missing": "M", "Redundant": "R", "Selection": "S", "Disorder": "W"}


@dataclass(frozen=True, slots=True)
class Element:
    """An SGML element. The files aren't well-formed, so an XML parser can't read them."""

    body: str
    line: int = 1
    attributes: str = ""

    @property
    def text(self) -> str:
        return self.body.strip()

    @property
    def offsets(self) -> tuple[str, str]:
        return self.attribute("start_off"), self.attribute("end_off")

    def attribute(self, name: str) -> str:
        match = re.search(rf'\b{name}="?([^"\s]*)', self.attributes)
        return match[1] if match else ""

    def find_all(self, *tags: str) -> Iterator[Element]:
        line, position = self.line, 0
        for match in re.finditer(rf"(?s)<({'|'.join(tags)})\b([^>]*)>(.*?)</\1>", self.body):
            line += self.body.count("\n", position, match.start())
            position = match.start()
            yield Element(match[3], line, match[2])

    def find(self, *tags: str) -> Element:
        """The first such child, or an empty element."""
        return next(self.find_all(*tags), Element("", self.line))


def read_elements(path: Path, tag: str) -> Iterator[Element]:
    return Element(read_source(path)).find_all(tag)


def read_sighan13(path: Path, skipped: Skipped) -> Iterator[Passage]:
    for doc in read_elements(path, "DOC"):
        text, errors = doc.find("P").text, []
        for mistake in doc.find_all("MISTAKE"):
            if (location := mistake.attribute("wrong_position")) != "0":
                wrong, right = mistake.find("WRONG").text, mistake.find("CORRECT").text
                with skipping(skipped, path, mistake.line):
                    errors += _locate(text, wrong, right, location)
        yield annotated(text, errors, doc.attribute("Nid"))


def read_sighan_training(path: Path, skipped: Skipped) -> Iterator[Passage]:
    """The essays of 2014 and 2015. A passage outlives an unusable entry of its own."""
    for essay in read_elements(path, "ESSAY"):
        passages = [(p.attribute("id"), p.text) for p in essay.find_all("PASSAGE")]
        texts = dict(passages)
        errors: dict[str, list[TextError]] = {id: [] for id in texts}
        for mistake in essay.find_all("MISTAKE"):
            id = mistake.attribute("id")
            wrong, right = mistake.find("WRONG").text, mistake.find("CORRECTION").text
            with skipping(skipped, path, mistake.line):
                if id not in texts:
                    raise ValueError(f"the essay has no passage {id}")
                errors[id] += _locate(texts[id], wrong, right, mistake.attribute("location"))
        for id, text in passages:
            yield annotated(text, errors[id] if text == texts[id] else [], id)


def _locate(text: str, wrong: str, right: str, location: str) -> list[TextError]:
    """The typos in the occurrence of `wrong` nearest to `location`, which is sometimes off."""
    if len(wrong) != len(right):
        raise ValueError(f"{wrong} and {right} differ in length")
    starts = [match.start() for match in re.finditer(f"(?={re.escape(wrong)})", text)]
    if not wrong or not starts:
        raise ValueError(f"{wrong!r} is not in the passage")
    position = int(location) - 1
    found = (typos(wrong, right, start) for start in starts)
    return min(found, key=lambda own: min((abs(e.start_char - position) for e in own), default=0))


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


def read_cged_training(path: Path, skipped: Skipped) -> Iterator[Passage]:
    """The training sets of 2016 and 2018, and that of 2015, which has other names for its parts."""
    for doc in read_elements(path, "DOC"):
        unit, correction = doc.find("TEXT", "SENTENCE"), doc.find("CORRECTION").text
        with skipping(skipped, path, doc.line):
            if not unit.text:
                raise ValueError("the text is empty")
            errors = distinct(map(_typed_span, doc.find_all("ERROR", "MISTAKE")))
            check_range(unit.text, errors)
            errors = recover_suggestions(unit.text, errors, correction)
            yield Passage(unit.text, errors, correction or None, unit.attribute("id"))


def _typed_span(error: Element) -> TextError:
    kind = error.attribute("type") or error.find("TYPE").text
    return cged_error(*error.offsets, LABELS.get(kind, kind))


def read_tocfl(path: Path, skipped: Skipped) -> Iterator[Passage]:
    """One passage for each paragraph. A paragraph outlives an unusable entry of its own."""
    for essay in read_elements(path, "ESSAY"):
        texts = {str(i): p.text for i, p in enumerate(essay.find_all("P"), 1)}
        errors: dict[str, list[TextError]] = {number: [] for number in texts}
        for mistake in essay.find_all("MISTAKE"):
            number, answer = mistake.attribute("paragraph"), mistake.find("CORRECTION").text
            with skipping(skipped, path, mistake.line):
                if number not in texts:
                    raise ValueError(f"the essay has no paragraph {number}")
                label = mistake.find("TYPE").text[:1]
                error = cged_error(*mistake.offsets, label, [] if answer == "null" else [answer])
                check_range(texts[number], [error])
                errors[number].append(error)
        name = f"{essay.find('CEFL').text}-{essay.attribute('id')}"
        for number, text in texts.items():
            yield annotated(text, errors[number], f"{name}-{number}")
