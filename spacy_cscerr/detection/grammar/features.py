"""What the rest of a window says about a grammar error, beside the network's opinion."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...types import GRAMMAR_LABELS
from ..batches import Batch
from ..calibrator import CONTEXT, LOGIT, Features
from .tags import STARTS, Stretch

# Errors a character in the rest of the window at which `CONTEXT` halves a span's odds.
HALVING_RATE = 0.01
PRIOR_CHARS = 5  # imagined characters at that rate, which steady the estimate in a short window


def span_features(
    batch: Batch,
    tags: NDArray[Any],
    fit: NDArray[Any],
    spans: Sequence[Stretch],
    logits: NDArray[Any],
) -> Features:
    """For spans with these logits, given the tags' probabilities and `States.fit`.

    In fluent writing, a phrase that surprises the model is far more often rare than wrong. So
    most features come twice: as they are, and for as far as the window reads cleanly otherwise.
    """
    rows, starts, ends = np.array([(span.row, span.start, span.end) for span in spans]).T
    labels, n_chars = np.array([span.label for span in spans]), batch.lengths[rows] - 2
    errors_upto = batch.sums_upto(tags[..., list(STARTS.values())].sum(axis=-1))
    before, last = np.maximum(0, starts - 3), np.minimum(n_chars, ends + 1)
    n_errors = errors_upto[-1, rows] - errors_upto[last, rows] + errors_upto[before, rows]
    rate = (n_errors + HALVING_RATE * PRIOR_CHARS) / (n_chars - last + before + PRIOR_CHARS)
    cleanness = HALVING_RATE / (rate + HALVING_RATE)
    fit_upto, widths = batch.sums_upto(fit), np.maximum(1, ends - starts)
    features = {
        "sure": np.maximum(logits, 0),
        "fit": (fit_upto[starts + widths - 1, rows] - fit_upto[starts - 1, rows]) / widths,
        "length": np.log(n_chars),
        **{label: labels == label for label in GRAMMAR_LABELS},
    }
    in_clean = {f"clean_{name}": feature * cleanness for name, feature in features.items()}
    return {LOGIT: logits, CONTEXT: np.log1p(-cleanness)} | features | in_clean
