"""A trained model, ready to read batches."""

from functools import cached_property
from typing import Any, NamedTuple

from numpy.typing import NDArray

from ..runtime.folders import vocabulary_of
from ..runtime.int8 import Int8Runner, Runner
from ..runtime.weights import Weights
from ..types import States, Task
from .batches import Batch
from .calibrator import UNCALIBRATED, Calibrator
from .statistics import Statistics


class Detector:
    """A network with its calibrators. Nothing changes it, so threads may share one."""

    def __init__(self, weights: Weights, runner: Runner | None = None) -> None:
        self.task: Task = weights.meta["task"]
        self.weights, self.vocabulary = weights, vocabulary_of(weights)
        self.run = runner or Int8Runner(weights)
        stored = weights.meta.get("calibrators", {})
        self.calibrators = UNCALIBRATED[self.task] | {k: Calibrator(**v) for k, v in stored.items()}

    @cached_property
    def statistics(self) -> Statistics:
        return Statistics.of(self.weights)

    def read(self, batch: Batch) -> "Reading":
        logits, *states = self.run("forward", *batch.inputs_for(self.task))
        return Reading(self, batch, logits, States(*states))


class Reading(NamedTuple):
    """One pass of a network over a batch. The logits are (steps, batch, tags)."""

    detector: Detector
    batch: Batch
    logits: NDArray[Any]
    states: States
