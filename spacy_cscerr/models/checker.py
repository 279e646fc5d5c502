"""What a component asks of its PyTorch model, and the Thinc wrapper around one."""

import multiprocessing
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import torch
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v3
from torch import Tensor, nn

from ..runtime.weights import Weights
from ..types import TASKS, Errors, Gold, ProfileSetting, Task, TextError

if TYPE_CHECKING:
    from spacy.tokens import Doc

GetGold = Callable[[], Iterable[tuple["Doc", list[TextError]]]]


class Checker(nn.Module, ABC):
    """Documents in, error records out. Each registered architecture builds one."""

    task: Task
    verifier: str | None = None  # its name, for an architecture that `takes_verifier`
    takes_verifier = False
    _on_device: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.is_joint = False  # whether to learn the other task too, where examples have it
        # Thinc moves the module before it has weights; this remembers where to.
        self.register_buffer("_on_device", torch.empty(0), persistent=False)

    @property
    def device(self) -> torch.device:
        return self._on_device.device

    @property
    def trained_tasks(self) -> tuple[Task, ...]:
        return TASKS if self.is_joint else (self.task,)

    @abstractmethod
    def find_errors(
        self, docs: Sequence[Doc], threshold: float | None, profile: ProfileSetting
    ) -> Errors:
        """The errors whose score reaches `threshold`, or else the default one, in text order."""

    @abstractmethod
    def loss(self, docs: Sequence[Doc], gold: Sequence[Gold], dropout: float) -> Tensor:
        """A scalar to minimise."""

    @abstractmethod
    def initialize(self, get_gold: GetGold, encoder: Path | None) -> None:
        """Get ready to train. After a bare `nlp.initialize()`, a model keeps its weights."""

    @abstractmethod
    def get_weights(self) -> Weights: ...

    @abstractmethod
    def set_weights(self, weights: Weights) -> None: ...

    def export(self) -> Weights:
        """All that gets saved."""
        return self.get_weights()

    def weights_changed(self) -> None:
        """Called after each optimizer step, to drop whatever was derived from the parameters."""

    @torch.no_grad()
    def predict(
        self, docs: Sequence[Doc], threshold: float | None, profile: ProfileSetting
    ) -> Errors:
        """Not through Thinc, which ends each prediction in training mode, for every thread."""
        _limit_threads()
        return self.eval().find_errors(docs, threshold, profile)

    def forward(self, docs: Sequence[Doc], gold: Sequence[Gold], dropout: float) -> Tensor:
        _limit_threads()
        return self.loss(docs, gold, dropout)


def _limit_threads() -> None:
    if multiprocessing.parent_process():
        torch.set_num_threads(1)  # a forked copy of torch's thread pool hangs


def wrap(checker: Checker) -> Model:
    """A Thinc model of `(docs, settings)`: it gives the loss, and holds the weights."""
    return PyTorchWrapper_v3(
        checker,
        convert_inputs=_convert_inputs,
        convert_outputs=_convert_outputs,
        serialize_model=_serialize,
        deserialize_model=_deserialize,
    )


def unwrap(model: Model) -> Checker:
    return model.shims[0]._model


def _convert_inputs(model: Model, inputs: tuple[Any, dict[str, Any]], is_train: bool) -> Any:
    docs, settings = inputs
    return ArgsKwargs((docs,), settings), lambda _: None


def _convert_outputs(model: Model, inputs_and_output: tuple[Any, Any], is_train: bool) -> Any:
    output = inputs_and_output[1]

    def convert_gradient(gradient: float) -> ArgsKwargs:
        return ArgsKwargs((output,), {"grad_tensors": torch.full_like(output, gradient)})

    return output.item(), convert_gradient


def _serialize(checker: Checker) -> bytes:
    return checker.export().to_bytes()


def _deserialize(checker: Checker, data: bytes, device: torch.device) -> Checker:
    checker.to(device).set_weights(Weights.from_bytes(data))
    return checker
