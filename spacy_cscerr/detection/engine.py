"""The one path from texts to findings, for the API, the command and the components."""

import multiprocessing
import os
from bisect import bisect_right
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import Any

from ..errors import ModelError
from ..guards.vetting import vet_findings
from ..runtime.folders import read_bundled
from ..text.once import once
from ..text.stretches import stretch_edges
from ..text.windows import Window, split_windows
from ..types import PROFILES, Errors, Profile, ProfileSetting, Task, TextError
from .batches import Batch, group_by_length
from .candidates import Candidate
from .detector import Detector, Reading
from .findings import Analysis
from .grammar.diagnosis import find_grammar_errors
from .profiles import (
    AUTO_PUBLISHED_THRESHOLD,
    THRESHOLDS,
    WITHOUT_PROFILES,
    Proposals,
    expected_errors,
    weigh,
)
from .spelling.typos import find_typos
from .verification.review import Review
from .window_cache import Result, WindowCache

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
    cache: WindowCache | None = None,
) -> Errors:
    """The errors of each text, in text order, for the tasks that have a threshold."""
    read = read_texts(texts, detector, thresholds, profile, n_threads, cache)
    return [errors for _, errors in read]


def read_texts(
    texts: Sequence[str],
    detector: Detector,
    thresholds: Thresholds,
    profile: ProfileSetting = "auto",
    n_threads: int | None = None,
    cache: WindowCache | None = None,
) -> list[tuple[list[Analysis], list[TextError]]]:
    """One pass of the network: for each text, the candidates in its stretches, and its errors.

    With a network for both tasks, the candidates serve `conclude` under any other settings.
    """
    results: dict[int, tuple[list[Analysis], list[TextError]]] = {}
    floors = _floors(detector, thresholds)
    # Closing it stops the threads at once, as after Ctrl-C.
    with closing(_analyse(texts, detector, floors, n_threads, cache)) as batches:
        for done in batches:  # meanwhile, the threads go on with the other texts
            analyses = [*done.values()]
            found = conclude([texts[i] for i in done], analyses, detector, thresholds, profile)
            results.update(zip(done, zip(analyses, found, strict=True), strict=True))
    return [results[i] for i in range(len(texts))]


def _floors(detector: Detector, thresholds: Thresholds) -> dict[Task, float]:
    if detector.profiles:  # a profile is told from both tasks' candidates, whichever is asked for
        return {task: FLOORS[task] for task in detector.tasks}
    if len(detector.tasks) > 1:
        return {task: FLOORS[task] for task in thresholds}
    return {t: WITHOUT_PROFILES[t] if x is None else x for t, x in thresholds.items()}


def _analyse(
    texts: Sequence[str],
    detector: Detector,
    floors: Mapping[Task, float],
    n_threads: int | None,
    cache: WindowCache | None,
) -> Generator[dict[int, list[Analysis]]]:
    """After each batch, the texts that it completed, by their index."""
    by_text = [split_windows(text) for text in texts]
    places = [(i, k) for i, windows in enumerate(by_text) for k in range(len(windows))]
    read: list[dict[int, Result]] = [{} for _ in texts]
    reader = detector, *floors.items()
    if cache:
        recalled = cache.recall(reader, [by_text[i][k] for i, k in places])
        for (i, k), result in zip(places, recalled, strict=True):
            if result:
                read[i][k] = result
        places = [(i, k) for i, k in places if k not in read[i]]
    lengths = [len(by_text[i][k].text) for i, k in places]
    groups = [
        [places[j] for j in g] for g in group_by_length(lengths, detector.run.batch_positions)
    ]
    batches = ([by_text[i][k] for i, k in group] for group in groups)
    # The workers of `n_process` and `--jobs` have the cores between them.
    is_alone = detector.run.is_single_threaded and not multiprocessing.parent_process()
    n_threads = min(len(groups), (n_threads or _n_cores()) if is_alone else 1)

    def analyses(i: int) -> list[Analysis]:
        _, *ends = stretch_edges(texts[i])
        own = [Analysis() for _ in ends]
        for k, window in enumerate(by_text[i]):
            own[bisect_right(ends, window.offsets[0])].add(window, *read[i][k])
        return own

    yield {i: analyses(i) for i, windows in enumerate(by_text) if len(read[i]) == len(windows)}
    results = _map(partial(_read, detector, floors), batches, n_threads)
    for group, batch in zip(groups, results, strict=True):
        if cache:
            cache.keep(reader, [by_text[i][k] for i, k in group], batch)
        for (i, k), result in zip(group, batch, strict=True):
            read[i][k] = result
        yield {i: analyses(i) for i in {i for i, _ in group} if len(read[i]) == len(by_text[i])}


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


def propose(reading: Reading, floors: Mapping[Task, float]) -> Proposals:
    return {t: weigh(reading, t, SOURCES[t](reading, floor)) for t, floor in floors.items()}


def _read(detector: Detector, floors: Mapping[Task, float], windows: list[Window]) -> list[Result]:
    reading = detector.read(Batch(windows, detector.vocabulary))
    proposals = propose(reading, floors)
    if detector.verifier:
        own = {task: proposals[task] for task in detector.verified_profiles}
        review = Review(reading, detector.verifier, own)
        proposals |= {task: review.revised(task) for task in own}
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
