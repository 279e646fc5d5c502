"""From a reading to its typos.

A replacement starts from P(the character is wrong) × P(this one belongs), and is then calibrated.
A rare name looks wrong too, but nothing in particular belongs in its place.
"""

from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...text.windows import MAX_WINDOW
from ...types import SPELLING
from ..batches import Batch
from ..calibrator import LOGIT, Features
from ..candidates import Candidate
from ..detector import Reading
from ..grammar.tags import TYPO
from ..probabilities import likeliest, logit, sigmoid
from .features import typo_features
from .listed import find_listed_typos
from .rereading import IDIOM_LENGTH, Typos, complete_idioms, mend, reconcile

N_SUGGESTIONS = 3
MIN_SUGGESTION_PROBABILITY = 0.02
FLOOR = 0.03  # a replacement that the network gives less isn't calibrated
REREAD_SCORE = 0.1
DOUBT_SCORE = 0.35  # of a typo that is left beside a fix, or on it


class Replacements:
    """The likeliest characters for each one that may be wrong.

    Attributes:
        steps, rows: (characters,): where they are.
        ids: (characters, N_SUGGESTIONS), as are the next two.
        p_given_wrong: That the id belongs there, if the character is wrong.
        scores: That the character is wrong, and the id right.
    """

    def __init__(self, reading: Reading, floor: float) -> None:
        detector, batch, logits, states = self._reading = reading
        self._p_wrong = sigmoid(logits[..., TYPO])
        at = np.nonzero((self._p_wrong >= floor) & batch.is_han & batch.owned)
        self.steps, self.rows = at
        if len(self.steps):
            inputs = states.hidden[at], states.expected[at], states.written[at]
            [logits] = detector.run("replace", *inputs)
            logits[np.arange(len(logits)), batch.chars[at]] = -np.inf
        else:
            logits = np.empty((0, len(batch.vocabulary.chars)), np.float32)
        self.ids, self.p_given_wrong = likeliest(logits, batch.vocabulary.is_han, N_SUGGESTIONS)
        self.scores: NDArray[Any] = self._p_wrong[at][:, None] * self.p_given_wrong
        self.is_calibrated = self.scores >= FLOOR

    def features(self) -> Features:
        """Of each replacement that `is_calibrated`."""
        detector, batch, _, states = self._reading
        chosen = np.nonzero(self.is_calibrated)
        steps, rows, ids = self.steps[chosen[0]], self.rows[chosen[0]], self.ids[chosen]
        fit, n_chars, p_wrong = states.fit[..., 0], batch.lengths[rows] - 2, self._p_wrong
        [suggestion_fit] = detector.run("fit", states.expected[steps, rows], ids)
        texts = [batch.windows[row].text for row in rows]
        edits = zip(texts, (steps - 1).tolist(), batch.vocabulary.decode(ids), strict=True)
        return {
            LOGIT: logit(self.scores[chosen]),
            "suggestion": np.log(self.p_given_wrong[chosen]),
            "written_fit": fit[steps, rows],
            "suggestion_fit": suggestion_fit[:, 0],
            "window_fit": batch.sums_upto(fit)[-1, rows] / n_chars,
            "neighbour": np.maximum(p_wrong[steps - 1, rows], p_wrong[steps + 1, rows]),
            "length": np.log(n_chars),
        } | typo_features(edits, detector.statistics)


def find_typos(reading: Reading, threshold: float) -> list[list[Candidate]]:
    found = _calibrated_typos(reading, min(threshold, REREAD_SCORE))
    _reread(reading, found)
    return [
        [
            typo
            for typo in complete_idioms(window.text, typos, reading.detector).values()
            if typo.score >= threshold and typo.start in window.own
        ]
        for window, typos in zip(reading.batch.windows, found, strict=True)
    ]


def _calibrated_typos(reading: Reading, threshold: float) -> list[Typos]:
    calibrator, found = reading.detector.calibrators["typo"], find_listed_typos(reading)
    options = Replacements(reading, min(threshold, FLOOR))
    scores = options.scores.astype(float)
    if options.is_calibrated.any() and calibrator.needs_features:
        scores[options.is_calibrated] = calibrator(options.features())
    for i in np.flatnonzero(scores.max(axis=1) >= threshold):
        end, score = int(options.steps[i]), scores[i].max()
        best, *others = np.argsort(-scores[i], kind="stable")
        others = [r for r in others if options.p_given_wrong[i, r] >= MIN_SUGGESTION_PROBABILITY]
        chars = reading.batch.vocabulary.decode(options.ids[i, ranks := [best, *others]])
        chances, is_sure = options.scores[i, ranks].tolist(), calibrator.is_sure(score)
        typo = Candidate(end - 1, end, SPELLING, score, chars, is_sure, chances=chances)
        found[options.rows[i]].setdefault(typo.start, typo)
    return found


def _reread(reading: Reading, found: list[Typos]) -> None:
    """Read a window again with its confident fixes made, if it has other candidates too.

    One typo hides the next, so mending it alone could leave half a word.
    """
    detector, windows = reading.detector, reading.batch.windows
    # Only a model from before profiles pays for a second reading of typos that are far apart.
    reach = MAX_WINDOW if "spelling" not in detector.profiles else IDIOM_LENGTH
    rows = [
        row
        for row, typos in enumerate(found)
        if any(
            sure.confident and other.score >= REREAD_SCORE and abs(sure.start - other.start) < reach
            for sure, other in permutations(typos.values(), 2)
        )
    ]
    if rows:
        mended = Batch([mend(windows[row], found[row]) for row in rows], detector.vocabulary)
        again = _calibrated_typos(detector.read(mended), DOUBT_SCORE)
        for row, typos in zip(rows, again, strict=True):
            found[row] = reconcile(windows[row].text, found[row], typos)
