"""Fit a model's calibrators to passages that it wasn't trained on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import accumulate
from math import log

import numpy as np

from ..detection.calibrator import Calibrator, Sample, fit_calibrator, join_samples
from ..detection.detector import Detector, Reading
from ..detection.grammar.diagnosis import FLOOR as SPAN_FLOOR
from ..detection.grammar.diagnosis import Diagnosis
from ..detection.grammar.dropped import find_drops
from ..detection.grammar.tags import find_spans, label_of
from ..detection.spelling.typos import FLOOR as TYPO_FLOOR
from ..detection.spelling.typos import Replacements
from ..detection.statistics import Statistics
from ..noise import ErrorGenerator, ErrorTables
from ..noise.typos import PARTICLES
from ..runtime.weights import Weights
from ..text.edits import apply_edits
from ..text.pinyin import toneless
from ..text.segments import cut
from ..types import MISSING, Errors, Passage, TextError
from .labels import labelled_batches, typo_answers

SLIP_RATE, MISPLACEMENT_RATE = 0.0015, 0.0002
# How often a long word is assumed to lose an inner character: about once in 30,000 characters.
DROP_RATE = 1 / 300
N_DAMAGED_LINES = 3000
LONG_WORD_LENGTHS = (3, 4)
MIN_LONG_WORD_COUNT = 20

Sets = Sequence[Sequence[Passage]]


def calibrate(detector: Detector, sets: Sets, text: Sequence[str], tables: ErrorTables) -> Weights:
    """The detector's weights with new calibrators, and the statistics of `tables` that they read.

    `text` is correct text, which tells rare words from damaged ones.
    """
    weights = detector.weights | statistics_of(tables).to_weights()
    detector = Detector(weights, detector.run)
    if detector.task == "spelling":
        fitted = {"typo": fit_calibrator(_samples(detector, _sample_typos, sets))}
    else:
        fitted = _fit_grammar(detector, sets, text, tables)
    calibrators = {name: asdict(own) for name, own in (detector.calibrators | fitted).items()}
    return weights | Weights({}, {"calibrators": calibrators})


def statistics_of(tables: ErrorTables) -> Statistics:
    counts, remains = tables.word_counts, {}
    for word in sorted(counts, key=counts.__getitem__):  # the commonest word keeps its remains
        if counts[word] >= MIN_LONG_WORD_COUNT and len(word) in LONG_WORD_LENGTHS:
            for gap in range(1, len(word) - 1):
                rest = word[:gap] + word[gap + 1 :]
                if rest not in counts and rest not in tables.sequence_counts:
                    remains[rest] = word, gap
    syllable_chars: dict[str, str] = {}
    for toned, chars in tables.syllable_chars.items():
        known = syllable_chars.get(syllable := toneless(toned), "")
        syllable_chars[syllable] = "".join(dict.fromkeys([*known, *chars]))
    shapes = {char: "".join(others) for char, others in tables.similar_shapes.items()}
    confusions = {right: typos for right, typos in tables.confusions.items() if len(right) == 1}
    return Statistics(tables.word_pairs, counts, syllable_chars, shapes, confusions, remains)


def _samples(
    detector: Detector,
    sample: Callable[[Reading, Errors], Sample | None],
    sets: Iterable[Sequence[Passage]],
) -> list[Sample]:
    """What `sample` finds in each set, given readings and their windows' errors."""
    found, size = [], detector.run.batch_positions
    for passages in sets:
        gold = [passage.errors for passage in passages]
        batches = labelled_batches(passages, gold, detector.vocabulary, size)
        parts = [
            part for batch, errors in batches if (part := sample(detector.read(batch), errors))
        ]
        found += [join_samples(parts)] if parts else []
    return found


def _sample_typos(reading: Reading, gold: Errors) -> Sample | None:
    options, batch = Replacements(reading, TYPO_FLOOR), reading.batch
    if not options.is_calibrated.any():
        return None
    which, ranks = np.nonzero(options.is_calibrated)
    at, ids = (options.steps[which], options.rows[which]), options.ids[which, ranks]
    # The corpora mark 的 for 地 or 得 only now and then, so they can't say who is right there.
    particles = batch.vocabulary.encode("".join(PARTICLES))
    kept = ~(np.isin(batch.chars[at], particles) & np.isin(ids, particles))
    is_right = typo_answers(batch, gold)[0][at] == ids
    return Sample({name: x[kept] for name, x in options.features().items()}, is_right[kept])


def _fit_grammar(
    detector: Detector, sets: Sets, text: Sequence[str], tables: ErrorTables
) -> dict[str, Calibrator]:
    correct = [p.text for passages in sets if not any(p.errors for p in passages) for p in passages]
    sets = [*sets, _slips(correct, tables)]
    span = fit_calibrator(_samples(detector, _sample_spans, sets))
    answered = filter(_has_answers, sets)
    edit = fit_calibrator(_samples(detector, partial(_sample_edits, span), answered))
    if not (text := text or correct):
        return {"span": span, "edit": edit}
    stride = max(1, len(text) // N_DAMAGED_LINES)
    lines = [[*map(Passage, text)], _with_each_drop(text[::stride])]
    drop = fit_calibrator(_samples(detector, _sample_drops, lines))
    bias = round(drop.bias + log(DROP_RATE * stride), 4)
    return {"span": span, "edit": edit, "drop": replace(drop, bias=bias)}


def _slips(correct: Sequence[str], tables: ErrorTables) -> list[Passage]:
    """Lone errors in fluent text. Learners' essays would teach a calibrator that it has none."""
    generators = (
        ErrorGenerator(tables, typo_rate=0, grammar_rate=SLIP_RATE, style="native"),
        ErrorGenerator(tables, typo_rate=0, grammar_rate=MISPLACEMENT_RATE, kinds={"misplaced": 1}),
    )
    return [p for generator in generators for p in generator.corrupt(correct) if p.errors]


def _with_each_drop(texts: Iterable[str]) -> list[Passage]:
    """A copy of a correct text for each of its long words, in which that one is damaged."""
    copies = []
    for text in texts:
        words = cut(text)
        for word, start in zip(words, accumulate(map(len, words), initial=0), strict=False):
            if len(word) in LONG_WORD_LENGTHS:
                at = start + 1 + start % (len(word) - 2)
                gap = TextError(at, at, MISSING, suggestions=[text[at]])
                copies.append(Passage(text[:at] + text[at + 1 :], [gap]))
    return copies


def _has_answers(passages: Sequence[Passage]) -> bool:
    """Whether a set has suggestions for most of its errors, which CGED17 hasn't."""
    answered = [bool(error.suggestions) for passage in passages for error in passage.errors]
    return 2 * sum(answered) >= len(answered)


def _sample_spans(reading: Reading, gold: Errors) -> Sample | None:
    diagnosis = Diagnosis(reading)
    if not (spans := find_spans(reading.batch, diagnosis.tags, SPAN_FLOOR)):
        return None
    places = [{(e.start_char + 1, e.end_char + 1, label_of(e)) for e in row} for row in gold]
    is_right = [(span.start, span.end, span.label) in places[span.row] for span in spans]
    return Sample(diagnosis.span_features(spans), np.array(is_right))


def _sample_edits(of_spans: Calibrator, reading: Reading, gold: Errors) -> Sample | None:
    diagnosis, edits, is_right = Diagnosis(reading), [], []
    for edit in diagnosis.edits(of_spans, SPAN_FLOOR):
        text, errors = reading.batch.windows[edit.span.row].text, gold[edit.span.row]
        if edit.suggestions and all(error.suggestions for error in errors):
            edits.append(edit)
            answers = [apply_edits(text, [error]) for error in errors]
            is_right.append(diagnosis.mend(edit.span, edit.suggestions[0]) in answers)
    return Sample(diagnosis.edit_features(edits), np.array(is_right)) if edits else None


def _sample_drops(reading: Reading, gold: Errors) -> Sample | None:
    # In a damaged line only the true gap counts: the others were counted in its original.
    drops = [
        drop
        for drop in find_drops(reading.batch, reading.detector.statistics)
        if all(
            (error.start_char + 1, *error.suggestions) == (drop.gap.start, drop.char)
            for error in gold[drop.gap.row]
        )
    ]
    if not drops:
        return None
    is_right = [bool(gold[drop.gap.row]) for drop in drops]
    return Sample(Diagnosis(reading).drop_features(drops), np.array(is_right))
