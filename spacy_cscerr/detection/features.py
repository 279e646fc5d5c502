"""The features of an edit, for the calibrators of the profiles."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..text.edits import trim_edit
from ..text.ngram_counts import EDGE, ORDERS, NgramCounts
from ..text.segments import cut, part_of_speech
from ..text.variants import PARTICLES, is_variant
from ..types import SELECTION, SPELLING, Task
from .calibrator import LOGIT, Features
from .candidates import MIN_CHANCE, Candidate
from .detector import Reading
from .grammar.features import span_features
from .grammar.tags import STARTS, TYPO, Stretch
from .probabilities import logit, sigmoid
from .spelling.features import typo_features

REACH = max(ORDERS) - 1
MAX_COUNTED = 4  # characters of an edit; of a longer one, the two ends are counted


class Option(NamedTuple):
    """One suggestion of a candidate: `old` becomes `new`, without what the two have in common."""

    row: int
    candidate: Candidate
    rank: int
    before: str
    old: str
    new: str
    after: str

    @property
    def mended(self) -> str:
        return self.before + self.new + self.after

    @property
    def is_doubled(self) -> bool:
        is_beside = self.before.endswith(self.old) or self.after.startswith(self.old)
        return bool(self.old) and not self.new and is_beside

    @property
    def is_slip(self) -> bool:
        """Whether it mends a character, a swap of two, or doubled text, and doesn't reword."""
        is_swap = len(self.old) == 2 and self.new == self.old[::-1]
        return max(len(self.old), len(self.new)) == 1 or is_swap or self.is_doubled

    @property
    def is_substitution(self) -> bool:
        return len(self.old) == len(self.new) == 1

    @property
    def may_be_meant(self) -> bool:
        """A noun or a verb can end one phrase and start the next, as in 把持续集成集成进来."""
        if not self.is_doubled or len(self.old) == 1:
            return False
        reach = REACH + MAX_COUNTED
        words = cut(self.before[-reach:] + self.old + self.after[:reach])
        return (self.old, self.old) in pairwise(words) and part_of_speech(self.old)[0] in "nv"

    @property
    def swaps_variants(self) -> bool:
        """Whether readers accept both spellings, such as 其它 and 其他."""
        written, mended = (self.before[-1:] + x + self.after[:1] for x in (self.old, self.new))
        return len(written) == len(mended) and is_variant(mended, written)

    @property
    def swaps_particles(self) -> bool:
        return self.is_substitution and {self.old, self.new} <= {*PARTICLES}


def options_of(reading: Reading, proposed: Sequence[Sequence[Candidate]]) -> list[Option]:
    """Those of the candidates that came from the network, given each window's."""
    options = []
    for row, (window, candidates) in enumerate(zip(reading.batch.windows, proposed, strict=True)):
        text = context = window.text
        for typo in candidates:  # one typo would spoil the counts of the next
            if typo.label == SPELLING and typo.confident and not typo.is_traditional:
                context = context[: typo.start] + typo.suggestions[0] + context[typo.end :]
        for candidate in candidates:
            for rank, chance in enumerate(candidate.chances):
                if rank and chance < MIN_CHANCE:
                    continue
                start, end = candidate[:2]
                old = text[start:end]
                new = candidate.suggestions[rank] if candidate.suggestions else old
                if len(old) + len(new) > 2:
                    start, end, new = trim_edit(start, old, new)
                parts = context[:start], text[start:end], new, context[end:]
                options.append(Option(row, candidate, rank, *parts))
    return options


def option_features(reading: Reading, task: Task, options: Sequence[Option]) -> Features:
    detector, batch, logits, states = reading
    rows, steps = np.array([(o.row, o.candidate.start + 1) for o in options]).T
    fit = states.fit[..., 0]
    features = {
        LOGIT: logit(np.array([o.candidate.chances[o.rank] for o in options])),
        "typo_logit": logits[steps, rows, TYPO],
        "selection_logit": logits[steps, rows, STARTS[SELECTION]],
        "written_fit": fit[steps, rows],
    } | _count_features(detector.ngram_counts, options)
    if task == "spelling":
        ids = batch.vocabulary.encode("".join(o.new for o in options)).astype(np.int64)
        [suggestion_fit] = detector.run("fit", states.expected[steps, rows], ids)
        edits = ((o.before + o.old + o.after, len(o.before), o.new) for o in options)
        features["suggestion_fit"] = suggestion_fit[:, 0]
        return features | typo_features(edits, detector.statistics)
    spans = [
        Stretch(0, o.row, o.candidate.start + 1, o.candidate.end + 1, o.candidate.label)
        for o in options
    ]
    span_logits = logit(np.array([o.candidate.score for o in options]))
    of_spans = span_features(batch, sigmoid(logits), fit, spans, span_logits)
    kinds = np.array([(o.is_slip, o.is_doubled, not o.old, not o.new) for o in options]).T
    of_edits = dict(zip(("slip", "doubled", "insertion", "deletion"), kinds, strict=True))
    return of_spans | features | of_edits | {"span_logit": span_logits}


def _count_features(counts: NgramCounts, options: Sequence[Option]) -> Features:
    """The least and the mean log count of the runs across an edit, before it and after."""
    texts, widths = [], []
    for option in options:
        before, after = option.before[-REACH:].rjust(REACH, EDGE), option.after[:REACH]
        for middle in (option.old, option.new):
            if len(middle) > MAX_COUNTED:
                middle = middle[: MAX_COUNTED // 2] + middle[-MAX_COUNTED // 2 :]
            texts.append((before + middle + after).ljust(2 * REACH + MAX_COUNTED, EDGE))
            widths.append(len(middle))
    features, ends = {}, REACH + np.array(widths)[:, None]
    for order, logs in zip(ORDERS, counts.log_counts(texts), strict=True):
        starts = np.arange(logs.shape[1])
        across = (starts > REACH - order) & (starts < ends)
        least, mean = np.where(across, logs, np.inf).min(1), (logs * across).sum(1) / across.sum(1)
        for name, values in (("least", least), ("mean", mean)):
            features[f"{name}_{order}_before"] = values[::2]
            features[f"{name}_{order}_after"] = values[1::2]
    return features
