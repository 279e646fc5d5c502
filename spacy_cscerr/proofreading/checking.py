"""Check documents in order, filling each batch from as many of them as it takes."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ..documents.document import Document, Section
from ..documents.prose import Prose
from ..errors import InputError
from ..text.merging import without_repeats
from .finder import Errors

BATCH_CHARACTERS = 50_000
BATCH_STEPS = 5_000  # bounds a batch of empty or bad records

FindErrors = Callable[[Iterator[list[str]]], Iterable[Errors]]


@dataclass(frozen=True)
class Problem:
    """Why a document, or one record of it, wasn't checked."""

    document: Document
    cause: InputError | OSError


@dataclass(frozen=True)
class _Piece:
    section: Section
    prose: Prose
    n_bytes: float


Outcome = Section | Problem | Document


def check_documents(
    documents: Iterable[Document],
    find_errors: FindErrors,
    on_progress: Callable[[float], object] = lambda n_bytes: None,
) -> Iterator[Outcome]:
    """Each section with its errors, each problem, and each document once it is read to its end."""
    waiting: deque[list[_Piece | Outcome]] = deque()

    def texts() -> Iterator[list[str]]:
        for batch in _batches(_steps(documents)):
            waiting.append(batch)
            yield [step.prose.text for step in batch if isinstance(step, _Piece)]

    for results in map(iter, find_errors(texts())):
        batch = waiting.popleft()
        for step in batch:
            if isinstance(step, _Piece):
                located = (step.prose.locate(error, step.section.text) for error in next(results))
                step.section.errors += without_repeats(filter(None, located))
            else:
                yield step
        on_progress(sum(step.n_bytes for step in batch if isinstance(step, _Piece)))


def _steps(documents: Iterable[Document]) -> Iterator[_Piece | Outcome]:
    for document in documents:
        try:
            for section in document.sections():
                if isinstance(section, InputError):
                    yield Problem(document, section)
                    continue
                pieces = [p for prose in section.prose for p in prose.pieces() if p.text.strip()]
                length = sum(len(piece.text) for piece in pieces)
                for piece in pieces:
                    yield _Piece(section, piece, section.n_bytes * len(piece.text) / length)
                yield section
        except (InputError, OSError) as error:
            yield Problem(document, error)
        else:
            yield document


def _batches(steps: Iterable[_Piece | Outcome]) -> Iterator[list[_Piece | Outcome]]:
    batch, n_characters = [], 0
    for step in steps:
        batch.append(step)
        n_characters += len(step.prose.text) if isinstance(step, _Piece) else 0
        if n_characters >= BATCH_CHARACTERS or len(batch) >= BATCH_STEPS:
            yield batch
            batch, n_characters = [], 0
    yield batch
