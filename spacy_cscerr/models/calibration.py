"""Fit a model's profiles to passages that it wasn't trained on."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from ..detection.batches import Batch, group_by_length
from ..detection.calibrator import CONTEXT, LOGIT, Calibrator, Features, Sample, fit_calibrator
from ..detection.detector import Detector
from ..detection.engine import FLOORS, SOURCES, propose
from ..detection.features import Option, option_features, options_of
from ..detection.grammar.tags import label_of
from ..detection.statistics import Statistics
from ..detection.verification.cloze import Verifier
from ..detection.verification.review import Review
from ..noise import ErrorGenerator, ErrorTables
from ..runtime.folders import NGRAMS, VERIFIERS, read_bundled
from ..runtime.weights import Weights
from ..text.edits import apply_edits
from ..text.ngram_counts import NgramCounts
from ..text.pinyin import toneless
from ..text.windows import Window, split_windows
from ..training.targets import errors_in
from ..types import PROFILES, Passage, Profile, Task, TextError

LONG_WORD_LENGTHS, MIN_LONG_WORD_COUNT = (3, 4), 20
SLIP_RATE, SLIP_STRIDE = 0.015, 8
# What each kind of set counts for under each profile.
SHARES: dict[Profile, dict[str, float]] = {
    "published": {"native": 1.0, "learner": 0.1, "correct": 1.0, "slips": 0.4},
    "draft": {"native": 1.0, "learner": 0.3, "correct": 0.3, "slips": 0.4},
    "learner": {"native": 0.2, "learner": 1.0, "correct": 0.03, "slips": 0.03},
}
# Errors in a character. The first makes a published score about the share that a reader accepts,
# which is more than the corpora's single answers allow. The second is what the sets leave unmarked.
PUBLISHED_RATE, UNMARKED_RATE = 0.002, 0.0005
OF_WINDOW = (CONTEXT, "clean_", "length", "sure")
# The corpora mark 的 for 地 or 得 only now and then, so there the network's own logit is shifted.
PARTICLE_BIASES: dict[Profile, float] = {"published": -0.5, "draft": 0.0, "learner": 0.0}


class DevSet(NamedTuple):
    kind: str  # a key of the `SHARES`
    tasks: Sequence[Task]
    passages: Sequence[Passage]


class Truth(NamedTuple):
    mends: bool
    is_placed: bool  # its span and label are those of an error
    has_answer: bool  # the corpus says what is right, so `mends` is known
    is_first: bool  # among its candidate's suggestions


class Evidence(NamedTuple):
    """The options in a set of passages, and the truth about each."""

    kind: str
    n_chars: int
    n_errors: int
    features: Features
    truths: NDArray[np.bool_]  # a `Truth` in each row


def with_counts(weights: Weights, passages: Iterable[str] | None) -> Weights:
    """With the n-grams of `passages` counted; or else its own counts, or else the bundled ones."""
    bitmap = weights.arrays.get(NGRAMS)
    if passages is not None:
        bitmap = NgramCounts.of_passages(passages, bitmap).bitmap
    elif bitmap is None:
        bitmap = read_bundled().arrays[NGRAMS]
    return replace(weights, arrays=weights.arrays | {NGRAMS: bitmap})


def with_statistics(weights: Weights, tables: ErrorTables) -> Weights:
    """With those of `tables`, and so without the calibrators of formats 1 and 2."""
    meta = {name: value for name, value in weights.meta.items() if name != "calibrators"}
    return replace(
        weights, arrays=weights.arrays | statistics_of(tables).to_weights().arrays, meta=meta
    )


def with_slips(correct: Sequence[Passage], tables: ErrorTables) -> DevSet:
    """Dropped, stray and doubled characters, of which documents have many and the corpora few."""
    generator = ErrorGenerator(tables, style="editing", typo_rate=0, grammar_rate=SLIP_RATE)
    return DevSet("slips", ["grammar"], generator.corrupt([p.text for p in correct[::SLIP_STRIDE]]))


def calibrate(detector: Detector, tasks: Sequence[Task], sets: Iterable[DevSet]) -> Weights:
    """The detector's weights with profiles for those tasks. Any verifier's would now be stale."""
    weights, profiles = detector.weights, _fit(detector.unfitted(tasks), tasks, sets)
    arrays = {name: array for name, array in weights.arrays.items() if name != VERIFIERS}
    return replace(weights, arrays=arrays, meta=weights.meta | {"profiles": profiles})


def calibrate_verifier(detector: Detector, verifier: Verifier, sets: Iterable[DevSet]) -> Weights:
    """The calibrated detector's weights, with profiles for what that verifier reads."""
    weights = detector.weights
    stored = {verifier.sha256: _fit(detector, [*detector.profiles], sets, verifier)}
    array = np.frombuffer(json.dumps(stored).encode(), np.uint8)
    return replace(weights, arrays=weights.arrays | {VERIFIERS: array})


def _fit(
    detector: Detector,
    tasks: Sequence[Task],
    sets: Iterable[DevSet],
    verifier: Verifier | None = None,
) -> dict[Task, Any]:
    wanted = (dev._replace(tasks=[task for task in dev.tasks if task in tasks]) for dev in sets)
    found = [pair for dev in wanted if dev.tasks for pair in gather(detector, dev, verifier)]
    return {task: fit_profiles(task, [e for of, e in found if of == task]) for task in tasks}


def fit_profiles(task: Task, sets: Sequence[Evidence]) -> dict[Profile, Any]:
    features = _joined([s.features for s in sets])
    truths = np.concatenate([np.zeros((0, 4), bool), *(s.truths for s in sets)])
    mends, is_placed, has_answer, is_first = truths.T
    profiles = {}
    for profile in PROFILES:
        of_sets = [SHARES[profile][s.kind] for s in sets]
        shares = np.repeat(of_sets, [len(s.truths) for s in sets])
        n_errors = max(1, np.dot(of_sets, [s.n_errors for s in sets]))
        chars_per_error = np.dot(of_sets, [s.n_chars for s in sets]) / n_errors
        unmarked = UNMARKED_RATE * chars_per_error
        # For published text, how a window reads would only tell which set it is from.
        own = {
            k: x
            for k, x in features.items()
            if profile != "published" or not k.startswith(OF_WINDOW)
        }
        fitted = {"edit": fit_calibrator(Sample(own, mends), shares * has_answer, unmarked)}
        if profile == "published":
            bias = fitted["edit"].bias + log(PUBLISHED_RATE * chars_per_error / (1 + unmarked))
            fitted["edit"] = replace(fitted["edit"], bias=round(bias, 4))
        elif task == "grammar":
            is_real = is_placed if profile == "learner" else is_placed | mends
            fitted["error"] = fit_calibrator(Sample(features, is_real), shares * is_first)
        fitted["particle"] = Calibrator({LOGIT: 1.0}, PARTICLE_BIASES[profile])
        profiles[profile] = {name: asdict(calibrator) for name, calibrator in fitted.items()}
    return profiles


def gather(
    detector: Detector, dev: DevSet, verifier: Verifier | None = None
) -> Iterator[tuple[Task, Evidence]]:
    """The lattice's options or, with a verifier, those that it reads."""
    windows = [(w, errors_in(w, p.errors)) for p in dev.passages for w in split_windows(p.text)]
    lengths = [len(window.text) for window, _ in windows]
    found: dict[Task, list[tuple[Features, Any]]] = {}
    floors = {task: FLOORS[task] for task in dev.tasks}
    groups = list(group_by_length(lengths, detector.run.batch_positions))
    for group in tqdm(groups, f"Reading {dev.kind} text", leave=False, disable=None):
        reading = detector.read(Batch([windows[i][0] for i in group], detector.vocabulary))
        if verifier:
            review = Review(reading, verifier, propose(reading, floors))
            by_task, features = review.options, review.features
        else:
            by_task = {t: options_of(reading, SOURCES[t](reading, x)) for t, x in floors.items()}
            features = partial(option_features, reading)
        for task, options in by_task.items():
            if options := [option for option in options if not option.swaps_particles]:
                truths = [_truth(option, *windows[group[option.row]]) for option in options]
                found.setdefault(task, []).append((features(task, options), truths))
    n_errors = sum(len(passage.errors) for passage in dev.passages)
    for task, parts in found.items():
        joined, rows = _joined([f for f, _ in parts]), np.concatenate([t for _, t in parts])
        yield task, Evidence(dev.kind, sum(lengths), n_errors, joined, rows)


def _joined(parts: Sequence[Features]) -> Features:
    return {
        name: np.concatenate([part[name] for part in parts])
        for first in parts[:1]
        for name in first
    }


def _truth(option: Option, window: Window, errors: Sequence[TextError]) -> Truth:
    start, end, label = option.candidate[:3]
    at = len(option.before)
    mended = window.text[:at] + option.new + window.text[at + len(option.old) :]
    answered = [error for error in errors if error.suggestions]
    # A corpus may give a whole word for one wrong character, or two wrong ones in a row as one.
    mends = any(
        (right := apply_edits(window.text, [error])) == mended
        or (
            len(right) == len(mended) == len(window.text)
            and option.old
            and right.startswith(option.new, at)
        )
        for error in answered
    )
    is_placed = any((e.start_char, e.end_char, label_of(e)) == (start, end, label) for e in errors)
    return Truth(
        mends and option.old != option.new,
        is_placed,
        len(answered) == len(errors),
        not option.rank,
    )


def statistics_of(tables: ErrorTables) -> Statistics:
    counts, remains = tables.word_counts, {}
    for word in sorted(counts, key=counts.__getitem__):  # the commonest word keeps its remains
        if counts[word] >= MIN_LONG_WORD_COUNT and len(word) in LONG_WORD_LENGTHS:
            for gap in range(1, len(word) - 1):
                rest = word[:gap] + word[gap + 1 :]
                if rest not in counts and rest not in tables.sequence_counts:
                    remains[rest] = word, gap
    syllable_chars: dict[str, str] = {}
    for toned, chars in tables.syllable_chars.items():
        known = syllable_chars.get(syllable := toneless(toned), "")
        syllable_chars[syllable] = "".join(dict.fromkeys([*known, *chars]))
    shapes = {char: "".join(others) for char, others in tables.similar_shapes.items()}
    confusions = {right: typos for right, typos in tables.confusions.items() if len(right) == 1}
    return Statistics(tables.word_pairs, counts, syllable_chars, shapes, confusions, remains)
