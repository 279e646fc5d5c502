"""Check a run's documents, each by its own settings, and through the cache."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ..cache.documents import MAX_CHARACTERS, DocumentCache
from ..cache.fingerprints import model_fingerprint
from ..cache.store import key_of
from ..cache.windows import StoredWindows
from ..documents.document import STANDARD_INPUT, Document, Section
from ..project.projects import Projects
from ..project.settings import Settings
from ..text.terms import Terms
from ..types import Errors
from .checking import Outcome, check_sections
from .finder import Finder
from .workers import in_processes


def finder_for(settings: Settings, **options: Any) -> Finder:
    return Finder(
        settings.model,
        settings.only,
        settings.thresholds or None,
        Terms(settings.ignore, settings.replacements),
        profile=settings.profile,
        disable=settings.disable,
        enable=settings.enable,
        definitions=list(settings.definitions),
        lang=settings.lang or "en",
        verifier=settings.verifier or None,
        **options,
    )


class Checker:
    """Refuses bad settings as it is made, before anything is read.

    Args:
        file_type: As the user gave it, if at all.
        settles: See `Finder`.
    """

    def __init__(
        self,
        documents: Sequence[Document],
        projects: Projects,
        cache: DocumentCache | None,
        *,
        file_type: str | None = None,
        jobs: int | None = None,
        settles: bool = False,
    ) -> None:
        self._documents, self._cache, self._jobs = documents, cache, jobs or 1
        numbers: dict[Settings, int] = {}
        self._numbers = {
            document: numbers.setdefault(projects.settings_for(document.path), len(numbers))
            for document in documents
        }
        options = {"n_threads": 1 if jobs else None, "settles": settles}
        self._finders = [finder_for(settings, **options) for settings in numbers]
        self._keys = [_key(settings, cache, file_type, settles) for settings in numbers if cache]

    def finder(self, document: Document) -> Finder:
        return self._finders[self._numbers[document]]

    def __call__(self, on_progress: Callable[[float], object]) -> Iterator[Outcome]:
        return check_sections(self._documents, self._find, on_progress, self)

    def recall(self, section: Section) -> bool:
        cache = self._cache_for(section)
        return bool(cache and cache.recall(section, self._keys[self._numbers[section.document]]))

    def keep(self, section: Section) -> None:
        if cache := self._cache_for(section):
            cache.keep(section, self._keys[self._numbers[section.document]])

    def _cache_for(self, section: Section) -> DocumentCache | None:
        is_corpus = section.record_line or len(section.text) > MAX_CHARACTERS
        return None if is_corpus or section.document.path == STANDARD_INPUT else self._cache

    def _find(self, batches: Iterator[list[tuple[Section, str]]]) -> Iterable[Errors]:
        windows = StoredWindows(self._cache.store, self._cache.package) if self._cache else None
        caching = [replace(finder, windows=windows) for finder in self._finders]
        find = partial(_find_each, [*self._finders, *caching])
        tasks = ([(self._number(section), text) for section, text in own] for own in batches)
        return in_processes(find, tasks, self._jobs) if self._jobs > 1 else map(find, tasks)

    def _number(self, section: Section) -> int:
        return self._numbers[section.document] + len(self._finders) * bool(self._cache_for(section))


def _find_each(finders: list[Finder], tasks: list[tuple[int, str]]) -> Errors:
    """Each text by the finder with its number."""
    numbers = dict.fromkeys(number for number, _ in tasks)
    found = {n: iter(finders[n]([text for own, text in tasks if own == n])) for n in numbers}
    return [next(found[number]) for number, _ in tasks]


def _key(settings: Settings, cache: DocumentCache, *options: object) -> bytes:
    models = [model_fingerprint(name, cache.store) for name in (settings.model, settings.verifier)]
    return key_of(repr(replace(settings, fail_on=None, baseline=None, files=())), models, options)
