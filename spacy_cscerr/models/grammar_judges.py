"""Fit the grammar model's judges: of spans, of edits and of dropped characters."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import log
from typing import TYPE_CHECKING

import numpy as np

from ..noise import ErrorGenerator
from ..text.edits import apply_edits
from ..types import Passage
from .batches import Batch
from .checker import Errors
from .diagnosis import FLOOR
from .dropped import find_drops, with_each_drop
from .grammar_tags import find_spans, label_of
from .judge import Judge, Sample, fit_judge
from .runners import Runner

if TYPE_CHECKING:
    from .grammar import LatticeGrammar

SLIP_RATE, MISPLACEMENT_RATE = 0.0015, 0.0002
# How often a long word is assumed to lose an inner character: about once in 30,000 characters.
DROP_RATE = 1 / 300
N_DAMAGED_LINES = 3000


def fit_grammar_judges(
    model: "LatticeGrammar", sets: Sequence[Sequence[Passage]], text: Sequence[str]
) -> dict[str, Judge]:
    correct = [p.text for passages in sets if not any(p.errors for p in passages) for p in passages]
    sets = [*sets, _slips(correct)]
    span = fit_judge(model.samples(partial(_sample_spans, model), sets))
    edit = fit_judge(model.samples(partial(_sample_edits, model, span), filter(_has_answers, sets)))
    if not (text := text or correct):
        return {"span": span, "edit": edit}
    stride = max(1, len(text) // N_DAMAGED_LINES)
    lines = [[*map(Passage, text)], with_each_drop(text[::stride])]
    drop = fit_judge(model.samples(partial(_sample_drops, model), lines))
    bias = round(drop.bias + log(DROP_RATE * stride), 4)
    return {"span": span, "edit": edit, "drop": replace(drop, bias=bias)}


def _slips(correct: Sequence[str]) -> list[Passage]:
    """Lone errors in fluent text. Learners' essays would teach the judges that it has none."""
    generators = (
        ErrorGenerator(typo_rate=0, grammar_rate=SLIP_RATE, style="native"),
        ErrorGenerator(typo_rate=0, grammar_rate=MISPLACEMENT_RATE, kinds={"misplaced": 1}),
    )
    return [p for generator in generators for p in generator.corrupt(correct) if p.errors]


def _has_answers(passages: Sequence[Passage]) -> bool:
    """Whether a set has suggestions for most of its errors, which CGED17 hasn't."""
    answered = [bool(error.suggestions) for passage in passages for error in passage.errors]
    return 2 * sum(answered) >= len(answered)


def _sample_spans(
    model: "LatticeGrammar", batch: Batch, run: Runner, gold: Errors
) -> Sample | None:
    diagnosis = model.diagnose(batch, run)
    if not (spans := find_spans(batch, diagnosis.tags, FLOOR)):
        return None
    places = [{(e.start_char + 1, e.end_char + 1, label_of(e)) for e in row} for row in gold]
    is_right = [(span.start, span.end, span.label) in places[span.row] for span in spans]
    return Sample(diagnosis.span_clues(spans), np.array(is_right))


def _sample_edits(
    model: "LatticeGrammar", span_judge: Judge, batch: Batch, run: Runner, gold: Errors
) -> Sample | None:
    diagnosis, edits, is_right = model.diagnose(batch, run), [], []
    for edit in diagnosis.edits(span_judge, FLOOR):
        text, errors = batch.windows[edit.span.row].text, gold[edit.span.row]
        if edit.suggestions and all(error.suggestions for error in errors):
            edits.append(edit)
            answers = [apply_edits(text, [error]) for error in errors]
            is_right.append(diagnosis.mend(edit.span, edit.suggestions[0]) in answers)
    return Sample(diagnosis.edit_clues(edits), np.array(is_right)) if edits else None


def _sample_drops(
    model: "LatticeGrammar", batch: Batch, run: Runner, gold: Errors
) -> Sample | None:
    # In a damaged line only the true gap counts: the others were counted in its original.
    drops = [
        drop
        for drop in find_drops(batch)
        if all(
            (error.start_char + 1, *error.suggestions) == (drop.gap.start, drop.char)
            for error in gold[drop.gap.row]
        )
    ]
    if not drops:
        return None
    is_right = [bool(gold[drop.gap.row]) for drop in drops]
    return Sample(model.diagnose(batch, run).drop_clues(drops), np.array(is_right))
