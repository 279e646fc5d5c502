"""A trained model, ready to read batches."""

import json
from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from numpy.typing import NDArray

from ..errors import ModelError
from ..runtime.folders import NGRAMS, VERIFIERS, vocabulary_of
from ..runtime.int8 import Int8Runner, Runner
from ..runtime.weights import Weights
from ..text.ngram_counts import NgramCounts
from ..types import Profile, States, Task
from .batches import Batch
from .calibrator import MIN_BAR, UNCALIBRATED, Calibrator
from .statistics import Statistics
from .verification.cloze import Verifier

REREAD_BAR = 0.5  # where profiles decide what is confident, the network's bar only prepares that

Profiles = dict[Profile, dict[str, Calibrator]]


class Detector:
    """A network with its calibrators. Nothing changes it, so threads may share one.

    Attributes:
        calibrators: Those of the sources. Only models from formats 1 and 2 have fitted ones.
        profiles: For each calibrated task, the calibrators of each profile.
        verified_profiles: The same for what the `verifier` has read.
    """

    def __init__(self, weights: Weights, runner: Runner | None = None) -> None:
        self.tasks: list[Task] = list(weights.meta["tasks"])
        self.weights, self.vocabulary = weights, vocabulary_of(weights)
        self.run = runner or Int8Runner(weights)
        self.profiles = _profiles(weights.meta.get("profiles", {}))
        self.verifier: Verifier | None = None
        self.verified_profiles: dict[Task, Profiles] = {}
        self._verified: dict[Verifier, Detector] = {}
        fitted = _calibrators(weights.meta.get("calibrators", {})).items()
        self.calibrators = UNCALIBRATED | {
            k: replace(c, bar=max(c.bar, MIN_BAR)) for k, c in fitted
        }
        if "spelling" in self.profiles:
            self.calibrators["typo"] = replace(UNCALIBRATED["typo"], bar=REREAD_BAR)

    @cached_property
    def statistics(self) -> Statistics:
        return Statistics.of(self.weights)

    @cached_property
    def ngram_counts(self) -> NgramCounts:
        return NgramCounts(self.weights.arrays[NGRAMS])

    def unfitted(self, tasks: Iterable[Task]) -> Detector:
        """With the sources set up as they are once those tasks have profiles."""
        meta = self.weights.meta | {"profiles": dict.fromkeys(tasks, dict[str, Any]())}
        return Detector(replace(self.weights, meta=meta), self.run)

    def with_verifier(self, verifier: Verifier) -> Detector:
        if verifier in self._verified:
            return self._verified[verifier]
        if not (stored := stored_verifiers(self.weights).get(verifier.sha256)):
            raise ModelError(
                f"This model isn't calibrated for the verifier {verifier.name}. Run "
                f"`spacy-cscerr calibrate --verifier {verifier.name}`, and use what that writes."
            )
        detector = self._verified[verifier] = copy(self)
        detector.verifier, detector.verified_profiles = verifier, _profiles(stored)
        return detector

    def read(self, batch: Batch) -> Reading:
        logits, *states = self.run("forward", *batch.inputs)
        return Reading(self, batch, logits, States(*states))


def stored_verifiers(weights: Weights) -> dict[str, Any]:
    """The calibrators for each verifier, by its checkpoint's SHA-256."""
    return json.loads(weights.arrays[VERIFIERS].tobytes()) if VERIFIERS in weights.arrays else {}


def _profiles(stored: dict[Task, Any]) -> dict[Task, Profiles]:
    return {
        task: {profile: _calibrators(own) for profile, own in profiles.items()}
        for task, profiles in stored.items()
    }


def _calibrators(stored: dict[str, Any]) -> dict[str, Calibrator]:
    return {name: Calibrator(**fields) for name, fields in stored.items()}


class Reading(NamedTuple):
    """One pass of a network over a batch. The logits are (steps, batch, tags)."""

    detector: Detector
    batch: Batch
    logits: NDArray[Any]
    states: States
