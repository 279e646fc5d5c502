"""Check documents in order, filling each batch from as many of them as it takes."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import accumulate
from typing import Protocol

from ..documents.document import Document, Section
from ..documents.prose import Prose
from ..errors import InputError
from ..guards.languages import find_foreign
from ..guards.mentions import vet_mention
from ..rules.page import Page
from ..rules.pairs import MAX_SPAN, UNPAIRED, unpaired
from ..text.merging import without_repeats
from ..text.stretches import MAX_STRETCH
from ..types import RULE_LABELS, Errors, TextError
from .directives import unsilenced
from .finder import Finder

BATCH_CHARACTERS = 50_000
MIN_LENGTH = 10  # that anything counts as, which bounds a batch of empty or bad records
PIECE_BREAK = "\n\n"

FindErrors = Callable[[Iterator[list[str]]], Iterable[Errors]]


@dataclass(frozen=True)
class Problem:
    """Why a document, or one record of it, wasn't checked."""

    document: Document
    cause: InputError | OSError


@dataclass(frozen=True)
class _Part:
    """Neighbouring prose of a section, which the engine takes for one document.

    Attributes:
        before, after: The pieces of the parts on either side.
    """

    section: Section
    pieces: list[Prose]
    n_bytes: float
    before: list[Prose]
    after: list[Prose]

    @cached_property
    def text(self) -> str:
        return _joined(self.pieces)

    def without_cut_pairs(self, found: list[TextError]) -> list[TextError]:
        """A quotation may open in one part and close in the next."""
        if not (self.before or self.after) or all(error.rule != UNPAIRED for error in found):
            return found
        head = _joined(self.before)[-MAX_SPAN:] + PIECE_BREAK
        page = Page(head + self.text + PIECE_BREAK + _joined(self.after)[:MAX_SPAN])
        alone = {hit.start - len(head) for hit in unpaired(page)}
        return [error for error in found if error.rule != UNPAIRED or error.start_char in alone]


def _joined(pieces: list[Prose]) -> str:
    return PIECE_BREAK.join(piece.text for piece in pieces)


@dataclass(frozen=True)
class _Recalled:
    """A section whose errors are known from an earlier run."""

    section: Section


Outcome = Section | Problem | Document
_Step = _Part | _Recalled | Outcome


class Memory(Protocol):
    def recall(self, section: Section) -> bool:
        """Give it its errors, if they are known."""

    def keep(self, section: Section) -> None: ...


def check_documents(
    documents: Iterable[Document],
    find_errors: FindErrors,
    on_progress: Callable[[float], object] = lambda n_bytes: None,
) -> Iterator[Outcome]:
    """Each section with its errors, each problem, and each document once it is read to its end."""
    return check_sections(
        documents,
        lambda batches: find_errors([text for _, text in batch] for batch in batches),
        on_progress,
    )


def check_sections(
    documents: Iterable[Document],
    find_errors: Callable[[Iterator[list[tuple[Section, str]]]], Iterable[Errors]],
    on_progress: Callable[[float], object],
    memory: Memory | None = None,
) -> Iterator[Outcome]:
    """As `check_documents`, but `find_errors` learns which section each text is from."""
    waiting: deque[list[_Step]] = deque()

    def texts() -> Iterator[list[tuple[Section, str]]]:
        for batch in _groups(_steps(documents, memory), BATCH_CHARACTERS):
            waiting.append(batch)
            yield [(step.section, step.text) for step in batch if isinstance(step, _Part)]

    for results in find_errors(texts()):
        batch = waiting.popleft()
        parts = [step for step in batch if isinstance(step, _Part)]
        for part, found in zip(parts, results, strict=True):
            _record(part, found)
        _count_unchecked([part for part in parts if part.section.document.tells_unchecked])
        n_bytes = sum(part.n_bytes for part in parts)
        for step in batch:
            if isinstance(step, Section):
                step.errors = unsilenced(step)
                if memory:
                    memory.keep(step)
            if isinstance(step, _Recalled):
                n_bytes += step.section.n_bytes
                yield step.section
            elif not isinstance(step, _Part):
                yield step
        on_progress(n_bytes)


def check_strings(documents: Iterable[Document], finder: Finder) -> Iterator[list[TextError]]:
    """The errors of documents that are one section each. A problem is raised in its turn."""
    for outcome in check_documents(documents, partial(map, finder)):
        if isinstance(outcome, Problem):
            raise outcome.cause
        if isinstance(outcome, Section):
            yield outcome.errors


def _count_unchecked(parts: list[_Part]) -> None:
    foreign = find_foreign([part.text for part in parts]) if parts else []
    for part, own in zip(parts, foreign, strict=True):
        part.section.n_unchecked.update(sentence.language for sentence in own if sentence.is_sure)


def _record(part: _Part, found: list[TextError]) -> None:
    """Take the errors of the part's text back to its section."""
    section, located = part.section, []
    origins = [0, *accumulate(len(piece.text) + len(PIECE_BREAK) for piece in part.pieces)]
    for error in part.without_cut_pairs(found):
        i = bisect_right(origins, error.start_char) - 1
        start, end = error.start_char - origins[i], error.end_char - origins[i]
        if end <= len(part.pieces[i].text):
            located.append(
                part.pieces[i].locate(replace(error, start_char=start, end_char=end), section.text)
            )
    section.errors += without_repeats(
        filter(
            None,
            (e if e.label in RULE_LABELS else vet_mention(section.text, e) for e in located if e),
        )
    )


def _steps(documents: Iterable[Document], memory: Memory | None) -> Iterator[_Step]:
    for document in documents:
        try:
            for section in document.sections():
                if isinstance(section, InputError):
                    yield Problem(document, section)
                    continue
                if memory and memory.recall(section):
                    yield _Recalled(section)
                    continue
                pieces = [p for prose in section.prose for p in prose.pieces() if p.text.strip()]
                bytes_per_char = section.n_bytes / max(1, sum(map(_length, pieces)))
                groups = [[], *_groups(pieces, MAX_STRETCH), []]
                for before, group, after in zip(groups, groups[1:], groups[2:], strict=False):
                    n_bytes = bytes_per_char * sum(map(_length, group))
                    yield _Part(section, group, n_bytes, before, after)
                yield section
        except (InputError, OSError) as error:
            yield Problem(document, error)
        else:
            yield document


def _length(item: object) -> int:
    if isinstance(item, _Recalled):
        return len(item.section.text)  # which bounds the memory of a batch
    return max(
        MIN_LENGTH, len(item.text) + len(PIECE_BREAK) if isinstance(item, Prose | _Part) else 0
    )


def _groups[Item](items: Iterable[Item], limit: int) -> Iterator[list[Item]]:
    group, total = list[Item](), 0
    for item in items:
        if group and total + _length(item) > limit:
            yield group
            group, total = [], 0
        group.append(item)
        total += _length(item)
    if group:
        yield group
