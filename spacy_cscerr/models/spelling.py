"""The default spelling model."""

import numpy as np
from torch import Tensor
from torch.nn import functional as F

from ..nn.encoder import States
from ..nn.taggers import Tagger
from ..text.merged import find_merged_typos
from ..text.vocab import N_SPECIAL, PAD
from ..text.windows import Window
from ..types import SPELLING, TextError
from .batches import Batch
from .checker import Errors
from .lattice import LatticeChecker
from .probabilities import likeliest, sigmoid
from .runners import Runner

DETECTION_WEIGHT = 3.0
N_SUGGESTIONS = 3
MIN_SUGGESTION_PROBABILITY = 0.02
CONFIDENT_SCORE = 0.7
MERGED_TYPO_SCORE = 0.9


class LatticeSpelling(LatticeChecker):
    """Scores a character by P(it is wrong) × P(its best replacement).

    A rare name looks wrong too, but nothing in particular belongs in its place.
    """

    task = "spelling"
    network_class = Tagger
    tags = (SPELLING,)

    def decode(self, batch: Batch, run: Runner, threshold: float) -> Errors:
        tags, hidden, expected, written, *_ = run("forward", *batch.inputs)
        p_wrong = sigmoid(tags[..., 0])
        at = np.nonzero((p_wrong >= threshold) & batch.is_han & batch.owned)
        found = [_merged_typos(window, threshold) for window in batch.windows]
        if not len(at[0]):
            return found
        [logits] = run("replace", hidden[at], expected[at], written[at])
        logits[np.arange(len(logits)), batch.chars[at]] = -np.inf
        candidates, p_candidates = likeliest(logits, self.vocabulary.is_han, N_SUGGESTIONS)
        scores = p_wrong[at] * p_candidates[:, 0]
        for i in np.flatnonzero(scores >= threshold):
            step, row = int(at[0][i]), at[1][i]
            likely = candidates[i, : max(1, sum(p_candidates[i] >= MIN_SUGGESTION_PROBABILITY))]
            suggestions = list(self.vocabulary.decode(likely))
            confident = bool(scores[i] >= CONFIDENT_SCORE)
            error = batch.windows[row].error(
                step - 1, step, SPELLING, scores[i], suggestions, confident
            )
            if error.suggestions and all(e.start_char != error.start_char for e in found[row]):
                found[row].append(error)
        return found

    def batch_loss(self, batch: Batch, gold: Errors, tags: Tensor, states: States) -> Tensor:
        right = np.where(batch.in_text, batch.chars, PAD)
        is_typo = np.zeros_like(batch.in_text)
        for row, errors in enumerate(gold):
            for error in errors:
                steps = slice(error.start_char + 1, error.end_char + 1)
                answer = self.vocabulary.encode("".join(error.suggestions))
                right[steps, row] = answer if len(answer) == len(right[steps]) else PAD
                is_typo[steps, row] = right[steps, row] != batch.chars[steps, row]
        right[right < N_SPECIAL] = PAD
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


def _merged_typos(window: Window, threshold: float) -> list[TextError]:
    if not window.traditional or threshold > MERGED_TYPO_SCORE:
        return []
    return [
        TextError(*window.span(i, i + 1), SPELLING, MERGED_TYPO_SCORE, [right], confident=True)
        for i, right in find_merged_typos(window.written, window.text)
        if i in window.own
    ]
