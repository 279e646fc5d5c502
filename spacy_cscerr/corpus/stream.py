"""The registered corpus readers: passages as spaCy examples, and an endless training mixture."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from spacy import registry
from spacy.language import Language
from spacy.training import Example

from ..errors import InputError
from ..tokens.annotate import set_errors
from ..types import SELECTION, SPELLING, TASKS, Gold, Passage, Task
from .jsonl import read_passages
from .mixture import Mixture

ROUND = 2000  # rows drawn at a time

Reader = Callable[[Language], Iterator[Example]]


def make_example(nlp: Language, passage: Passage | Gold, tasks: Iterable[Task]) -> Example:
    reference = nlp.make_doc(passage.text)
    typos = [error for error in passage.errors if error.label == SPELLING]
    as_cged = [replace(e, label=SELECTION) if e.label == SPELLING else e for e in passage.errors]
    for task in tasks:
        set_errors(reference, typos if task == "spelling" else as_cged, task)
    return Example(nlp.make_doc(passage.text), reference)


@registry.readers("spacy_cscerr.Passages.v1")
def build_passage_reader_v1(path: Path, task: Task | None = None, limit: int = 0) -> Reader:
    """The passages of a file or of a folder's files; with `limit`, that many of each at most.

    Without a `task`, those in the folder's spelling/ and grammar/, each for its own.
    """

    def read(nlp: Language) -> Iterator[Example]:
        for own in [task] if task else TASKS:
            place = Path(path) if task else Path(path, own)
            if not (files := [place] if place.is_file() else sorted(place.glob("*.jsonl"))):
                raise InputError(
                    f"{place} holds no passages; `spacy project run convert` writes them."
                )
            for file in files:
                for passage in list(read_passages(file))[: limit or None]:
                    yield make_example(nlp, passage, [own])

    return read


@registry.readers("spacy_cscerr.Mixture.v1")
def build_mixture_reader_v1(
    folder: Path,
    sources: dict[str, dict[str, Any]],
    task: Task | None = None,
    seed: int = 0,
    tables: str | None = None,
) -> Reader:
    """Endless examples from the sources in `folder`, for a task or both; set `max_epochs = -1`."""

    def read(nlp: Language) -> Iterator[Example]:
        mixture = Mixture(Path(folder), sources, seed, tables or "")
        for number in count():
            for row in mixture.draw(number, ROUND):
                if tasks := [task] if task else row.tasks:
                    yield make_example(nlp, row, tasks)

    return read
