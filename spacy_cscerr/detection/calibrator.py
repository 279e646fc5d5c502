"""A logistic regression that turns the features of a candidate into its probability."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..types import Task
from .probabilities import sigmoid

LOGIT = "logit"  # the feature that every calibrator has: the network's own logit
CONTEXT = "context"  # how cleanly the rest of a window reads
PENALTY = 5.0  # on squared weights, for features of unit variance
MIN_RIGHT = 30
N_NEWTON_STEPS = 25
EDIT_PRECISION = 0.81  # in every set, of the edits that reach the bar
# Real documents have far fewer errors than any dev set, so a lower bar lets through mostly damage.
MIN_BAR = 0.75
BARS = np.arange(round(100 * MIN_BAR), 100) / 100

Features = dict[str, NDArray[Any]]  # a value for each candidate


class Sample(NamedTuple):
    """Candidates whose truth is known."""

    features: Features
    is_right: NDArray[np.bool_]


@dataclass(frozen=True)
class Calibrator:
    """
    Attributes:
        weights: What each feature adds to the logit.
        bias: The logit before any feature.
        bar: The probability from which an edit is sure enough to apply unseen.
    """

    weights: dict[str, float]
    bias: float = 0.0
    bar: float = 1.0

    def __call__(self, features: Features) -> NDArray[np.float64]:
        # No matrix product: its rounding would depend on the other candidates of the batch.
        terms = (weight * features[name].astype(float) for name, weight in self.weights.items())
        return sigmoid(sum(terms, np.array(self.bias)))

    def is_sure(self, probability: float) -> bool:
        return bool(probability >= max(self.bar, MIN_BAR))


# A model that isn't calibrated keeps its network's scores.
UNCALIBRATED: dict[Task, dict[str, Calibrator]] = {
    "spelling": {"typo": Calibrator({LOGIT: 1.0}, bar=MIN_BAR)},
    "grammar": {
        "span": Calibrator({LOGIT: 1.0, CONTEXT: 1.0}),
        "edit": Calibrator({LOGIT: 1.0}, bar=0.8),
    },
}


def join_samples(samples: Sequence[Sample]) -> Sample:
    features = {
        name: np.concatenate([s.features[name] for s in samples]) for name in samples[0].features
    }
    return Sample(features, np.concatenate([sample.is_right for sample in samples]))


def fit_calibrator(sets: Sequence[Sample]) -> Calibrator:
    """The likeliest weights for all the sets together, and the lowest bar that suits each."""
    if (n_right := sum(int(sample.is_right.sum()) for sample in sets)) < MIN_RIGHT:
        raise InputError(
            f"Calibration needs {MIN_RIGHT} errors that the model finds and mends, and these sets "
            f"have {n_right}. Give it more passages, with their errors' suggestions."
        )
    features, is_right = join_samples(sets)
    values = np.column_stack([*features.values()]).astype(float)
    mean, spread = values.mean(axis=0), np.maximum(values.std(axis=0), 1e-3)
    x = np.column_stack([(values - mean) / spread, np.ones(len(values))])
    # The penalty pulls towards the network's own opinion, so that a small sample does no harm.
    prior = np.append(spread * [name == LOGIT for name in features], mean[[*features].index(LOGIT)])
    weights = np.zeros_like(prior)
    for _ in range(N_NEWTON_STEPS):
        p = sigmoid(x @ weights)
        gradient = x.T @ (p - is_right) + PENALTY * (weights - prior)
        weights -= np.linalg.solve((x.T * p * (1 - p)) @ x + PENALTY * np.eye(len(prior)), gradient)
    slopes = weights[:-1] / spread
    named = dict(zip(features, slopes.round(4).tolist(), strict=True))
    calibrator = Calibrator(named, round(float(weights[-1] - slopes @ mean), 4))
    verdicts = [(calibrator(s.features), s.is_right) for s in sets if s.is_right.any()]
    for bar in BARS.tolist():
        if all(right[p >= bar].sum() >= EDIT_PRECISION * sum(p >= bar) for p, right in verdicts):
            break
    return Calibrator(calibrator.weights, calibrator.bias, bar)
