"""The one path from texts to findings, for the API, the command and the components."""

import multiprocessing
import os
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from typing import Any

from ..errors import ModelError
from ..guards.vetting import vet_findings
from ..runtime.folders import read_bundled
from ..text.once import once
from ..text.stretches import stretch_edges
from ..text.windows import Window, split_windows
from ..types import PROFILES, Errors, Profile, ProfileSetting, Task
from .batches import Batch, group_by_length
from .candidates import Candidate
from .detector import Detector, Reading
from .findings import Analysis
from .grammar.diagnosis import find_grammar_errors
from .profiles import (
    AUTO_PUBLISHED_THRESHOLD,
    THRESHOLDS,
    WITHOUT_PROFILES,
    Proposal,
    expected_errors,
    weigh,
)
from .spelling.typos import find_typos

# Each gives the candidates of each window that reach a score.
SOURCES: dict[Task, Callable[[Reading, float], list[list[Candidate]]]] = {
    "spelling": find_typos,
    "grammar": find_grammar_errors,
}
FLOORS: dict[Task, float] = {"spelling": 0.03, "grammar": 0.07}  # of the network's own scores

Thresholds = Mapping[Task, float | None]  # None for the profile's own


@once
def bundled_detector() -> Detector:
    return Detector(read_bundled())


def check_settings(threshold: float | None, profile: str) -> None:
    if threshold is not None and not 0 <= threshold <= 1:
        raise ModelError(f"The threshold must be from 0 to 1, not {threshold}.")
    if profile not in ("auto", *PROFILES):
        raise ModelError(f"The profile must be auto, {', '.join(PROFILES)}; not {profile!r}.")


def find_errors(
    texts: Sequence[str],
    detector: Detector,
    thresholds: Thresholds,
    profile: ProfileSetting = "auto",
    n_threads: int | None = None,
) -> Errors:
    """The errors of each text, in text order, for the tasks that have a threshold."""
    analyses = analyse(texts, detector, thresholds, n_threads)
    return conclude(texts, analyses, detector, thresholds, profile)


def analyse(
    texts: Sequence[str], detector: Detector, thresholds: Thresholds, n_threads: int | None = None
) -> list[list[Analysis]]:
    """One pass of the network: the candidates in each stretch of each text.

    With a network for both tasks, they don't depend on the thresholds' values.
    """
    if detector.profiles:  # a profile is told from both tasks' candidates, whichever is asked for
        floors = {task: FLOORS[task] for task in detector.tasks}
    elif len(detector.tasks) > 1:
        floors = {task: FLOORS[task] for task in thresholds}
    else:
        floors = {t: WITHOUT_PROFILES[t] if x is None else x for t, x in thresholds.items()}
    analyses, windows = [], []
    for text in texts:
        _, *ends = stretch_edges(text)
        analyses.append(own := [Analysis() for _ in ends])
        windows += [(w, own[bisect_right(ends, w.offsets[0])]) for w in split_windows(text)]
    groups = list(group_by_length([len(w.text) for w, _ in windows], detector.run.batch_positions))
    batches = ([windows[i][0] for i in group] for group in groups)
    # The workers of `n_process` and `--jobs` have the cores between them.
    is_alone = detector.run.is_single_threaded and not multiprocessing.parent_process()
    n_threads = min(len(groups), (n_threads or _n_cores()) if is_alone else 1)
    results = chain.from_iterable(_map(partial(_read, detector, floors), batches, n_threads))
    by_window = dict(zip(chain(*groups), results, strict=True))
    for i, (window, analysis) in enumerate(windows):
        analysis.add(window, *by_window[i])
    return analyses


def conclude(
    texts: Sequence[str],
    analyses: Sequence[Sequence[Analysis]],
    detector: Detector,
    thresholds: Thresholds,
    setting: ProfileSetting,
) -> Errors:
    found: Errors = [[] for _ in texts]
    for task, asked in thresholds.items():
        by_profile = _thresholds(detector, task, asked, setting)
        for errors, stretches in zip(found, analyses, strict=True):
            for analysis in stretches:
                errors += analysis.findings(task, setting, by_profile)
    return vet_findings(texts, [sorted(errors) for errors in found])


def _thresholds(
    detector: Detector, task: Task, asked: float | None, setting: ProfileSetting
) -> dict[Profile, float]:
    if asked is None and task in detector.profiles:
        own = {profile: defaults[task] for profile, defaults in THRESHOLDS.items()}
        if setting == "auto":
            own["published"] = max(own["published"], AUTO_PUBLISHED_THRESHOLD)
        return own
    return dict.fromkeys(PROFILES, WITHOUT_PROFILES[task] if asked is None else asked)


def _read(
    detector: Detector, floors: Mapping[Task, float], windows: list[Window]
) -> list[tuple[list[float], dict[Task, list[Proposal]]]]:
    reading = detector.read(Batch(windows, detector.vocabulary))
    proposals = {t: weigh(reading, t, SOURCES[t](reading, floor)) for t, floor in floors.items()}
    return [
        (expected, {task: own[row] for task, own in proposals.items()})
        for row, expected in enumerate(expected_errors(reading))
    ]


def _n_cores() -> int:
    """`OMP_NUM_THREADS` is how Ray and batch systems tell a job its share."""
    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(asked):
        return int(asked)
    return os.process_cpu_count() or 1


def _map(function: Callable[[Any], Any], items: Iterable[Any], n_threads: int) -> Iterator[Any]:
    if n_threads <= 1:
        yield from map(function, items)
        return
    with ThreadPoolExecutor(n_threads) as pool:
        yield from pool.map(function, items)
