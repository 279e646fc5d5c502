"""Logits to probabilities, in NumPy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def sigmoid(logits: NDArray[Any]) -> NDArray[Any]:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


def likeliest(
    logits: NDArray[Any], allowed: NDArray[np.bool_], n_best: int
) -> tuple[NDArray[np.int64], NDArray[Any]]:
    """The best `allowed` columns of each row, and their probabilities among all the columns."""
    weights = logits - logits.max(axis=1, keepdims=True)
    np.exp(weights, out=weights)
    totals = weights.sum(axis=1)
    weights *= allowed
    rows = np.arange(len(logits))
    columns = np.empty((len(logits), n_best), np.int64)
    probabilities = np.empty((len(logits), n_best), np.float32)
    for rank in range(n_best):  # for so few, quicker than partitioning
        columns[:, rank] = best = weights.argmax(axis=1)
        probabilities[:, rank] = weights[rows, best] / totals
        weights[rows, best] = 0
    return columns, probabilities


def logit(probabilities: NDArray[Any]) -> NDArray[np.float64]:
    p = np.clip(probabilities.astype(float), 1e-6, 1 - 1e-6)
    return np.log(p / (1 - p))
