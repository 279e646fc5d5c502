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
from ..detection.window_cache import WindowCache
from ..errors import CscerrError, ModelError
from ..explanations.categories import without_categories
from ..explanations.languages import check_language
from ..explanations.messages import explain
from ..guards.vetting import apply_terms
from ..rules.rule_set import RuleSet
from ..runtime.workers import end_with_parent
from ..text.terms import Terms
from ..types import COMPONENTS, TASKS, Component, Errors, Language, ProfileSetting
from .settling import settle

_SURROGATE = re.compile("[\ud800-\udfff]")  # JSON can spell one, but no library takes it


@dataclass
class Finder:
    """Loads its weights on first use, so that bad input is refused at once.

    Only a `model` takes spaCy: it may have any components.
    """

    model: str | None = None
    only: Component | None = None
    threshold: float | None = None
    terms: Terms = field(default_factory=Terms)
    n_threads: int | None = None
    settles: bool = False  # whether to check the corrected text too, until it needs no more
    profile: ProfileSetting | None = None  # None leaves a pipeline's own
    disable: tuple[str, ...] = ()
    enable: tuple[str, ...] = ()
    definitions: list[dict[str, Any]] = field(default_factory=list)  # of the user's own rules
    lang: Language = "en"
    verifier: str | None = None  # None leaves a pipeline's own
    windows: WindowCache | None = None  # spares the bundled network what it has read before

    def __post_init__(self) -> None:
        if self.only not in (None, *COMPONENTS):
            raise ModelError(f'only must be "spelling", "grammar" or "rules", not {self.only!r}.')
        check_settings(self.threshold, self.profile or "auto")
        check_language(self.lang)
        if not self.model:
            self._rules  # noqa: B018  (refuses an unknown id now)

    @cached_property
    def _rules(self) -> tuple[RuleSet, Terms]:
        """With the terms that they spare. The options add to a pipeline's own `rule_checker`."""
        own = (
            [pipe for _, pipe in self.nlp.pipeline if hasattr(pipe, "rule_set")]
            if self.model
            else []
        )
        if not own:
            return RuleSet(self.disable, self.enable, self.definitions), self.terms
        saved, ignore = own[0].rule_set, own[0].term_settings.terms.ignore + self.terms.ignore
        disable = (*(name for name in saved.disable if name not in self.enable), *self.disable)
        rules = RuleSet(disable, saved.enable + self.enable, saved.definitions + self.definitions)
        return rules, Terms(ignore, self.terms.replacements)

    @cached_property
    def nlp(self) -> Any:
        import torch

        from ..pipeline.loading import error_pipes, load_pipeline

        if self.n_threads:
            torch.set_num_threads(self.n_threads)
        nlp = load_pipeline(self.model)
        pipes = error_pipes(nlp)
        if self.only in TASKS and self.only not in pipes:
            raise ModelError(f"{self.model} has no component for {self.only}.")
        for task, pipe in pipes.items():
            if self.only not in (None, task):
                nlp.disable_pipe(pipe.name)
            if self.threshold is not None:
                pipe.threshold = self.threshold
            pipe.muted = pipe.muted.difference(self.enable).union(self.disable)
            pipe.profile = self.profile or pipe.profile
            pipe.verifier = self.verifier or pipe.verifier
            if saved := pipe.term_settings.terms:
                pipe.ignore = saved.ignore + self.terms.ignore
                pipe.replacements = saved.replacements | self.terms.replacements
            else:
                pipe.term_settings.terms = self.terms  # shared, so that it is indexed once
        return nlp

    def __call__(self, texts: list[str]) -> Errors:
        texts = [_SURROGATE.sub("\ufffd", text) for text in texts]
        found = settle(texts, self._find) if self.settles else self._find(texts)
        return [explain(text, own, self.lang) for text, own in zip(texts, found, strict=True)]

    def _find(self, texts: list[str]) -> Errors:
        if not texts:
            return []
        rules, terms = self._rules
        found = [[] for _ in texts] if self.only == "rules" else self._ask_models(texts)
        if self.only in (None, "rules"):
            for i, text in enumerate(texts):
                broken = rules.find(text, self.lang)
                found[i] = found[i] + (terms.merge(text, broken, []) if terms else broken)
        return found

    def _ask_models(self, texts: list[str]) -> Errors:
        tasks = [task for task in TASKS if self.only in (None, task)]
        if self.model:
            from ..tokens.annotate import get_errors

            done = [name for name, pipe in self.nlp.pipeline if hasattr(pipe, "rule_set")]
            docs = self.nlp.pipe(texts, batch_size=len(texts), disable=done)
            return [[error for task in TASKS for error in get_errors(doc, task)] for doc in docs]
        thresholds, profile = dict.fromkeys(tasks, self.threshold), self.profile or "auto"
        detector = bundled_detector()
        if self.verifier:
            from ..verifiers.store import load_verifier

            detector = detector.with_verifier(load_verifier(self.verifier))
        found = find_errors(texts, detector, thresholds, profile, self.n_threads, self.windows)
        muted = self._rules[0].muted
        found = [without_categories(*own, muted) for own in zip(texts, found, strict=True)]
        return apply_terms(texts, found, self.terms, tasks[0]) if self.terms else found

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
