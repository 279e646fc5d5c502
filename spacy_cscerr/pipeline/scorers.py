"""The registered scorers. They compare character offsets, so tokenization plays no part."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy import registry
from spacy.training import Example

from ..metrics.evaluation import METRICS
from ..tokens.annotate import SPANS_KEY, get_errors, get_gold, get_gold_errors
from ..types import TASKS, Task


def score_examples(examples: Iterable[Example], *, task: Task, **_: Any) -> dict[str, float]:
    # A reference that is annotated for the other task alone says nothing about this one.
    pairs = [
        (get_gold_errors(eg.reference, task), get_errors(eg.predicted, task))
        for eg in examples
        if task in get_gold(eg.reference, task, TASKS).tasks
    ]
    return {f"{SPANS_KEY[task]}_{name}": value for name, value in METRICS[task](pairs).items()}


@registry.scorers("spacy_cscerr.SpellingScorer.v1")
def build_spelling_scorer_v1() -> Callable[..., dict[str, float]]:
    return partial(score_examples, task="spelling")


@registry.scorers("spacy_cscerr.GrammarScorer.v1")
def build_grammar_scorer_v1() -> Callable[..., dict[str, float]]:
    return partial(score_examples, task="grammar")
