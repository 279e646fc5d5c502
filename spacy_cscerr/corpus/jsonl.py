"""The project's own corpus format: one passage a line, as JSON."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..types import GRAMMAR_LABELS, SPELLING, TASKS, Passage, Task, TextError


def read_passages(path: str | Path) -> Iterator[Passage]:
    """The passages of a file that `write_passages` wrote."""
    with Path(path).open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                try:
                    yield passage_from_json(json.loads(line))
                except ValueError as error:
                    raise InputError(f"{path}:{number}: {error}") from error


def read_task_sets(
    folder: Path, tasks: Iterable[Task] = TASKS
) -> list[tuple[Task, str, list[Passage]]]:
    """The task, the name and the passages of each spelling/*.jsonl and grammar/*.jsonl."""
    files = [(task, file) for task in tasks for file in sorted(folder.glob(f"{task}/*.jsonl"))]
    return [(task, file.stem, list(read_passages(file))) for task, file in files]


def write_passages(path: str | Path, passages: Iterable[Passage]) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with Path(path).open("w", encoding="utf-8", newline="\n") as file:
        for passage in passages:
            errors = [[e.start_char, e.end_char, e.label, e.suggestions] for e in passage.errors]
            row = {
                "id": passage.id,
                "text": passage.text,
                "errors": errors,
                "correction": passage.correction,
            }
            file.write(json.dumps(row, ensure_ascii=False) + "\n")


def passage_from_json(row: Any) -> Passage:
    """Raises ValueError, saying why, unless `row` is a passage."""
    match row:
        case {"text": str(text), "errors": list(errors)}:
            correction = row.get("correction")
            if not isinstance(correction, str | None):
                raise ValueError('"correction" must be a string or null')
            found = sorted(map(_error_from_json, errors))
            return Passage(text, found, correction, str(row.get("id", "")))
    raise ValueError('expected an object with a string "text" and a list "errors"')


def _error_from_json(error: Any) -> TextError:
    match error:
        case [int(start), int(end), str(label), list(suggestions)] if (
            0 <= start <= end
            and (label == SPELLING or label in GRAMMAR_LABELS)
            and all(isinstance(suggestion, str) for suggestion in suggestions)
        ):
            return TextError(start, end, label, suggestions=suggestions)
    raise ValueError(
        f"{json.dumps(error, ensure_ascii=False)} is not [start, end, label, [suggestions]]"
        " with one of the labels spelling, M, R, S and W"
    )
