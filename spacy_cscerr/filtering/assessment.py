"""Each text's errors, its corrected form and its error rate."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import repeat
from typing import Any, NamedTuple, cast

from ..documents.document import Section
from ..documents.text import FindProse, StringDocument, find_plain_prose
from ..proofreading.checking import FindErrors, Problem, check_documents
from ..proofreading.finder import Finder
from ..text.edits import apply_edits, choose_edits
from ..types import TextError

LOAD_PER_STEP = 1000  # characters of a record's other fields that count as one step of a batch


class Assessment(NamedTuple):
    """`corrected` has the confident suggestions applied. The rate has four significant digits."""

    errors: list[TextError]
    corrected: str
    errors_per_1000: float

    def to_dict(self) -> dict[str, Any]:
        """Its fields, fit for JSON."""
        return self._asdict() | {"errors": [error.to_dict() for error in self.errors]}


class Entry(StringDocument):
    """A text to assess. `load` is the size of whatever waits with it until then."""

    def __init__(self, text: str, find_prose: FindProse = find_plain_prose, load: int = 0) -> None:
        super().__init__(text, find_prose)
        self.text, self._load = text, load

    def sections(self) -> Iterator[Section]:
        yield from super().sections()
        # Batches are measured by their text, so short texts in huge records would fill the memory.
        yield from repeat(Section(self, "", [], 0), self._load // LOAD_PER_STEP)


def assess(texts: Iterable[str]) -> Iterator[Assessment]:
    """What `spacy-cscerr filter` adds to a record by default, for each text in order."""
    for _, result in assess_entries(map(Entry, texts), partial(map, Finder())):
        if isinstance(result, Exception):
            raise result
        yield result


def assess_entries[E: Entry](
    entries: Iterable[E], find_errors: FindErrors
) -> Iterator[tuple[E, Assessment | Exception]]:
    errors: list[TextError] = []
    for outcome in check_documents(entries, find_errors):
        if isinstance(outcome, Section):
            errors += outcome.errors
        elif isinstance(outcome, Problem):
            yield cast("E", outcome.document), outcome.cause
        else:
            entry = cast("E", outcome)
            rate = float(f"{1000 * len(errors) / max(1, len(entry.text)):.4g}")
            yield entry, Assessment(errors, apply_edits(entry.text, choose_edits(errors)), rate)
            errors = []
