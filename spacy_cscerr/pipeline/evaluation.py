"""Score a pipeline on passages, at several thresholds in one pass."""

from collections.abc import Sequence

from spacy.language import Language

from ..metrics.evaluation import evaluate
from ..tokens.annotate import get_errors
from ..types import Passage, Task
from .loading import error_pipes


def evaluate_passages(
    nlp: Language, task: Task, passages: Sequence[Passage], thresholds: Sequence[float] = ()
) -> dict[float | str, dict[str, float]]:
    """The scores of the component for `task` at each threshold; by default at its own."""
    pipes = error_pipes(nlp)
    pipe = pipes.pop(task)
    own = pipe.threshold
    pipe.threshold = min(thresholds) if thresholds else own
    try:
        docs = nlp.pipe((p.text for p in passages), disable=[p.name for p in pipes.values()])
        found = [get_errors(doc, task) for doc in docs]
    finally:
        pipe.threshold = own
    if not thresholds:
        return {"default" if own is None else own: evaluate(found, task, passages)}
    return {threshold: evaluate(found, task, passages, threshold) for threshold in thresholds}
