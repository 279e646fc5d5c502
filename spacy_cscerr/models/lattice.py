"""The default model of both components: its weights, its training and their shared pass."""

import logging
import threading
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

import torch
from torch import Tensor

from ..detection.detector import Detector
from ..detection.engine import conclude, read_texts
from ..detection.findings import Analysis
from ..errors import ModelError
from ..nn.adversary import adversarial_loss
from ..nn.encoder import Sizes
from ..runtime.folders import read_bundled, read_folder, vocabulary_of
from ..runtime.weights import Weights
from ..training.losses import Objective
from ..training.stepper import autocast, start_training
from ..training.targets import encode_rows
from ..types import SPELLING, Errors, Gold, ProfileSetting, Task, TextError
from ..verifiers.store import load_verifier
from .checker import Checker, GetGold
from .networks import build_network, completed, with_graphs, with_trained
from .torch_runner import TorchRunner

if TYPE_CHECKING:
    from spacy.tokens import Doc

logger = logging.getLogger("spacy")

TRAINING_POSITIONS = 16384  # a larger update is padded in several pieces

_detectors: WeakValueDictionary[int, Detector] = WeakValueDictionary()  # by their weights' checksum
_last_pass = threading.local()  # what it found, for the component of the other task


class _Result(NamedTuple):
    """A document's candidates, and both tasks' errors under the first component's settings."""

    analyses: list[Analysis]
    errors: list[TextError]
    settings: tuple[float | None, ProfileSetting]


class LatticeChecker(Checker):
    """The bundled network, unless given other weights.

    Prediction on a CPU needs only the arrays, so the PyTorch network is built when training or a
    GPU first calls for it.
    """

    takes_verifier = True

    def __init__(self, task: Task, **sizes: int) -> None:
        super().__init__()
        self.task, self.adversary_size, self._asked_sizes = task, 0.0, sizes
        self._weights: Weights | None = None
        self._is_network_newer = False
        self._network: Any = None

    def get_weights(self) -> Weights:
        if self._is_network_newer:
            weights = with_trained(self._stored, self._network, frozen_tables=True)
            tasks = [task for task in weights.meta["tasks"] if task in self.trained_tasks]
            self._weights = replace(weights, meta=weights.meta | {"tasks": tasks})
            self._is_network_newer = False
        return self._stored

    def export(self) -> Weights:
        self._weights = with_graphs(self.get_weights())
        return self._weights

    def set_weights(self, weights: Weights) -> None:
        weights = completed(weights)
        if self.task not in weights.meta.get("tasks", ()) or "bert" in weights.meta:
            raise ModelError(f"These weights aren't those of a lattice model for {self.task}.")
        sizes = asdict(Sizes(**weights.meta["sizes"]))
        for name, asked in self._asked_sizes.items():
            if sizes[name] != asked:
                raise ModelError(
                    f"The {self.task} model's config sets {name} = {asked}, but its weights have "
                    f"{sizes[name]}. Change the setting, or train from an encoder of that size."
                )
        self._weights, self._network = weights, None
        self.weights_changed()

    def weights_changed(self) -> None:
        self._is_network_newer = self._network is not None
        vars(self).pop("detector", None)

    def initialize(self, get_gold: GetGold, encoder: Path | None) -> None:
        logger.info("The %s model starts from %s", self.task, encoder or "its present weights")
        if encoder:
            self.set_weights(read_folder(encoder))

    @property
    def network(self) -> Any:
        if self._network is None:
            self._network = build_network(self._stored, self.device)
            self._network.encoder.tables.requires_grad_(False)
            self._vocabulary = vocabulary_of(self._stored)
        return self._network

    @cached_property
    def detector(self) -> Detector:
        weights = self.get_weights()
        key = hash((weights.checksum, self.device))
        if not (detector := _detectors.get(key)):
            if self.device.type == "cpu":
                detector = Detector(self.export())
            else:
                detector = Detector(weights, TorchRunner(build_network(weights, self.device)))
            _detectors[key] = detector
        self._weights = detector.weights  # so that memory holds them once
        return detector

    def find_errors(
        self, docs: Sequence[Doc], threshold: float | None, profile: ProfileSetting
    ) -> Errors:
        detector, waiting = self.detector, WeakKeyDictionary["Doc", _Result]()
        if self.verifier:
            gpu = None if self.device.type == "cpu" else self.device
            detector = detector.with_verifier(load_verifier(self.verifier, gpu))
        key = detector.weights.checksum, self.device, detector.verifier
        settings = threshold, profile
        left: Any
        left_key, task, left = getattr(_last_pass, "left", (None, None, {}))
        is_shared = left_key == key and task != self.task
        results = {i: left.pop(doc) for i, doc in enumerate(docs) if is_shared and doc in left}
        if unread := [i for i in range(len(docs)) if i not in results]:
            texts, both = [docs[i].text for i in unread], dict.fromkeys(detector.tasks, threshold)
            read = read_texts(texts, detector, both, profile, torch.get_num_threads())
            for i, (analyses, errors) in zip(unread, read, strict=True):
                results[i] = waiting[docs[i]] = _Result(analyses, errors, settings)
            _last_pass.left = key, self.task, waiting
        found = {
            i: [e for e in result.errors if (e.label == SPELLING) == (self.task == "spelling")]
            for i, result in results.items()
        }
        if others := [i for i, result in results.items() if result.settings != settings]:
            texts, stretches = [docs[i].text for i in others], [results[i].analyses for i in others]
            again = conclude(texts, stretches, detector, {self.task: threshold}, profile)
            found.update(zip(others, again, strict=True))
        return [found[i] for i in range(len(docs))]

    def loss(self, docs: Sequence[Doc], gold: Sequence[Gold], dropout: float) -> Tensor:
        start_training(network := self.network, dropout)
        batches = list(encode_rows(gold, self._vocabulary, TRAINING_POSITIONS))
        n_chars = sum(int(batch.in_text.sum()) for batch in batches)

        def share(objective: Objective) -> Tensor:
            with autocast(self.device, torch.bfloat16):
                return objective.losses(network).sum() / n_chars

        total = torch.zeros((), device=self.device, requires_grad=True)
        for batch in batches:
            loss = partial(share, Objective(batch, self.device))
            total = total + adversarial_loss(loss, network.inlets, self.adversary_size)
        return total

    @property
    def _stored(self) -> Weights:
        if self._weights is None:
            self.set_weights(read_bundled())
        assert self._weights is not None
        return self._weights

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "detector"}
