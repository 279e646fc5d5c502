"""Texts in, errors out: the engine or a pipeline, as a caller's options set it up."""

import multiprocessing
import re
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..detection.engine import bundled_detector, check_settings, find_errors
from ..errors import CscerrError, ModelError
from ..guards.vetting import apply_terms
from ..runtime.workers import end_with_parent
from ..text.terms import Terms
from ..types import TASKS, Errors, ProfileSetting, Task
from .settling import settle

_SURROGATE = re.compile("[\ud800-\udfff]")  # JSON can spell one, but no library takes it


@dataclass
class Finder:
    """Loads its weights on first use, so that bad input is refused at once.

    Only a `model` takes spaCy: it may have any components.
    """

    model: str | None = None
    only: Task | None = None
    threshold: float | None = None
    terms: Terms = field(default_factory=Terms)
    n_threads: int | None = None
    settles: bool = False  # whether to check the corrected text too, until it needs no more
    profile: ProfileSetting | None = None  # None leaves a pipeline's own

    def __post_init__(self) -> None:
        if self.only not in (None, *TASKS):
            raise ModelError(f'only must be "spelling" or "grammar", not {self.only!r}.')
        check_settings(self.threshold, self.profile or "auto")

    @cached_property
    def nlp(self) -> Any:
        import torch

        from ..pipeline.loading import error_pipes, load_pipeline

        if self.n_threads:
            torch.set_num_threads(self.n_threads)
        nlp = load_pipeline(self.model)
        pipes = error_pipes(nlp)
        if self.only and self.only not in pipes:
            raise ModelError(f"{self.model} has no component for {self.only}.")
        for task, pipe in pipes.items():
            if self.only not in (None, task):
                nlp.disable_pipe(pipe.name)
            if self.threshold is not None:
                pipe.threshold = self.threshold
            pipe.profile = self.profile or pipe.profile
            if saved := pipe.term_settings.terms:
                pipe.ignore = saved.ignore + self.terms.ignore
                pipe.replacements = saved.replacements | self.terms.replacements
            else:
                pipe.term_settings.terms = self.terms  # shared, so that it is indexed once
        return nlp

    def __call__(self, texts: list[str]) -> Errors:
        return settle(texts, self._find) if self.settles else self._find(texts)

    def _find(self, texts: list[str]) -> Errors:
        if not texts:
            return []
        texts = [_SURROGATE.sub("\ufffd", text) for text in texts]
        if self.model:
            docs = self.nlp.pipe(texts, batch_size=len(texts))
            return [doc._.spelling_errors + doc._.grammar_errors for doc in docs]
        thresholds = dict.fromkeys([self.only] if self.only else TASKS, self.threshold)
        profile = self.profile or "auto"
        found = find_errors(texts, bundled_detector(), thresholds, profile, self.n_threads)
        return (
            apply_terms(texts, found, self.terms, self.only or "spelling") if self.terms else found
        )

    def in_processes(self, batches: Iterable[list[str]], jobs: int) -> Iterator[Errors]:
        """The errors of each batch, in order. Only a few batches are read ahead."""
        # A fork would copy the progress bar's thread and its lock.
        context = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(jobs, context, initializer=_keep, initargs=(self,))
        pending: deque[Future[Errors]] = deque()
        try:
            for texts in batches:
                pending.append(pool.submit(_find, texts))
                if len(pending) > 2 * jobs:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenProcessPool as error:
            raise CscerrError(
                "a worker was stopped, perhaps for memory; try fewer --jobs"
            ) from error
        finally:
            pool.shutdown(cancel_futures=True)


_worker_finder: Finder


def _keep(finder: Finder) -> None:
    global _worker_finder
    _worker_finder = finder
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, without tracebacks
    end_with_parent()


def _find(texts: list[str]) -> Errors:
    return _worker_finder(texts)
