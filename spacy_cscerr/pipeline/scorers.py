"""The registered scorers. They compare character offsets, so tokenization plays no part."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy import registry
from spacy.training import Example

from ..metrics.cged import score_grammar
from ..metrics.spelling import score_spelling
from ..tokens.annotate import SPANS_KEY, get_errors, get_gold_errors
from ..types import Task

METRICS: dict[Task, Callable[..., dict[str, float]]] = {
    "spelling": score_spelling,
    "grammar": score_grammar,
}


def score_examples(examples: Iterable[Example], *, task: Task, **_: Any) -> dict[str, float]:
    pairs = [
        (get_gold_errors(eg.reference, task), get_errors(eg.predicted, task)) for eg in examples
    ]
    return {f"{SPANS_KEY[task]}_{name}": value for name, value in METRICS[task](pairs).items()}


@registry.scorers("spacy_cscerr.SpellingScorer.v1")
def build_spelling_scorer_v1() -> Callable[..., dict[str, float]]:
    return partial(score_examples, task="spelling")


@registry.scorers("spacy_cscerr.GrammarScorer.v1")
def build_grammar_scorer_v1() -> Callable[..., dict[str, float]]:
    return partial(score_examples, task="grammar")
