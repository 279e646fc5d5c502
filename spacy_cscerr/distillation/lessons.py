"""How far a student's answers on a batch are from its teachers'."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from ..detection.batches import Batch
from ..detection.grammar.phrases import gold_phrases, next_inputs, prefixes
from ..detection.grammar.tags import CONTINUES, INSIDE, PIVOT, STARTS, encode_tags
from ..models.grammar import SUGGESTION_WEIGHT, TAG_WEIGHT
from ..models.lattice import CLOZE_STRIDE, CLOZE_WEIGHT, NORMALISER_WEIGHT, LatticeChecker
from ..models.spelling import DETECTION_WEIGHT
from ..nn.teachers import Committee
from ..types import MISSING, SELECTION, WORD_ORDER, Errors, States

TEMPERATURE = 1.5  # of the tags: a teacher's faint doubts say much about what is fluent
POSITIONS_PER_CANDIDATE = 16


class Lesson:
    """One batch as the teachers and the student read it. Losses are summed over positions.

    The batch's own errors only say where to practise long suggestions, so may be incomplete.
    """

    def __init__(self, checker: LatticeChecker, teachers: Committee, batch: Batch) -> None:
        self._checker, self._batch = checker, batch
        self._student, self._teachers = checker.network, teachers
        inputs = [checker.tensor(x) for x in batch.inputs_for(checker.task)]
        self._in_text = checker.tensor(batch.in_text)
        self._their_tags, *theirs = teachers(*inputs)
        self._our_tags, *ours = self._student(*inputs)
        self._theirs, self._ours = States(*theirs), States(*ours)

    def loss(self, gold: Errors, state_weight: float) -> Tensor:
        answers = self._spelling() if self._checker.task == "spelling" else self._grammar(gold)
        return answers + self._cloze() + state_weight * self._states()

    def _spelling(self) -> Tensor:
        p_wrong = self._their_tags[..., 0].sigmoid()
        return DETECTION_WEIGHT * self._tags(self._in_text[..., None]) + self._replacing(p_wrong)

    def _grammar(self, gold: Errors) -> Tensor:
        p = self._their_tags.sigmoid()
        counted = self._checker.tensor(encode_tags(self._batch, [[]] * len(gold))[1])
        for label, column in (*CONTINUES.items(), (WORD_ORDER, PIVOT)):
            counted[..., column] = p[..., INSIDE[label]] * self._in_text
        p_gap = p[..., STARTS[MISSING]] * counted[..., STARTS[MISSING]]
        writing = (
            self._replacing(p[..., STARTS[SELECTION]])
            + self._naming("insert", lambda s: (s.hidden, s.left, s.onward), p_gap)
            + self._extending(gold)
        )
        return TAG_WEIGHT * self._tags(counted) + SUGGESTION_WEIGHT * writing

    def _tags(self, counted: Tensor) -> Tensor:
        ours, theirs = self._our_tags.float() / TEMPERATURE, self._their_tags / TEMPERATURE
        return TEMPERATURE * (_binary_divergence(ours, theirs) * counted).sum()

    def _replacing(self, p_wrong: Tensor) -> Tensor:
        weights = p_wrong * self._in_text
        return self._naming("replace", lambda s: (s.hidden, s.expected, s.written), weights)

    def _naming(self, head: str, inputs: Callable[[States], Any], weights: Tensor) -> Tensor:
        """The characters that `head` suggests where `weights` are greatest."""
        weights, at = weights.flatten().topk(weights.numel() // POSITIONS_PER_CANDIDATE + 1)
        ours, theirs = (
            getattr(network, head)(*(x.flatten(0, 1).index_select(0, at) for x in inputs(states)))
            for network, states in ((self._student, self._ours), (self._teachers, self._theirs))
        )
        return (_divergence(ours, theirs) * weights).sum()

    def _extending(self, gold: Errors) -> Tensor | float:
        if not (drafts := prefixes(gold_phrases(self._batch, gold))):
            return 0.0
        answers = []
        for network, states in ((self._student, self._ours), (self._teachers, self._theirs)):
            *rows, chars = next_inputs(self._batch, states, drafts)
            answers.append(network.extend(*rows, self._checker.tensor(chars)))
        (ours, our_finish), (theirs, their_finish) = answers
        going_on = _divergence(ours, theirs) * (-their_finish[:, 0]).sigmoid()
        return going_on.sum() + _binary_divergence(our_finish.float(), their_finish).sum()

    def _cloze(self) -> Tensor:
        """Against the frozen towers, not the text: the student mustn't learn its rows by heart."""
        ours, theirs = (
            self._student.encoder.tables.output(expected.flatten(0, 1)[::CLOZE_STRIDE]).float()
            for expected in (self._ours.expected, self._teachers.first(self._theirs.expected))
        )
        loss = _divergence(ours, theirs) + NORMALISER_WEIGHT * ours.logsumexp(-1).square()
        return CLOZE_WEIGHT * CLOZE_STRIDE * (loss * self._in_text.flatten()[::CLOZE_STRIDE]).sum()

    def _states(self) -> Tensor:
        theirs = self._teachers.first(self._theirs.hidden)
        return ((1 - F.cosine_similarity(self._ours.hidden, theirs, dim=-1)) * self._in_text).sum()


def _divergence(ours: Tensor, theirs: Tensor) -> Tensor:
    """Kullback-Leibler, for each row of two arrays of logits."""
    ours, theirs = (x.log_softmax(-1, dtype=torch.float32) for x in (ours, theirs))
    return F.kl_div(ours, theirs, reduction="none", log_target=True).sum(-1)


def _binary_divergence(ours: Tensor, theirs: Tensor) -> Tensor:
    return F.softplus(ours) - F.softplus(theirs) - theirs.sigmoid() * (ours - theirs)
