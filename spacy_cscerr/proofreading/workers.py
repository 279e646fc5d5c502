"""Spread batches over processes."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from ..errors import CscerrError
from ..messages import current_language, set_language
from ..runtime.workers import follow_parent
from ..types import Errors, Language


def in_processes[Item](
    find: Callable[[list[Item]], Errors], batches: Iterable[list[Item]], jobs: int
) -> Iterator[Errors]:
    """The errors of each batch, in order. Only a few batches are read ahead."""
    # A fork would copy the progress bar's thread and its lock.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(
        jobs, context, initializer=_keep, initargs=(find, current_language())
    )
    nothing = Future[Errors]()  # an empty batch starts no worker
    nothing.set_result([])
    pending: deque[Future[Errors]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(_find, batch) if batch else nothing)
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool as error:
        raise CscerrError("a worker was stopped, perhaps for memory; try fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


_workers_find: Callable[[list[Any]], Errors]


def _keep(find: Callable[[list[Any]], Errors], lang: Language) -> None:
    global _workers_find
    _workers_find = find
    set_language(lang)
    follow_parent()


def _find(batch: list[Any]) -> Errors:
    return _workers_find(batch)
