"""A verifier's answers about an edit, as features for its calibrators."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...types import Task
from ..calibrator import Features
from ..features import Option
from ..statistics import Statistics
from .suggestions import shares_initial

FLOOR = -16.0  # of a log-probability
# An edit's gain in log-probability counts for more or less within the first, and above the second.
SMALL_GAIN, LARGE_GAIN = 3.0, 6.0
PLAUSIBLE = -5.0  # the log-probability from which a written character could well be meant

Answer = tuple[NDArray[Any], int]  # the log-probabilities in a blank, and the token in question


def cloze_features(
    task: Task,
    options: Sequence[Option],
    answers: Sequence[Sequence[Sequence[Answer]]],
    statistics: Statistics,
) -> Features:
    """`answers` has, for each option, those about its written and its mended characters."""
    old, new, least, best, entropy = np.array([_summary(*sides) for sides in answers]).T
    features = {
        "cloze_written": old,
        "cloze_plausible": np.maximum(old, PLAUSIBLE),
        "cloze_p_written": np.exp(old),
        "cloze_mended": new,
        "cloze_p_mended": np.exp(new),
        "cloze_best": best,
        "cloze_entropy": entropy,
        "cloze_small_gain": np.clip(new - old, -SMALL_GAIN, SMALL_GAIN),
        "cloze_large_gain": np.maximum(new - old - LARGE_GAIN, 0),
    }
    if task == "spelling":
        is_alike = np.array([shares_initial(o.old, o.new, statistics) for o in options])
        return features | {"same_initial": is_alike, "same_initial_gain": is_alike * (new - old)}
    # The same numbers mean another thing for each kind of edit.
    kinds = np.array([_kind(option) for option in options])
    features |= {"cloze_least": least, "cloze": np.ones(len(options))}
    return {
        f"{kind}_{name}": values * (kinds == kind)
        for kind in ("insertion", "deletion", "substitution", "word")
        for name, values in features.items()
    }


def _summary(written: Sequence[Answer], mended: Sequence[Answer]) -> list[float]:
    old, new = ([max(FLOOR, float(logs[i])) for logs, i in side] for side in (written, mended))
    best = [float(logs.max()) for logs, _ in mended]
    entropies = [-float((np.exp(logs) * logs).sum()) for logs, _ in mended]
    return [sum(x) / max(1, len(x)) for x in (old, new, [min(new)], best, entropies)]


def _kind(option: Option) -> str:
    if option.old and option.new:
        return "substitution" if option.is_substitution else "word"
    return "deletion" if option.old else "insertion"
