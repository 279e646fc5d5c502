"""A logistic regression that turns the clues about a candidate error into its probability."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from .probabilities import sigmoid

ODDS = "odds"  # the clue that every judge has: the network's own log-odds
PENALTY = 5.0  # on squared weights, for clues of unit variance
MIN_RIGHT = 30
N_NEWTON_STEPS = 25
EDIT_PRECISION = 0.81  # in every set, of the edits that reach the bar
# Real documents have far fewer errors than any dev set, so a lower bar lets through mostly damage.
MIN_BAR = 0.75
BARS = np.arange(round(100 * MIN_BAR), 100) / 100

Clues = dict[str, NDArray[Any]]  # a value for each candidate


class Sample(NamedTuple):
    """Candidates whose truth is known."""

    clues: Clues
    is_right: NDArray[np.bool_]


@dataclass(frozen=True)
class Judge:
    """
    Attributes:
        weights: What each clue adds to the log-odds.
        bias: The log-odds before any clue.
        bar: The probability from which an edit is sure enough to apply unseen.
    """

    weights: dict[str, float]
    bias: float = 0.0
    bar: float = 1.0

    def __call__(self, clues: Clues) -> NDArray[np.float64]:
        # No matrix product: its rounding would depend on the other candidates of the batch.
        terms = (weight * clues[name].astype(float) for name, weight in self.weights.items())
        return sigmoid(sum(terms, np.array(self.bias)))

    def is_sure(self, probability: float) -> bool:
        return bool(probability >= max(self.bar, MIN_BAR))


def join_samples(samples: Sequence[Sample]) -> Sample:
    clues = {name: np.concatenate([s.clues[name] for s in samples]) for name in samples[0].clues}
    return Sample(clues, np.concatenate([sample.is_right for sample in samples]))


def fit_judge(sets: Sequence[Sample]) -> Judge:
    """The likeliest weights for all the sets together, and the lowest bar that suits each."""
    if (n_right := sum(int(sample.is_right.sum()) for sample in sets)) < MIN_RIGHT:
        raise InputError(
            f"Calibration needs {MIN_RIGHT} errors that the model finds and mends, and these sets "
            f"have {n_right}. Give it more passages, with their errors' suggestions."
        )
    clues, is_right = join_samples(sets)
    values = np.column_stack([*clues.values()]).astype(float)
    mean, spread = values.mean(axis=0), np.maximum(values.std(axis=0), 1e-3)
    x = np.column_stack([(values - mean) / spread, np.ones(len(values))])
    # The penalty pulls towards the network's own opinion, so that a small sample does no harm.
    prior = np.append(spread * [name == ODDS for name in clues], mean[[*clues].index(ODDS)])
    weights = np.zeros_like(prior)
    for _ in range(N_NEWTON_STEPS):
        p = sigmoid(x @ weights)
        gradient = x.T @ (p - is_right) + PENALTY * (weights - prior)
        weights -= np.linalg.solve((x.T * p * (1 - p)) @ x + PENALTY * np.eye(len(prior)), gradient)
    slopes = weights[:-1] / spread
    named = dict(zip(clues, slopes.round(4).tolist(), strict=True))
    judge = Judge(named, round(float(weights[-1] - slopes @ mean), 4))
    verdicts = [(judge(s.clues), s.is_right) for s in sets if s.is_right.any()]
    for bar in BARS.tolist():
        if all(right[p >= bar].sum() >= EDIT_PRECISION * sum(p >= bar) for p, right in verdicts):
            break
    return Judge(judge.weights, judge.bias, bar)
