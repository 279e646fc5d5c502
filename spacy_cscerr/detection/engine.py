"""The one path from texts to findings, for the API, the command and the components."""

import multiprocessing
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from ..guards.vetting import vet_findings
from ..runtime.folders import read_bundled
from ..text.once import once
from ..text.windows import Window, split_windows
from ..types import SPELLING, Errors, Task
from .batches import Batch, group_by_length
from .candidates import Candidate
from .detector import Detector, Reading
from .grammar.diagnosis import find_grammar_errors
from .spelling.typos import find_typos

# Each gives the calibrated candidates of each window that reach a threshold.
SOURCES: dict[Task, Callable[[Reading, float], list[list[Candidate]]]] = {
    "spelling": find_typos,
    "grammar": find_grammar_errors,
}


@once
def bundled_detector(task: Task) -> Detector:
    return Detector(read_bundled(task))


def find_errors(
    texts: Sequence[str], thresholds: Mapping[Detector, float], n_threads: int | None = None
) -> Errors:
    """What the detectors find in each text, in text order. They share one vocabulary."""
    owners, windows = windows_of(texts)
    first = next(iter(thresholds))
    groups = list(group_by_length([len(w.text) for w in windows], first.run.batch_positions))
    batches = ([windows[i] for i in group] for group in groups)
    # The workers of `n_process` and `--jobs` have the cores between them.
    is_alone = first.run.is_single_threaded and not multiprocessing.parent_process()
    n_threads = min(len(groups), (n_threads or _n_cores()) if is_alone else 1)
    found: Errors = [[] for _ in texts]
    results = _map(partial(_find_in_windows, thresholds), batches, n_threads)
    for group, errors_of_each in zip(groups, results, strict=True):
        for i, errors in zip(group, errors_of_each, strict=True):
            found[owners[i]] += errors
    return vet_findings(texts, [sorted(errors) for errors in found])


def windows_of(texts: Iterable[str]) -> tuple[list[int], list[Window]]:
    """Each window's text, and the windows."""
    split = [split_windows(text) for text in texts]
    owners = [i for i, windows in enumerate(split) for _ in windows]
    return owners, [window for windows in split for window in windows]


def _find_in_windows(thresholds: Mapping[Detector, float], windows: list[Window]) -> Errors:
    batch = Batch(windows, next(iter(thresholds)).vocabulary)
    found: Errors = [[] for _ in windows]
    for detector, threshold in thresholds.items():
        proposed = SOURCES[detector.task](detector.read(batch), threshold)
        for errors, window, candidates in zip(found, windows, proposed, strict=True):
            findings = (candidate.finding(window) for candidate in candidates)
            errors += [error for error in findings if error.suggestions or error.label != SPELLING]
    return found


def _n_cores() -> int:
    """`OMP_NUM_THREADS` is how Ray and batch systems tell a job its share."""
    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(asked):
        return int(asked)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _map(
    function: Callable[[Any], Errors], items: Iterable[Any], n_threads: int
) -> Iterator[Errors]:
    if n_threads <= 1:
        yield from map(function, items)
        return
    with ThreadPoolExecutor(n_threads) as pool:
        yield from pool.map(function, items)
