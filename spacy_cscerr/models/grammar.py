"""The default grammar model."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional as F

from ..nn.encoder import States
from ..nn.taggers import PhraseTagger
from ..text.vocab import N_SPECIAL, PAD
from ..types import MISSING, REDUNDANT, SELECTION, WORD_ORDER
from .batches import Batch
from .checker import Errors
from .grammar_tags import (
    INSIDE,
    PIVOT,
    PRETRAINED_AS,
    SPAN_LABELS,
    Span,
    decode_spans,
    encode_tags,
    label_of,
)
from .lattice import LatticeChecker
from .probabilities import likeliest, sigmoid
from .runners import Runner

TAG_WEIGHT = 1.5
SUGGESTION_WEIGHT = 0.3
N_SUGGESTIONS = 3
MAX_SUGGESTION = 4
MIN_SUGGESTION_PROBABILITY = 0.03
CONFIDENT_EDIT = 0.8

Suggestions = list[tuple[float, str]]  # with their probabilities, best first


class LatticeGrammar(LatticeChecker):
    """Finds typed spans, then writes what belongs in them one character at a time."""

    task = "grammar"
    network_class = PhraseTagger
    tags = PRETRAINED_AS

    def inputs(self, batch: Batch) -> tuple[Any, ...]:
        return *batch.inputs, batch.mark_repeats()

    def decode(self, batch: Batch, run: Runner, threshold: float) -> Errors:
        logits, *arrays = run("forward", *self.inputs(batch))
        tags = sigmoid(logits)
        spans = decode_spans(batch, tags, threshold)
        phrases = self._write_phrases(batch, run, States._make(arrays), spans)
        readings: dict[Any, list[tuple[Span, Suggestions]]] = {}
        for span in spans:
            text = batch.windows[span.row].text
            before, written = text[: span.start - 1], text[span.start - 1 : span.end - 1]
            if span.label == WORD_ORDER:
                suggestions = _rotations(written, tags[span.start : span.end, span.row, PIVOT])
            else:
                suggestions = [(1.0, "")] if span.label == REDUNDANT else phrases[span]
            suggestions = [(p, new) for p, new in suggestions if new != written]
            # 喜 for 喜欢 is an M and an S: what is mended the same way is one error.
            mended = before + suggestions[0][1] + text[span.end - 1 :] if suggestions else span
            readings.setdefault((span.row, mended), []).append((span, suggestions))
        found: Errors = [[] for _ in batch.windows]
        for same in readings.values():
            p_edit = sum(span.probability * options[0][0] for span, options in same if options)
            span, suggestions = max(same)
            place = span.start - 1, span.end - 1, span.label
            texts, confident = [text for _, text in suggestions], p_edit >= CONFIDENT_EDIT
            found[span.row].append(
                batch.windows[span.row].error(*place, span.score, texts, confident)
            )
        return found

    def _write_phrases(
        self, batch: Batch, run: Runner, states: Any, spans: list[Span]
    ) -> dict[Span, Suggestions]:
        """For each M and S span, the likeliest first characters, each with its likeliest rest."""
        drafts: list[tuple[Span, list[int]]] = []
        chances: list[float] = []
        for label, method in ((MISSING, "insert"), (SELECTION, "replace")):
            if chosen := [span for span in spans if span.label == label]:
                [logits] = run(method, *_first_inputs(states, chosen, label))
                ids, p = likeliest(logits, self.vocabulary.is_writable, N_SUGGESTIONS)
                for i, rank in np.argwhere((p >= MIN_SUGGESTION_PROBABILITY) | (p == p[:, :1])):
                    drafts.append((chosen[i], [ids[i, rank]]))
                    chances.append(float(p[i, rank]))
        growing = list(range(len(drafts)))
        for length in range(1, MAX_SUGGESTION):
            if not growing:
                break
            logits, finish = run(
                "extend", *_next_inputs(batch, states, [drafts[i] for i in growing])
            )
            allowed = self.vocabulary.followers([drafts[i][1][-1] for i in growing])
            ids, p_next = likeliest(logits, allowed, 1)
            p_finish = sigmoid(finish[:, 0])
            p_next = p_next[:, 0] * (1 - p_finish)
            for i, new, going, stopping in zip(growing, ids[:, 0], p_next, p_finish, strict=True):
                chances[i] *= float(max(going, stopping))
                if going > stopping:
                    drafts[i][1].append(new)
            growing = [i for i in growing if len(drafts[i][1]) > length]
        phrases: dict[Span, Suggestions] = {}
        for (span, phrase), chance in zip(drafts, chances, strict=True):
            phrases.setdefault(span, []).append((chance, self.vocabulary.decode(phrase)))
        return {span: sorted(options, reverse=True) for span, options in phrases.items()}

    def batch_loss(self, batch: Batch, gold: Errors, tags: Tensor, states: States) -> Tensor:
        targets, counted = encode_tags(batch, gold)
        tagging = F.binary_cross_entropy_with_logits(
            tags, self.tensor(targets), self.tensor(counted), reduction="sum"
        )
        in_span = targets[..., [INSIDE[label] for label in SPAN_LABELS]].any(axis=-1)
        right = np.where(in_span | (batch.chars < N_SPECIAL), PAD, batch.chars)
        writing = self._writing_loss(batch, gold, states)
        return TAG_WEIGHT * tagging + SUGGESTION_WEIGHT * writing + self.cloze_loss(states, right)

    def _writing_loss(self, batch: Batch, gold: Errors, states: States) -> Tensor:
        answers = []
        for row, errors in enumerate(gold):
            for error in errors:
                span = Span(1, row, error.start_char + 1, error.end_char + 1, label_of(error))
                ids = self.vocabulary.encode("".join(error.suggestions)).tolist()
                if span.label in (MISSING, SELECTION) and 0 < len(ids) <= MAX_SUGGESTION:
                    answers.append((span, ids))
        loss = self.tensor(0.0)
        for label, head in ((MISSING, self.network.insert), (SELECTION, self.network.replace)):
            if chosen := [(span, ids) for span, ids in answers if span.label == label]:
                logits = head(*_first_inputs(states, [span for span, _ in chosen], label))
                firsts = self.tensor([ids[0] for _, ids in chosen])
                loss = loss + F.cross_entropy(logits.float(), firsts, reduction="sum")
        if answers:
            drafts = [(span, ids[: i + 1]) for span, ids in answers for i in range(len(ids))]
            following = self.tensor([new for _, ids in answers for new in (*ids[1:], PAD)])
            *rows, chars = _next_inputs(batch, states, drafts)
            logits, finish = self.network.extend(*rows, self.tensor(chars))
            loss = loss + F.cross_entropy(
                logits.float(), following, ignore_index=PAD, reduction="sum"
            )
            loss = loss + F.binary_cross_entropy_with_logits(
                finish[:, 0].float(), (following == PAD).float(), reduction="sum"
            )
        return loss


def _first_inputs(states: States, spans: Sequence[Span], label: str) -> tuple[Any, ...]:
    """The arguments of `insert` or `replace`. The states may be tensors or arrays."""
    at = np.array([span.start for span in spans]), np.array([span.row for span in spans])
    if label == MISSING:
        return states.hidden[at], states.left[at], states.onward[at]
    return states.hidden[at], states.expected[at], states.written[at]


def _next_inputs(
    batch: Batch, states: States, drafts: Sequence[tuple[Span, list[int]]]
) -> tuple[Any, ...]:
    """The arguments of `extend`, for spans and the ids written for them so far."""
    rows, starts, ends, lengths, last = np.array(
        [(span.row, span.start, span.end, len(ids), ids[-1]) for span, ids in drafts]
    ).T
    steps = np.minimum(starts + lengths, ends)
    replaced = np.where(steps < ends, batch.chars[steps, rows], PAD)
    return (
        states.hidden[starts, rows],
        states.left[starts, rows],
        states.onward[ends, rows],
        states.expected[steps, rows],
        np.stack([last, replaced], axis=1),
    )


def _rotations(written: str, p_pivot: NDArray[Any]) -> Suggestions:
    shares = (p_pivot[1:] + 1e-6) / (p_pivot[1:] + 1e-6).sum()
    options = [(float(p), written[i:] + written[:i]) for i, p in enumerate(shares, 1)]
    best, *others = sorted(options, reverse=True)[:N_SUGGESTIONS]
    return [best, *(option for option in others if option[0] >= best[0] / 2)]
