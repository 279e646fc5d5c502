"""The SIGHAN spelling bake-offs of 2013, 2014 and 2015."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..types import Passage, TextError
from .annotation import annotated, typos
from .inputs import read_inputs
from .results import read_sighan_results
from .skipped import Skipped, SkippedRow
from .source import read_elements


def read_sighan_test(inputs: Path, truth: Path, skipped: Skipped) -> Iterator[Passage]:
    return read_inputs(inputs, read_sighan_results(truth, skipped), skipped)


def read_sighan13_sample(path: Path, skipped: Skipped) -> Iterator[Passage]:
    for doc in read_elements(path, "DOC"):
        text, errors = doc.find("P").text, []
        for mistake in doc.find_all("MISTAKE"):
            if (location := mistake.attribute("wrong_position")) != "0":
                wrong, right = mistake.find("WRONG").text, mistake.find("CORRECT").text
                try:
                    errors += _locate(text, wrong, right, location)
                except ValueError as problem:
                    skipped.append(SkippedRow(path, mistake.line, str(problem)))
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
            try:
                if id not in texts:
                    raise ValueError(f"the essay has no passage {id}")
                errors[id] += _locate(texts[id], wrong, right, mistake.attribute("location"))
            except ValueError as problem:
                skipped.append(SkippedRow(path, mistake.line, str(problem)))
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
    candidates = (typos(wrong, right, start) for start in starts)
    return min(
        candidates, key=lambda found: min((abs(e.start_char - position) for e in found), default=0)
    )
