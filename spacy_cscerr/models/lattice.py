"""What the two default models share: their weights, and how they train."""

import logging
import os
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..detection.batches import Batch
from ..detection.detector import Detector
from ..detection.engine import find_errors
from ..errors import ModelError
from ..nn.adversary import adversarial_loss
from ..nn.encoder import Sizes
from ..nn.taggers import Tagger
from ..runtime.folders import (
    ENCODER,
    read_bundled,
    read_network,
    split_tables,
    vocabulary_of,
    with_statistics,
)
from ..runtime.weights import Weights
from ..text.vocab import PAD, Vocabulary
from ..types import Errors, States
from .checker import Checker, GetGold
from .labels import labelled_batches
from .torch_runner import TorchRunner

if TYPE_CHECKING:
    from spacy.tokens import Doc

logger = logging.getLogger("spacy")

PRETRAINED_TAGS = ("spelling", "M", "R", "S", "W")
TRAINING_POSITIONS = 16384  # a larger update is padded in several pieces
CLOZE_WEIGHT = 0.1
CLOZE_STRIDE = 4  # predicting every character would add a fifth to the cost of a step
NORMALISER_WEIGHT = 0.05


class LatticeChecker(Checker):
    """A fine-tuned copy of the pretrained encoder; the bundled one unless given other weights.

    Prediction on a CPU needs only the arrays, so the PyTorch network is built when training or a
    GPU first calls for it.
    """

    network_class: type[Tagger]
    tags: tuple[str | None, ...]  # the pretrained tag that each of ours starts as

    def __init__(self, **sizes: int) -> None:
        super().__init__()
        self.adversary_size = 0.0
        self._asked_sizes = sizes
        self._weights: Weights | None = None
        self._is_network_newer = False
        self._network: Any = None

    @abstractmethod
    def batch_loss(self, batch: Batch, gold: Errors, tags: Tensor, states: States) -> Tensor:
        """The loss summed over positions, given each window's errors as positions in it."""

    def get_weights(self) -> Weights:
        if self._is_network_newer:
            _, trained = split_tables(Weights.from_module(self._network, {}))
            self._weights = self._stored | trained
            self._is_network_newer = False
        return self._stored

    def export(self) -> Weights:
        """The weights with the graphs that run them on a CPU."""
        if not (weights := self.get_weights()).graphs:
            from .export import export_graphs  # the onnx package is slow to import

            self._weights = weights = export_graphs(self.build_network, weights)
        return weights

    def set_weights(self, weights: Weights) -> None:
        if weights.meta.get("task") != self.task or "sizes" not in weights.meta:
            raise ModelError(f"These weights aren't those of a lattice model for {self.task}.")
        self._check_sizes(weights)
        self._weights, self._network, self._is_network_newer = with_statistics(weights), None, False
        self._forget("vocabulary", "detector")

    def weights_changed(self) -> None:
        self._is_network_newer = self._network is not None
        self._forget("detector")

    def initialize(self, get_gold: GetGold, encoder: Path | None) -> None:
        if encoder is None:
            logger.info("The %s model keeps its weights: no encoder was given", self.task)
            return
        logger.info("The %s model starts from the encoder in %s", self.task, encoder)
        pretrained = read_network(encoder, ENCODER)
        self._check_sizes(pretrained)
        network = self.network_class(Sizes(**pretrained.meta["sizes"]), len(self.tags))
        arrays = Weights.from_module(network, {"task": self.task}).arrays
        for name in ("tag.2.weight", "tag.2.bias"):
            for row, tag in enumerate(self.tags):
                arrays[name][row] = (
                    pretrained.floats(name)[PRETRAINED_TAGS.index(tag)] if tag else 0
                )
        inherited = {
            name: array
            for name, array in pretrained.arrays.items()
            if name.partition(".")[0] in ("vocab", *network._modules)
            and not name.startswith(("tag.2.weight", "tag.2.bias"))
        }
        self.set_weights(Weights(arrays, {"task": self.task}) | Weights(inherited, pretrained.meta))

    @property
    def network(self) -> Any:
        if self._network is None:
            network = self.build_network()
            self._stored.load_into(network)
            network.encoder.tables.requires_grad_(False)
            self._network = network.to(self.device)
        return self._network

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(self._stored)

    @cached_property
    def detector(self) -> Detector:
        if self.device.type == "cpu":
            return Detector(self.export())
        return Detector(self._stored, TorchRunner(self.network))

    def find_errors(self, docs: Sequence["Doc"], threshold: float) -> Errors:
        texts = [doc.text for doc in docs]
        return find_errors(texts, {self.detector: threshold}, torch.get_num_threads())

    def training_network(self, dropout: float) -> Any:
        # oneDNN keeps 1,024 kernels and their buffers: gigabytes, when each batch has a new shape.
        for name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
            os.environ.setdefault(name, "32")
        for module in self.network.modules():
            if isinstance(module, nn.Dropout):
                module.p = dropout
        return self.network.train()

    def loss(self, docs: Sequence["Doc"], gold: Errors, dropout: float) -> Tensor:
        network = self.training_network(dropout)
        batches = list(labelled_batches(docs, gold, self.vocabulary, TRAINING_POSITIONS))
        n_chars = sum(int(batch.in_text.sum()) for batch, _ in batches)
        total = torch.zeros((), device=self.device, requires_grad=True)
        inlets = [network.encoder.rightward.project, network.encoder.leftward.project]
        for batch, errors in batches:
            loss = partial(self.loss_share, batch, errors, n_chars)
            total = total + adversarial_loss(loss, inlets, self.adversary_size)
        return total

    def loss_share(self, batch: Batch, gold: Errors, n_positions: int) -> Tensor:
        with cpu_autocast():
            tags, *states = self.network(*map(self.tensor, batch.inputs_for(self.task)))
            return self.batch_loss(batch, gold, tags.float(), States(*states)) / n_positions

    def tensor(self, array: Any) -> Tensor:
        return torch.as_tensor(array, device=self.device)

    def cloze_loss(self, states: States, right: Any) -> Tensor:
        """Keeps the towers predicting the `right` ids, (steps, batch), where those aren't PAD."""
        at = self.tensor((right != PAD).ravel().nonzero()[0][::CLOZE_STRIDE])
        logits = self.network.encoder.tables.output(states.expected.flatten(0, 1)[at]).float()
        loss = F.cross_entropy(logits, self.tensor(right).flatten()[at], reduction="sum")
        normaliser = logits.logsumexp(-1).square().sum()
        return CLOZE_WEIGHT * CLOZE_STRIDE * (loss + NORMALISER_WEIGHT * normaliser)

    @property
    def _stored(self) -> Weights:
        if self._weights is None:
            self.set_weights(read_bundled(self.task))
        assert self._weights is not None
        return self._weights

    def build_network(self) -> Tagger:
        return self.network_class(Sizes(**self._stored.meta["sizes"]), len(self.tags))

    def _check_sizes(self, weights: Weights) -> None:
        sizes = asdict(Sizes(**weights.meta["sizes"]))
        for name, asked in self._asked_sizes.items():
            if sizes[name] != asked:
                raise ModelError(
                    f"The {self.task} model's config sets {name} = {asked}, but its weights have "
                    f"{sizes[name]}. Change the setting, or train from an encoder of that size."
                )

    def _forget(self, *names: str) -> None:
        for name in names:
            vars(self).pop(name, None)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "detector"}


def cpu_autocast() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())
