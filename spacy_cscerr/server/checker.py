"""Checks for many clients at once: short texts share batches, and long ones go apart."""

import asyncio
import os
from collections import defaultdict
from collections.abc import Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from threading import Lock

from ..detection.window_cache import Result, WindowCache
from ..documents.document import Document, Section
from ..documents.text import StringDocument, find_plain_prose
from ..proofreading.checking import Problem, check_documents
from ..proofreading.finder import Finder
from ..text.term_files import terms_of
from ..text.windows import MAX_WINDOW, Window
from ..types import THOROUGH, Component, Language, ProfileSetting
from .limits import MEDIUM, SHORT
from .preparation import Preparation
from .waiting import Waiting
from .words import WordList

N_FINDERS = 8
WARM_UP = "我己经在图书馆看了很多有意思书,覺的很高興。"  # loads what a first request would wait for


@dataclass(frozen=True)
class Options:
    """What one request asks for. None leaves the server's own, and the lists add to its own."""

    profile: ProfileSetting | None = None
    threshold: float | None = None
    thorough: bool | None = None
    only: Component | None = None
    lang: Language | None = None
    ignore: tuple[str, ...] = ()
    replacements: tuple[tuple[str, str], ...] = ()
    disable: tuple[str, ...] = ()
    enable: tuple[str, ...] = ()


class Abandoned(Exception):
    """Nobody waits for the result any more."""


@dataclass(eq=False)
class Job:
    documents: Sequence[Document]
    n_characters: int
    n_read: int = 0
    is_preparing: bool = False
    is_abandoned: bool = False
    future: Future[list[Section]] = field(default_factory=Future)

    @property
    def progress(self) -> float:
        return min(1, self.n_read / max(1, self.n_characters))


class _Watched(WindowCache):
    """The shared cache, which hears of every batch, and so can count progress and stop a job."""

    def __init__(self, shared: WindowCache, job: Job) -> None:
        self._shared, self._job = shared, job

    def recall(self, reader: Hashable, windows: Sequence[Window]) -> list[Result | None]:
        results = self._shared.recall(reader, windows)
        self._count([window for window, result in zip(windows, results, strict=True) if result])
        return results

    def keep(self, reader: Hashable, windows: Sequence[Window], results: Sequence[Result]) -> None:
        self._shared.keep(reader, windows, results)
        self._count(windows)

    def _count(self, windows: Sequence[Window]) -> None:
        self._job.n_read += sum(window.own.stop - window.own.start for window in windows)
        _go_on(self._job)


def _go_on(job: Job) -> None:
    if job.is_abandoned:
        raise Abandoned


class Checker:
    """`defaults` has the command line's options; `words` is the ignore list that lasts."""

    def __init__(self, defaults: Finder, words: WordList) -> None:
        self.defaults, self.words = defaults, words
        self._windows = WindowCache()
        self._finder = lru_cache(N_FINDERS)(self._new_finder)
        self._waiting: dict[Options, Waiting[Job]] = {}
        self._lock = Lock()
        self._preparation = Preparation(THOROUGH)
        self._short = ThreadPoolExecutor(min(4, os.process_cpu_count() or 1))
        self._medium, self._long = ThreadPoolExecutor(8), ThreadPoolExecutor(3)

    def load(self) -> None:
        job = Job([StringDocument(WARM_UP, find_plain_prose)], len(WARM_UP))
        self._run([job], self._with_words(Options()))
        job.future.result()

    def close(self) -> None:
        self._preparation.stop()
        for pool in self._short, self._medium, self._long:
            pool.shutdown(cancel_futures=True)

    async def check(self, job: Job, options: Options) -> list[Section]:
        """The sections of the job's documents, with their errors. Cancelling it stops the work."""
        options = self._with_words(options)
        if options.thorough and not self.defaults.verifier:  # else `load` has fetched it
            job.is_preparing = True
            await self._preparation.finished()
            job.is_preparing = False
        if self._verifier(options) or job.n_characters > MEDIUM:
            # Even a sentence takes long in the thorough mode, but it needn't wait for a book.
            pool = self._long if job.n_characters > SHORT else self._medium
            pool.submit(self._run, [job], options)
        elif job.n_characters > SHORT:
            self._medium.submit(self._run, [job], options)
        else:
            with self._lock:
                self._waiting.setdefault(options, Waiting()).add(job, job.n_characters)
            self._short.submit(self._run_waiting, options)
        try:
            return await asyncio.wrap_future(job.future)
        finally:
            job.is_abandoned = True

    def _with_words(self, options: Options) -> Options:
        return replace(options, ignore=(*self.words.read(), *options.ignore))

    def _verifier(self, options: Options) -> str | None:
        if options.thorough is None:
            return self.defaults.verifier
        return self.defaults.verifier or THOROUGH if options.thorough else None

    def _new_finder(self, options: Options) -> Finder:
        own = self.defaults
        finder = replace(
            own,
            profile=options.profile or own.profile,
            threshold=own.threshold if options.threshold is None else options.threshold,
            verifier=self._verifier(options),
            only=options.only or own.only,
            lang=options.lang or own.lang,
            terms=terms_of(
                own.terms.ignore + options.ignore,
                own.terms.replacements | dict(options.replacements),
            ),
            disable=(*(id for id in own.disable if id not in options.enable), *options.disable),
            enable=own.enable + options.enable,
            windows=self._windows,
        )
        if finder.model:
            finder.nlp  # noqa: B018  (loaded now, so that copies share it)
        return finder

    def _run_waiting(self, options: Options) -> None:
        """It is called once for each job, so all get their turn."""
        with self._lock:
            if not (waiting := self._waiting.get(options)):
                return
            jobs = waiting.take_batch()
            if not waiting:
                del self._waiting[options]
        self._run(jobs, options)

    def _run(self, jobs: list[Job], options: Options) -> None:
        if not (jobs := [job for job in jobs if job.future.set_running_or_notify_cancel()]):
            return
        try:
            with suppress(Abandoned):
                sections = self._sections(jobs, options)
                for job in jobs:
                    job.future.set_result([s for own in job.documents for s in sections[own]])
        except Exception as error:
            for job in jobs:
                job.future.set_exception(error)

    def _sections(self, jobs: list[Job], options: Options) -> dict[Document, list[Section]]:
        finder, is_alone = copy(self._finder(options)), len(jobs) == 1
        if all(job.n_characters <= MAX_WINDOW for job in jobs):
            finder.windows = None  # an edit leaves nothing of them to reuse
        elif is_alone:
            finder.windows = _Watched(self._windows, jobs[0])
        documents = [document for job in jobs for document in job.documents]
        sections = defaultdict(list)
        for outcome in check_documents(
            documents, partial(map, finder), lambda _: _go_on(jobs[0]) if is_alone else None
        ):
            if isinstance(outcome, Problem):
                raise outcome.cause
            if isinstance(outcome, Section):
                sections[outcome.document].append(outcome)
        return sections
