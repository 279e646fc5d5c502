"""Suggestions for grammar errors: what belongs in a span, a character at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...runtime.int8 import Runner
from ...text.vocab import PAD
from ...types import MISSING, SELECTION, States
from ..batches import Batch
from ..probabilities import likeliest, sigmoid
from .tags import Stretch

N_SUGGESTIONS = 3
MAX_SUGGESTION = 4
MIN_SUGGESTION_PROBABILITY = 0.03

Suggestions = list[tuple[float, str]]  # with their probabilities, best first
Draft = tuple[Stretch, list[int]]  # with the ids written for it so far


def write_phrases(
    batch: Batch, run: Runner, states: Any, spans: list[Stretch], min_chance: float
) -> dict[Stretch, Suggestions]:
    """For each M and S span, the likeliest first characters, each with its likeliest rest.

    But for the first, they must have `min_chance` of mending the text.
    """
    drafts: list[Draft] = []
    chances: list[float] = []
    for label, method in ((MISSING, "insert"), (SELECTION, "replace")):
        if chosen := [span for span in spans if span.label == label]:
            [logits] = run(method, *first_inputs(states, chosen, label))
            ids, p = likeliest(logits, batch.vocabulary.is_writable, N_SUGGESTIONS)
            chance = p * np.array([[span.probability] for span in chosen])
            is_worth = (p >= MIN_SUGGESTION_PROBABILITY) & (chance >= min_chance)
            for i, rank in np.argwhere(is_worth | (p == p[:, :1])).tolist():
                drafts.append((chosen[i], [ids[i, rank]]))
                chances.append(float(p[i, rank]))
    growing = list(range(len(drafts)))
    for length in range(1, MAX_SUGGESTION):
        if not growing:
            break
        logits, finish = run("extend", *next_inputs(batch, states, [drafts[i] for i in growing]))
        p_finish, p_next = sigmoid(finish[:, 0]), np.zeros(len(growing), np.float32)
        ids = np.zeros(len(growing), np.int64)
        open_rows = np.flatnonzero(p_finish < 0.5)  # no character can beat the others' end
        if len(open_rows):
            allowed = batch.vocabulary.followers([drafts[growing[i]][1][-1] for i in open_rows])
            best, p = likeliest(logits[open_rows], allowed, 1)
            ids[open_rows], p_next[open_rows] = best[:, 0], p[:, 0] * (1 - p_finish[open_rows])
        for i, new, going, stopping in zip(growing, ids.tolist(), p_next, p_finish, strict=True):
            chances[i] *= float(max(going, stopping))
            if going > stopping:
                drafts[i][1].append(new)
        growing = [i for i in growing if len(drafts[i][1]) > length]
    phrases: dict[Stretch, Suggestions] = {}
    for (span, phrase), chance in zip(drafts, chances, strict=True):
        phrases.setdefault(span, []).append((chance, batch.vocabulary.decode(phrase)))
    return {span: sorted(options, reverse=True) for span, options in phrases.items()}


def first_inputs(states: States, spans: Sequence[Stretch], label: str) -> tuple[Any, ...]:
    """The arguments of `insert` or `replace`."""
    at = np.array([span.start for span in spans]), np.array([span.row for span in spans])
    if label == MISSING:
        return states.hidden[at], states.left[at], states.onward[at]
    return states.hidden[at], states.expected[at], states.written[at]


def next_inputs(batch: Batch, states: States, drafts: Sequence[Draft]) -> tuple[Any, ...]:
    """The arguments of `extend`."""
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


def rotations(written: str, p_pivot: NDArray[Any]) -> Suggestions:
    shares = (p_pivot[1:] + 1e-6) / (p_pivot[1:] + 1e-6).sum()
    options = [(float(p), written[i:] + written[:i]) for i, p in enumerate(shares, 1)]
    best, *others = sorted(options, reverse=True)[:N_SUGGESTIONS]
    return [best, *(option for option in others if option[0] >= best[0] / 2)]
