"""From the grammar network's output for a batch to its errors."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...text.segments import part_of_speech
from ...types import MISSING, REDUNDANT, WORD_ORDER
from ..calibrator import LOGIT, Calibrator, Features
from ..candidates import MIN_CHANCE, Candidate
from ..detector import Reading
from ..probabilities import likeliest, logit, sigmoid
from .dropped import Drop, find_drops
from .features import span_features
from .phrases import Suggestions, first_inputs, rotations, write_phrases
from .tags import PIVOT, STARTS, Stretch, choose_spans, find_spans

FLOOR = 0.05  # a span that the network gives less isn't calibrated


class Edit(NamedTuple):
    span: Stretch
    suggestions: list[str]
    chances: list[float]  # the network's, that each suggestion is what the text needs
    confident: bool = False


def find_grammar_errors(reading: Reading, threshold: float) -> list[list[Candidate]]:
    return Diagnosis(reading).candidates(threshold)


class Diagnosis:
    """Proposes spans, edits and dropped characters, each with the features for its calibrator."""

    def __init__(self, reading: Reading) -> None:
        self.detector, self.batch, logits, self.states = reading
        self.run, self.tags, self.fit = self.detector.run, sigmoid(logits), self.states.fit[..., 0]

    def candidates(self, threshold: float) -> list[list[Candidate]]:
        calibrators = self.detector.calibrators
        edits = self.edits(calibrators["span"], threshold)
        if edits and "grammar" not in self.detector.profiles:
            scores = calibrators["edit"](self.edit_features(edits))
            edits = [
                edit._replace(confident=calibrators["edit"].is_sure(score) and self._is_slip(edit))
                for edit, score in zip(edits, scores, strict=True)
            ]
        if "drop" in calibrators:
            edits = self._with_drops(edits, calibrators["drop"], threshold)
        found: list[list[Candidate]] = [[] for _ in self.batch.windows]
        for span, suggestions, chances, confident in edits:
            place = span.start - 1, span.end - 1, span.label, span.score
            found[span.row].append(Candidate(*place, suggestions, confident, chances=chances))
        return found

    def edits(self, calibrator: Calibrator, threshold: float) -> list[Edit]:
        """The spans that `calibrator` scores at `threshold` or more, with their suggestions."""
        spans = self._calibrate_spans(calibrator, threshold)
        min_chance = MIN_CHANCE if "grammar" in self.detector.profiles else 0
        phrases = write_phrases(self.batch, self.run, self.states, spans, min_chance)
        readings: dict[Any, list[tuple[Stretch, Suggestions]]] = {}
        for span in spans:
            written = self.batch.windows[span.row].text[span.start - 1 : span.end - 1]
            if span.label == WORD_ORDER:
                suggestions = rotations(written, self.tags[span.start : span.end, span.row, PIVOT])
            else:
                suggestions = [(1.0, "")] if span.label == REDUNDANT else phrases[span]
            suggestions = [(p, new) for p, new in suggestions if new != written]
            # 喜 for 喜欢 is an M and an S: what is mended the same way is one error.
            mended = self.mend(span, suggestions[0][1]) if suggestions else span
            readings.setdefault((span.row, mended), []).append((span, suggestions))
        edits = []
        for same in readings.values():
            p_edit = sum(span.probability * options[0][0] for span, options in same if options)
            span, suggestions = max(same)
            chances = [p_edit, *(span.probability * p for p, _ in suggestions[1:])]
            edits.append(Edit(span, [text for _, text in suggestions], chances))
        return edits

    def mend(self, span: Stretch, replacement: str) -> str:
        text = self.batch.windows[span.row].text
        return text[: span.start - 1] + replacement + text[span.end - 1 :]

    def span_features(self, spans: Sequence[Stretch]) -> Features:
        logits = logit(np.array([span.score for span in spans]))
        return span_features(self.batch, self.tags, self.fit, spans, logits)

    def edit_features(self, edits: Sequence[Edit]) -> Features:
        logits = logit(np.array([edit.chances[0] for edit in edits]))
        return span_features(self.batch, self.tags, self.fit, [edit.span for edit in edits], logits)

    def drop_features(self, drops: Sequence[Drop]) -> Features:
        gaps = [drop.gap for drop in drops]
        [logits] = self.run("insert", *first_inputs(self.states, gaps, MISSING))
        chars = self.batch.vocabulary.encode("".join(drop.char for drop in drops))
        _, p_char = likeliest(logits, np.arange(logits.shape[1]) == chars[:, None], 1)
        steps, rows = np.array([(gap.start, gap.row) for gap in gaps]).T
        return {
            LOGIT: logit(self.tags[steps, rows, STARTS[MISSING]]),
            "gain": np.array([drop.gain for drop in drops]),
            "fit": self.fit[steps - 1, rows] + self.fit[steps, rows],
            "char": logit(p_char[:, 0]),
        }

    def _is_slip(self, edit: Edit) -> bool:
        """Whether it mends one character or doubled text. Rewording is the writer's choice."""
        from rapidfuzz.distance import Levenshtein

        span, text = edit.span, self.batch.windows[edit.span.row].text
        start, end = span.start - 1, span.end - 1
        old = text[start:end]
        if span.label == REDUNDANT:
            # A noun or a verb can end one phrase and start the next, as in 把持续集成集成进来.
            is_doubled = text.startswith(old, end) or text.endswith(old, 0, start)
            return is_doubled and (len(old) == 1 or not part_of_speech(old).startswith(("n", "v")))
        return any(Levenshtein.distance(old, new) == 1 for new in edit.suggestions[:1])

    def _calibrate_spans(self, calibrator: Calibrator, threshold: float) -> list[Stretch]:
        if not (spans := find_spans(self.batch, self.tags, min(threshold, FLOOR))):
            return []
        own = np.array([span.score for span in spans])
        scores = calibrator(self.span_features(spans)) if calibrator.needs_features else own
        # What only a low threshold lets in mustn't score above the thresholds that keep it out.
        scores = np.where(own < FLOOR, np.minimum(scores, own), scores)
        return choose_spans(
            spans[i]._replace(score=float(scores[i]), probability=spans[i].score)
            for i in np.flatnonzero(scores >= threshold)
        )

    def _with_drops(
        self, edits: list[Edit], calibrator: Calibrator, threshold: float
    ) -> list[Edit]:
        """A dropped character takes the place of any weaker reading of its word."""
        if not (drops := list(find_drops(self.batch, self.detector.statistics))):
            return edits
        for drop, score in zip(drops, calibrator(self.drop_features(drops)).tolist(), strict=True):
            rivals = [edit for edit in edits if drop.covers(edit.span)]
            if score >= max([threshold, *(edit.span.score for edit in rivals)]):
                found = Edit(drop.gap._replace(score=score), [drop.char], [score])
                edits = [*(edit for edit in edits if edit not in rivals), found]
        return edits
