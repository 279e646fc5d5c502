"""Prediction, annotation and training, shared by both components."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..errors import ModelError
from ..models import architectures  # noqa: F401  (registers the default models)
from ..models.checker import Checker, Errors, unwrap
from ..tokens import extensions  # noqa: F401  (registers the attributes)
from ..tokens.annotate import get_gold_errors, set_errors
from ..types import Task


class ErrorPipe(TrainablePipe):
    task: Task

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        threshold: float,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        # Not in `cfg`: `from_disk` restores that, which would undo an override in `spacy.load`.
        self.threshold = threshold
        self.cfg: dict[str, Any] = {}
        if not model.shims or getattr(self.checker, "task", None) != self.task:
            raise ModelError(f"{name} needs one of spacy_cscerr's {self.task} architectures.")

    @property
    def checker(self) -> Checker:
        return unwrap(self.model)

    @property
    def threshold(self) -> float:
        """The lowest score that gets reported."""
        return self._threshold

    @threshold.setter
    def threshold(self, value: float) -> None:
        if not 0 <= value <= 1:
            raise ModelError(f"The threshold of {self.name} must be from 0 to 1, not {value}.")
        self._threshold = value

    def predict(self, docs: Iterable[Doc]) -> Errors:
        return self.model.predict((list(docs), {"threshold": self.threshold}))

    def set_annotations(self, docs: Iterable[Doc], scores: Errors) -> None:
        for doc, errors in zip(docs, scores, strict=True):
            set_errors(doc, errors, self.task)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        encoder: str | Path | None = None,
    ) -> None:
        """Start a new model from the pretrained `encoder` folder, or keep the present weights."""
        self.checker.initialize(
            lambda: (
                (eg.predicted, get_gold_errors(eg.reference, self.task)) for eg in get_examples()
            ),
            Path(encoder) if encoder else None,
        )

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        gold = [get_gold_errors(example.reference, self.task) for example in examples]
        docs = [example.predicted for example in examples]
        loss, backprop = self.model.begin_update((docs, {"gold": gold, "dropout": drop}))
        backprop(1.0)
        if sgd:
            self.finish_update(sgd)
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + loss
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        self.model.finish_update(sgd)
        self.checker.weights_changed()
