"""The registered corpus readers: passages as spaCy examples, and an endless training mixture."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from spacy import registry
from spacy.language import Language
from spacy.training import Example

from ..errors import InputError
from ..text.windows import MAX_WINDOW, split_windows
from ..tokens.annotate import set_errors
from ..types import SPELLING, Passage, Task
from .jsonl import read_passages
from .variation import as_typed, mend_some

logger = logging.getLogger("spacy")

ROUND = 2000  # rows drawn at a time

Reader = Callable[[Language], Iterator[Example]]


@dataclass
class Source:
    """One ingredient of a mixture.

    Attributes:
        files: Patterns of passage files (.jsonl) and correct text (.txt, a passage a line).
        share: Its part of the rows, relative to the other sources'.
        noise: If given, the passages' correct sides get fresh errors from an `ErrorGenerator`
            with these settings, in place of their own.
        varied: The part of its rows that are varied at each draw. With `noise`, a row is cut to
            one sentence and typed informally first; without, some of its errors are mended.
        as_written: With `noise`, the passages keep their own errors, unlabelled: for errors that
            the task should let pass, or that a teacher will label.
    """

    files: list[str]
    share: float
    noise: dict[str, Any] | None = None
    varied: float = 0.0
    as_written: bool = False


def make_example(nlp: Language, passage: Passage, task: Task) -> Example:
    reference = nlp.make_doc(passage.text)
    errors = [e for e in passage.errors if task == "grammar" or e.label == SPELLING]
    set_errors(reference, errors, task)
    return Example(nlp.make_doc(passage.text), reference)


@registry.readers("spacy_cscerr.Passages.v1")
def build_passage_reader_v1(path: Path, task: Task, limit: int = 0) -> Reader:
    """The passages of a file or of a folder's files; with `limit`, that many of each at most."""

    def read(nlp: Language) -> Iterator[Example]:
        for file in passage_files(Path(path)):
            for passage in list(read_passages(file))[: limit or None]:
                yield make_example(nlp, passage, task)

    return read


def read_sets(path: Path) -> dict[str, list[Passage]]:
    """The passages of a file or of a folder's files, by file name."""
    return {file.stem: list(read_passages(file)) for file in passage_files(path)}


def passage_files(path: Path) -> list[Path]:
    files = [path] if path.is_file() else sorted(path.glob("*.jsonl"))
    if not files:
        raise InputError(f"{path} holds no passages; `spacy project run convert` writes them.")
    return files


@registry.readers("spacy_cscerr.Mixture.v1")
def build_mixture_reader_v1(
    folder: Path, task: Task, sources: dict[str, dict[str, Any]], seed: int = 0
) -> Reader:
    """Endless examples drawn from the `Source`s in `folder`; train with `max_epochs = -1`."""

    def read(nlp: Language) -> Iterator[Example]:
        for passage in mix_passages(Path(folder), sources, seed):
            yield make_example(nlp, passage, task)

    return read


def mix_passages(folder: Path, sources: dict[str, dict[str, Any]], seed: int) -> Iterator[Passage]:
    random = Random(seed)
    streams, shares = [], []
    for name, settings in sources.items():
        source = Source(**settings)
        files = sorted({file for pattern in source.files for file in folder.glob(pattern)})
        rows = [row for file in files for row in _read_rows(file, source)]
        logger.info("Training source %s: %d rows, share %g", name, len(rows), source.share)
        if rows and source.share > 0:
            streams.append(_draw(rows, source, Random(random.getrandbits(32))))
            shares.append(source.share)
    if not streams:
        raise InputError(f"{folder} holds no training data; `spacy project run convert` writes it.")
    while True:
        yield from map(next, random.choices(streams, shares, k=ROUND))


def _read_rows(file: Path, source: Source) -> Iterable[Any]:
    """Passages; or, for a source with noise, texts."""
    if file.suffix == ".txt":
        lines = filter(None, file.read_text("utf-8").split("\n"))
        return map(Passage, lines) if source.noise is None else lines
    passages = read_passages(file)
    if source.noise is None:
        return [piece for passage in passages for piece in _cut(passage)]
    mended = not source.as_written
    return filter(None, (p.correction if mended and p.errors else p.text for p in passages))


def _draw(rows: list[Any], source: Source, random: Random) -> Iterator[Passage]:
    """Every row once, in a new order on each pass."""
    corrupt: Callable[[Sequence[Any]], list[Passage]] = list
    vary: Callable[[Any, Random], Any] = mend_some
    if source.noise is not None:
        corrupt, vary = _corrupter(source.noise, random.getrandbits(32)), as_typed
    while True:
        random.shuffle(rows)
        for start in range(0, len(rows), ROUND):
            drawn = [
                vary(row, random) if source.varied and random.random() < source.varied else row
                for row in rows[start : start + ROUND]
            ]
            for passage in corrupt(drawn):
                yield from _cut(passage)


def _corrupter(noise: dict[str, Any], seed: int) -> Callable[[Sequence[Any]], list[Passage]]:
    from ..noise import ErrorGenerator, ErrorTables

    settings = dict(noise)
    tables = settings.pop("tables", None)
    return ErrorGenerator(
        ErrorTables.from_disk(tables) if tables else None, seed=seed, **settings
    ).corrupt


def _cut(passage: Passage) -> Iterator[Passage]:
    """Window-sized pieces, so that a batch of rows of one length needs no padding."""
    if len(passage.text) <= MAX_WINDOW:
        yield passage
        return
    for window in split_windows(passage.text):
        errors = [
            replace(error, start_char=positions[0], end_char=positions[1])
            for error in passage.errors
            if (positions := window.positions(error.start_char, error.end_char))
        ]
        yield Passage(window.written, errors)
