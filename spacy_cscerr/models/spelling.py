"""The default spelling model."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional as F

from ..nn.encoder import States
from ..nn.taggers import Tagger
from ..noise.typos import PARTICLES
from ..text.vocab import N_SPECIAL, PAD
from ..text.windows import Window
from ..types import SPELLING, Passage
from .batches import Batch
from .checker import Errors
from .judge import MIN_BAR, ODDS, Clues, Judge, Sample, fit_judge
from .lattice import LatticeChecker
from .listed_typos import find_listed_typos
from .probabilities import likeliest, log_odds, sigmoid
from .runners import Runner
from .typo_clues import typo_clues
from .typos import Typo, Typos, complete_idioms, mend, reconcile

DETECTION_WEIGHT = 3.0
N_SUGGESTIONS = 3
MIN_SUGGESTION_PROBABILITY = 0.02
FLOOR = 0.03  # a replacement that the network gives less isn't judged
REREAD_SCORE = 0.1
DOUBT_SCORE = 0.35  # of a typo that is left beside a fix, or on it


class Suspects(NamedTuple):
    """Characters that may be wrong. The arrays are (suspects,) or (suspects, N_SUGGESTIONS)."""

    steps: NDArray[np.int64]
    rows: NDArray[np.int64]
    offers: NDArray[np.int64]
    p_offers: NDArray[Any]  # given that the character is wrong
    scores: NDArray[Any]  # that it is wrong, and the offer right

    @property
    def judged(self) -> NDArray[np.bool_]:
        return self.scores >= FLOOR


class LatticeSpelling(LatticeChecker):
    """Scores a replacement by P(the character is wrong) × P(this one belongs), then judges it.

    A rare name looks wrong too, but nothing in particular belongs in its place.
    """

    task = "spelling"
    network_class = Tagger
    tags = (SPELLING,)
    plain_judges = {"typo": Judge({ODDS: 1.0}, bar=MIN_BAR)}

    def decode(self, batch: Batch, run: Runner, threshold: float) -> Errors:
        found = self._find_typos(batch, run, min(threshold, REREAD_SCORE))
        self._reread(batch.windows, run, found)
        return [
            [
                error
                for position, typo in complete_idioms(window.text, typos).items()
                if typo.score >= threshold
                and position in window.own
                and (error := typo.record(window, position)).suggestions
            ]
            for window, typos in zip(batch.windows, found, strict=True)
        ]

    def _find_typos(self, batch: Batch, run: Runner, threshold: float) -> list[Typos]:
        judge = self.judges["typo"]
        p_wrong, states = self._read(batch, run)
        found = find_listed_typos(batch, run, states)
        if not (suspects := self._suspect(batch, run, p_wrong, states, min(threshold, FLOOR))):
            return found
        scores, judged = suspects.scores.astype(float), suspects.judged
        if judged.any() and judge.weights.keys() != {ODDS}:
            scores[judged] = judge(self._clues(batch, run, p_wrong, states, suspects))
        for i in np.flatnonzero(scores.max(axis=1) >= threshold):
            step, row, score = int(suspects.steps[i]), suspects.rows[i], scores[i].max()
            best, *others = np.argsort(-scores[i], kind="stable")
            ranks = [
                best,
                *(r for r in others if suspects.p_offers[i, r] >= MIN_SUGGESTION_PROBABILITY),
            ]
            suggestions = self.vocabulary.decode(suspects.offers[i, ranks])
            found[row].setdefault(step - 1, Typo(score, suggestions, judge.is_sure(score)))
        return found

    def _reread(self, windows: Sequence[Window], run: Runner, found: list[Typos]) -> None:
        """Read a window again with its confident fixes made, if it has other suspects too.

        One typo hides the next, so mending it alone could leave half a word, as in 熙熙攘壤.
        """
        rows = [
            row
            for row, typos in enumerate(found)
            if any(typo.confident for typo in typos.values())
            and sum(typo.score >= REREAD_SCORE for typo in typos.values()) > 1
        ]
        if not rows:
            return
        mended = Batch([mend(windows[row], found[row]) for row in rows], self.vocabulary)
        for row, again in zip(rows, self._find_typos(mended, run, DOUBT_SCORE), strict=True):
            found[row] = reconcile(windows[row].text, found[row], again)

    def fit_judges(
        self, sets: Sequence[Sequence[Passage]], text: Sequence[str]
    ) -> dict[str, Judge]:
        return {"typo": fit_judge(self.samples(self._sample, sets))}

    def _sample(self, batch: Batch, run: Runner, gold: Errors) -> Sample | None:
        p_wrong, states = self._read(batch, run)
        suspects = self._suspect(batch, run, p_wrong, states, FLOOR)
        if not suspects or not suspects.judged.any():
            return None
        clues = self._clues(batch, run, p_wrong, states, suspects)
        which, ranks = np.nonzero(suspects.judged)
        at, offers = (suspects.steps[which], suspects.rows[which]), suspects.offers[which, ranks]
        # The corpora mark 的 for 地 or 得 only now and then, so they can't say who is right there.
        particles = self.vocabulary.encode("".join(PARTICLES))
        kept = ~(np.isin(batch.chars[at], particles) & np.isin(offers, particles))
        is_right = self._answers(batch, gold)[0][at] == offers
        return Sample({name: clue[kept] for name, clue in clues.items()}, is_right[kept])

    def _read(self, batch: Batch, run: Runner) -> tuple[NDArray[Any], Any]:
        tags, *states = run("forward", *batch.inputs)
        return sigmoid(tags[..., 0]), States._make(states)

    def _suspect(
        self, batch: Batch, run: Runner, p_wrong: NDArray[Any], states: Any, floor: float
    ) -> Suspects | None:
        at = np.nonzero((p_wrong >= floor) & batch.is_han & batch.owned)
        if not len(at[0]):
            return None
        [logits] = run("replace", states.hidden[at], states.expected[at], states.written[at])
        logits[np.arange(len(logits)), batch.chars[at]] = -np.inf
        offers, p_offers = likeliest(logits, self.vocabulary.is_han, N_SUGGESTIONS)
        return Suspects(at[0], at[1], offers, p_offers, p_wrong[at][:, None] * p_offers)

    def _clues(
        self, batch: Batch, run: Runner, p_wrong: NDArray[Any], states: Any, suspects: Suspects
    ) -> Clues:
        """For each offer that reaches the floor."""
        judged = np.nonzero(suspects.judged)
        steps, rows, offers = (
            suspects.steps[judged[0]],
            suspects.rows[judged[0]],
            suspects.offers[judged],
        )
        fit, n_chars = states.fit[..., 0], batch.lengths[rows] - 2
        [offer_fit] = run("fit", states.expected[steps, rows], offers)
        texts = [batch.windows[row].text for row in rows]
        return {
            ODDS: log_odds(suspects.scores[judged]),
            "offer": np.log(suspects.p_offers[judged]),
            "written_fit": fit[steps, rows],
            "offer_fit": offer_fit[:, 0],
            "window_fit": batch.sums_upto(fit)[-1, rows] / n_chars,
            "neighbour": np.maximum(p_wrong[steps - 1, rows], p_wrong[steps + 1, rows]),
            "length": np.log(n_chars),
        } | typo_clues(
            zip(texts, (steps - 1).tolist(), self.vocabulary.decode(offers), strict=True)
        )

    def _answers(self, batch: Batch, gold: Errors) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """(steps, batch): the id that belongs there, or PAD if unknown; and the typos."""
        right = np.where(batch.in_text, batch.chars, PAD)
        is_typo = np.zeros_like(batch.in_text)
        for row, errors in enumerate(gold):
            for error in errors:
                steps = slice(error.start_char + 1, error.end_char + 1)
                answer = self.vocabulary.encode("".join(error.suggestions))
                right[steps, row] = answer if len(answer) == len(right[steps]) else PAD
                is_typo[steps, row] = right[steps, row] != batch.chars[steps, row]
        right[right < N_SPECIAL] = PAD
        return right, is_typo

    def batch_loss(self, batch: Batch, gold: Errors, tags: Tensor, states: States) -> Tensor:
        right, is_typo = self._answers(batch, gold)
        detection = F.binary_cross_entropy_with_logits(
            tags[..., 0],
            self.tensor(is_typo).float(),
            self.tensor(batch.in_text).float(),
            reduction="sum",
        )
        at = tuple(map(self.tensor, np.nonzero(is_typo & (right != PAD))))
        logits = self.network.replace(states.hidden[at], states.expected[at], states.written[at])
        replacement = F.cross_entropy(logits.float(), self.tensor(right)[at], reduction="sum")
        return DETECTION_WEIGHT * detection + replacement + self.cloze_loss(states, right)
