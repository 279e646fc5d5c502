"""A logistic regression that turns the features of a candidate into its probability."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from .probabilities import sigmoid

LOGIT = "logit"  # the feature that every calibrator has: the network's own logit
CONTEXT = "context"  # how cleanly the rest of a window reads
PENALTY = 10.0  # on squared weights, for features of unit variance
MIN_RIGHT = 30
N_NEWTON_STEPS = 25
# Real documents have few errors, so without a profile a lower bar lets through mostly damage.
MIN_BAR = 0.75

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

    @property
    def needs_features(self) -> bool:
        return self.weights != {LOGIT: 1.0}

    def __call__(self, features: Features) -> NDArray[np.float64]:
        return sigmoid(self.logits(features))

    def logits(self, features: Features) -> NDArray[np.float64]:
        # No matrix product: its rounding would depend on the other candidates of the batch.
        terms = (np.float64(weight) * features[name] for name, weight in self.weights.items())
        return sum(terms, np.array(self.bias))

    def is_sure(self, probability: float) -> bool:
        return bool(probability >= self.bar)


# A model that isn't calibrated keeps its network's scores.
UNCALIBRATED = {
    "typo": Calibrator({LOGIT: 1.0}, bar=MIN_BAR),
    "span": Calibrator({LOGIT: 1.0}),
    "edit": Calibrator({LOGIT: 1.0}, bar=0.8),
}


def fit_calibrator(sample: Sample, shares: NDArray[Any], unmarked: float = 0.0) -> Calibrator:
    """The likeliest weights, with each candidate counting for its share.

    `unmarked` is how many errors the sample leaves unmarked for each one that it marks. Taken for
    false alarms, they would teach that the clearest candidates are doubtful.
    """
    features, is_right = sample
    if (n_right := int(is_right[shares > 0].sum())) < MIN_RIGHT:
        raise InputError(
            f"Calibration needs {MIN_RIGHT} errors that the model finds and mends, and these sets "
            f"have {n_right}. Give it more passages, with their errors' suggestions."
        )
    values = np.column_stack([*features.values()]).astype(float)
    mean, spread = values.mean(axis=0), np.maximum(values.std(axis=0), 1e-3)
    x = np.column_stack([(values - mean) / spread, np.ones(len(values))])
    # The penalty pulls towards the network's own opinion, so that a small sample does no harm.
    prior = np.append(spread * [name == LOGIT for name in features], mean[[*features].index(LOGIT)])
    weights = np.zeros_like(prior)
    for _ in range(N_NEWTON_STEPS):
        p = sigmoid(x @ weights)
        truth = np.where(is_right, 1, unmarked * p / (1 + unmarked - p + 1e-12))
        gradient = x.T @ (shares * (p - truth)) + PENALTY * (weights - prior)
        curvature = (x.T * shares * p * (1 - p)) @ x + PENALTY * np.eye(len(prior))
        weights -= np.linalg.solve(curvature, gradient)
    slopes = weights[:-1] / spread
    named = dict(zip(features, slopes.round(4).tolist(), strict=True))
    return Calibrator(named, round(float(weights[-1] - slopes @ mean), 4))
