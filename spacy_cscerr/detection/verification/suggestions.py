"""The verifier's own suggestions: characters like the written one, and fillers for a gap."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...text.pinyin import sound_likeness
from ...types import MISSING, SPELLING
from ..detector import Reading
from ..features import Option
from ..grammar.phrases import first_inputs
from ..grammar.tags import STARTS, TYPO, Stretch
from ..probabilities import likeliest, sigmoid
from ..statistics import Statistics
from .cloze import Verifier
from .suspects import can_verify

N_ADDED = 3
MIN_LOG_PROBABILITY = {SPELLING: -7.0, MISSING: -2.5}
_HEADS = {SPELLING: ("replace", TYPO), MISSING: ("insert", STARTS[MISSING])}


def own_options(
    reading: Reading, verifier: Verifier, answered: Sequence[tuple[Option, NDArray[Any]]]
) -> Iterator[Option]:
    """More options, given the lattice's and the log-probabilities in the blank of each.

    An added option has a copy of the candidate, with that suggestion and the lattice's chance.
    """
    known = {(o.row, o.candidate[:3], o.new) for o, _ in answered}
    for label in _HEADS:
        single = {
            (o.row, o.candidate.start): (o, answer)
            for o, answer in answered
            if o.candidate.label == label and len(o.new) == 1
        }
        added = [
            (option, char)
            for option, answer in single.values()
            for char in _likeliest(option, answer, verifier, reading.detector.statistics)
            if (option.row, option.candidate[:3], char) not in known
        ]
        for (option, char), chance in zip(added, _chances(reading, label, added), strict=True):
            copy = option.candidate._replace(suggestions=char, chances=[chance], confident=False)
            if chance and can_verify(own := option._replace(candidate=copy, rank=0, new=char)):
                yield own


def shares_initial(old: str, new: str, statistics: Statistics) -> bool:
    """An input method offers a word for its first letters alone."""
    first, second = ({s[0] for s in statistics.readings.get(char, ())} for char in (old, new))
    return bool(first & second)


def _likeliest(
    option: Option, answer: NDArray[Any], verifier: Verifier, statistics: Statistics
) -> list[str]:
    ids = np.flatnonzero((answer >= MIN_LOG_PROBABILITY[option.candidate.label]) & verifier.is_han)
    chars: list[str] = []
    for char in verifier.tokens[ids[np.argsort(-answer[ids], kind="stable")]]:
        if not option.old or _is_alike(option.old, char, statistics):
            chars.append(char)
        if len(chars) == N_ADDED:
            break
    return chars


def _is_alike(old: str, new: str, statistics: Statistics) -> bool:
    return old != new and (
        shares_initial(old, new, statistics)
        or old in statistics.similar_shapes.get(new, "")
        or sound_likeness(*(statistics.readings.get(char, ()) for char in (old, new))) > 0
    )


def _chances(reading: Reading, label: str, added: Sequence[tuple[Option, str]]) -> list[float]:
    """0 for a character that the lattice can't write."""
    if not added:
        return []
    detector, batch, tags, states = reading
    places = [
        Stretch(0, o.row, o.candidate.start + 1, o.candidate.end + 1, label) for o, _ in added
    ]
    method, column = _HEADS[label]
    [logits] = detector.run(method, *first_inputs(states, places, label))
    at = tuple(np.transpose([(place.start, place.row) for place in places]))
    if label == SPELLING:
        logits[np.arange(len(logits)), batch.chars[at]] = -np.inf
    ids = batch.vocabulary.encode("".join(char for _, char in added))
    _, p = likeliest(logits, np.arange(logits.shape[1]) == ids[:, None], 1)
    return (p[:, 0] * sigmoid(tags[(*at, column)]) * batch.vocabulary.is_han[ids]).tolist()
