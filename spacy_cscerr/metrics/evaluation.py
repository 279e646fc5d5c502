"""Score any finder of errors on passages, at several thresholds in one pass."""

from collections.abc import Callable, Sequence

from ..text.edits import apply_edits, choose_edits
from ..types import Errors, Passage, Task
from .cged import score_grammar
from .ratios import ratio
from .spelling import score_spelling

METRICS: dict[Task, Callable[..., dict[str, float]]] = {
    "spelling": score_spelling,
    "grammar": score_grammar,
}
MAIN_MEASURES = {"spelling": "char_f", "grammar": "position_f"}
TRIED_THRESHOLDS = {"spelling": (0.2, 0.3, 0.4, 0.5, 0.6), "grammar": (0.1, 0.13, 0.16, 0.2, 0.25)}


def evaluate(
    found: Errors, task: Task, passages: Sequence[Passage], threshold: float = 0.0
) -> dict[str, float]:
    """The task's measures for the errors `found` that reach `threshold`, and those of the edits.

    `edit_p` is the share of the confident edits that change the text as a gold error does.
    """
    kept = [[error for error in errors if error.score >= threshold] for errors in found]
    n_edits = n_right = 0
    for passage, errors in zip(passages, kept, strict=True):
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
    scores = METRICS[task](list(zip((p.errors for p in passages), kept, strict=True)))
    return scores | {"n_edits": n_edits, "edit_p": ratio(n_right, n_edits)}


def best_scores(
    find: Callable[[list[str], float], Errors], task: Task, passages: Sequence[Passage]
) -> dict[str, float]:
    """For a model with no threshold yet: its best F1; for correct text, the middle one's alarms."""
    thresholds, measure = TRIED_THRESHOLDS[task], MAIN_MEASURES[task]
    found = find([passage.text for passage in passages], min(thresholds))
    rows = [evaluate(found, task, passages, threshold) for threshold in thresholds]
    if any(passage.errors for passage in passages):
        return {measure: max(row[measure] for row in rows)}
    return {"fpr": rows[len(rows) // 2]["fpr"]}
