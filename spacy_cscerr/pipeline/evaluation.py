"""Score a pipeline on passages, at several thresholds in one pass."""

from collections.abc import Sequence

from spacy.language import Language

from ..metrics.ratios import ratio
from ..text.edits import apply_edits, choose_edits
from ..tokens.annotate import get_errors
from ..types import Passage, Task, TextError
from .loading import error_pipes
from .scorers import METRICS


def evaluate_passages(
    nlp: Language, task: Task, passages: Sequence[Passage], thresholds: Sequence[float] = ()
) -> dict[float, dict[str, float]]:
    """The scores of the component for `task` at each threshold; by default at its own."""
    pipes = error_pipes(nlp)
    pipe = pipes.pop(task)
    own = pipe.threshold
    pipe.threshold = min(thresholds, default=own)
    try:
        docs = nlp.pipe((p.text for p in passages), disable=[p.name for p in pipes.values()])
        found = [get_errors(doc, task) for doc in docs]
    finally:
        pipe.threshold = own
    scores = {}
    for threshold in thresholds or [own]:
        kept = [[error for error in errors if error.score >= threshold] for errors in found]
        pairs = list(zip((p.errors for p in passages), kept, strict=True))
        scores[threshold] = METRICS[task](pairs) | _score_edits(passages, kept)
    return scores


def _score_edits(passages: Sequence[Passage], found: list[list[TextError]]) -> dict[str, float]:
    """How many edits `doc._.corrected` makes, and the share that change the text as gold does."""
    n_edits = n_right = 0
    for passage, errors in zip(passages, found, strict=True):
        if not all(error.suggestions for error in passage.errors):
            continue  # the corpus doesn't say what is right
        answers = {
            passage.text[: error.start_char] + answer + passage.text[error.end_char :]
            for error in passage.errors
            for answer in error.suggestions
        }
        for edit in choose_edits(errors):
            n_edits += 1
            n_right += apply_edits(passage.text, [edit]) in answers
    return {"n_edits": n_edits, "edit_p": ratio(n_right, n_edits)}
