"""From the grammar network's output for a batch to its errors."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..nn.encoder import States
from ..text.segments import part_of_speech
from ..types import MISSING, REDUNDANT, WORD_ORDER
from .batches import Batch
from .checker import Errors
from .dropped import Drop, find_drops
from .grammar_tags import PIVOT, STARTS, Span, choose_spans, find_spans
from .judge import ODDS, Clues, Judge
from .phrases import Suggestions, first_inputs, rotations, write_phrases
from .probabilities import likeliest, log_odds, sigmoid
from .runners import Runner
from .span_clues import span_clues

FLOOR = 0.05  # a span that the network gives less isn't judged


class Edit(NamedTuple):
    span: Span
    suggestions: list[str]
    probability: float  # the network's, that the first suggestion is what the text needs
    confident: bool = False


class Diagnosis:
    """Proposes spans, edits and dropped characters, each with the clues for its judge."""

    def __init__(self, batch: Batch, run: Runner, logits: NDArray[Any], *states: Any) -> None:
        self.batch, self.run = batch, run
        self.tags, self.states = sigmoid(logits), States(*states)
        self.fit = np.asarray(self.states.fit)[..., 0]

    def errors(self, judges: Mapping[str, Judge], threshold: float) -> Errors:
        if edits := self.edits(judges["span"], threshold):
            is_sure = map(judges["edit"].is_sure, judges["edit"](self.edit_clues(edits)))
            edits = [
                edit._replace(confident=sure and self._is_slip(edit))
                for edit, sure in zip(edits, is_sure, strict=True)
            ]
        if "drop" in judges:
            edits = self._with_drops(edits, judges["drop"], threshold)
        found: Errors = [[] for _ in self.batch.windows]
        for span, suggestions, _, confident in edits:
            place = span.start - 1, span.end - 1, span.label
            window = self.batch.windows[span.row]
            found[span.row].append(window.error(*place, span.score, suggestions, confident))
        return found

    def edits(self, judge: Judge, threshold: float) -> list[Edit]:
        """The spans that `judge` scores at `threshold` or more, with their suggestions."""
        spans = self._judge_spans(judge, threshold)
        phrases = write_phrases(self.batch, self.run, self.states, spans)
        readings: dict[Any, list[tuple[Span, Suggestions]]] = {}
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
            edits.append(Edit(span, [text for _, text in suggestions], p_edit))
        return edits

    def mend(self, span: Span, replacement: str) -> str:
        text = self.batch.windows[span.row].text
        return text[: span.start - 1] + replacement + text[span.end - 1 :]

    def span_clues(self, spans: Sequence[Span]) -> Clues:
        odds = log_odds(np.array([span.score for span in spans]))
        return span_clues(self.batch, self.tags, self.fit, spans, odds)

    def edit_clues(self, edits: Sequence[Edit]) -> Clues:
        odds = log_odds(np.array([edit.probability for edit in edits]))
        return span_clues(self.batch, self.tags, self.fit, [edit.span for edit in edits], odds)

    def drop_clues(self, drops: Sequence[Drop]) -> Clues:
        gaps = [drop.gap for drop in drops]
        [logits] = self.run("insert", *first_inputs(self.states, gaps, MISSING))
        chars = self.batch.vocabulary.encode("".join(drop.char for drop in drops))
        _, p_char = likeliest(logits, np.arange(logits.shape[1]) == chars[:, None], 1)
        steps, rows = np.array([(gap.start, gap.row) for gap in gaps]).T
        return {
            ODDS: log_odds(self.tags[steps, rows, STARTS[MISSING]]),
            "gain": np.array([drop.gain for drop in drops]),
            "fit": self.fit[steps - 1, rows] + self.fit[steps, rows],
            "char": log_odds(p_char[:, 0]),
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

    def _judge_spans(self, judge: Judge, threshold: float) -> list[Span]:
        if not (spans := find_spans(self.batch, self.tags, min(threshold, FLOOR))):
            return []
        own, scores = np.array([span.score for span in spans]), judge(self.span_clues(spans))
        # What only a low threshold lets in mustn't score above the thresholds that keep it out.
        scores = np.where(own < FLOOR, np.minimum(scores, own), scores)
        return choose_spans(
            spans[i]._replace(score=float(scores[i]), probability=spans[i].score)
            for i in np.flatnonzero(scores >= threshold)
        )

    def _with_drops(self, edits: list[Edit], judge: Judge, threshold: float) -> list[Edit]:
        """A dropped character takes the place of any weaker reading of its word."""
        if not (drops := list(find_drops(self.batch))):
            return edits
        for drop, score in zip(drops, judge(self.drop_clues(drops)).tolist(), strict=True):
            rivals = [edit for edit in edits if drop.covers(edit.span)]
            if score >= max([threshold, *(edit.span.score for edit in rivals)]):
                found = Edit(drop.gap._replace(score=score), [drop.char], score)
                edits = [*(edit for edit in edits if edit not in rivals), found]
        return edits
