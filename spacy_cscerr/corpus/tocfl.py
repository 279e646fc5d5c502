"""The TOCFL learner corpus: whole essays, annotated by paragraph."""

from collections.abc import Iterator
from pathlib import Path

from ..types import Passage, TextError
from .annotation import annotated, cged_error, check_range
from .skipped import Skipped, SkippedRow
from .source import read_elements


def read_tocfl(path: Path, skipped: Skipped) -> Iterator[Passage]:
    """One passage for each paragraph. A paragraph outlives an unusable entry of its own."""
    for essay in read_elements(path, "ESSAY"):
        texts = {str(i): p.text for i, p in enumerate(essay.find_all("P"), 1)}
        errors: dict[str, list[TextError]] = {number: [] for number in texts}
        for mistake in essay.find_all("MISTAKE"):
            number, answer = mistake.attribute("paragraph"), mistake.find("CORRECTION").text
            try:
                if number not in texts:
                    raise ValueError(f"the essay has no paragraph {number}")
                error = cged_error(
                    mistake.attribute("start_off"),
                    mistake.attribute("end_off"),
                    mistake.find("TYPE").text[:1],
                    [] if answer == "null" else [answer],
                )
                check_range(texts[number], [error])
            except ValueError as problem:
                skipped.append(SkippedRow(path, mistake.line, str(problem)))
            else:
                errors[number].append(error)
        name = f"{essay.find('CEFL').text}-{essay.attribute('id')}"
        for number, text in texts.items():
            yield annotated(text, errors[number], f"{name}-{number}")
