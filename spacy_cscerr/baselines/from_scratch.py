"""What the two papers' models share: tables from the training data, weights, and batching."""

import logging
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from torch import Tensor, nn

from ..detection.batches import group_by_length
from ..detection.profiles import WITHOUT_PROFILES
from ..errors import InputError, ModelError
from ..models.checker import Checker, GetGold
from ..runtime.weights import Weights
from ..text.vocab import EOS, N_SPECIAL, UNK, Ids
from ..types import Errors, Gold, ProfileSetting

logger = logging.getLogger("spacy")

BATCH_POSITIONS = 4096


class Symbols:
    """Ids for the `known` strings, after the special ones of `vocab`. All others share UNK."""

    def __init__(self, known: Sequence[str]) -> None:
        self.known = list(known)
        self._ids = {symbol: i for i, symbol in enumerate(known, N_SPECIAL)}

    @classmethod
    def count(cls, seen: Iterable[str], min_count: int = 1) -> Symbols:
        return cls(sorted(symbol for symbol, n in Counter(seen).items() if n >= min_count))

    def __len__(self) -> int:
        return N_SPECIAL + len(self.known)

    def encode(self, symbols: Iterable[str]) -> Ids:
        return np.array([self._ids.get(symbol, UNK) for symbol in symbols], np.int64)

    def encode_rows(self, rows: Sequence[Sequence[str]]) -> Ids:
        """(steps, batch), with EOS after the end of each shorter row."""
        ids = np.full((max(map(len, rows)), len(rows)), EOS, np.int64)
        for i, row in enumerate(rows):
            ids[: len(row), i] = self.encode(row)
        return ids


class FromScratchChecker[Row: Any](Checker):
    """A model without bundled weights, whose network is built to fit its training data.

    A `Row` is what the network reads of one window. It has that `window`, and a length in steps.

    Args:
        shape: A dataclass of the settings that saved weights must agree with.
    """

    architecture: str
    workflow: str  # of papers/project.yml, which trains it

    def __init__(self, shape: Any) -> None:
        super().__init__()
        for name, value in asdict(shape).items():
            if not isinstance(value, bool) and value < 1:
                raise ModelError(f"{self.architecture} needs {name} to be positive, not {value}.")
        self.shape = shape
        self.symbols: dict[str, Symbols] = {}
        self.network: Any = None

    @abstractmethod
    def read(self, docs: Sequence[Doc]) -> list[list[Row]]:
        """The rows of each document."""

    @abstractmethod
    def count_symbols(self, rows: list[Row]) -> dict[str, Symbols]: ...

    @abstractmethod
    def build_network(self) -> nn.Module:
        """A random network for `symbols`, with a layer named `dropout`."""

    @abstractmethod
    def decode(self, rows: list[Row], threshold: float) -> Errors:
        """The errors of each row."""

    @abstractmethod
    def batch_loss(self, rows: list[Row], gold: Errors) -> Tensor:
        """The loss summed over the rows, given the errors of each one's whole document."""

    def find_errors(
        self, docs: Sequence[Doc], threshold: float | None, profile: ProfileSetting
    ) -> Errors:
        self._require_weights()
        threshold = WITHOUT_PROFILES[self.task] if threshold is None else threshold
        found: Errors = [[] for _ in docs]
        for owners, rows in self._batches(docs):
            for owner, errors in zip(owners, self.decode(rows, threshold), strict=True):
                found[owner] += errors
        return [sorted(errors) for errors in found]

    def loss(self, docs: Sequence[Doc], gold: Sequence[Gold], dropout: float) -> Tensor:
        self._require_weights()
        self.network.dropout.p = dropout
        total, n_steps = torch.zeros((), device=self.device, requires_grad=True), 0
        for owners, rows in self._batches(docs):
            total = total + self.batch_loss(rows, [gold[owner].errors for owner in owners])
            n_steps += sum(map(len, rows))
        return total / max(1, n_steps)

    def initialize(self, get_gold: GetGold, encoder: Path | None) -> None:
        if encoder is not None:
            raise ModelError(f"{self.architecture} starts from scratch; remove `encoder`.")
        if self.network is not None:
            logger.info("The %s model keeps its weights", self.task)
            return
        rows = [row for rows in self.read([doc for doc, _ in get_gold()]) for row in rows]
        if not rows:
            raise InputError(
                f"{self.architecture} takes its vocabulary from Chinese training examples. Pass "
                f"them to `nlp.initialize`, or run `spacy project run {self.workflow} papers`."
            )
        self.symbols = self.count_symbols(rows)
        self.network = self.build_network().to(self.device)

    def get_weights(self) -> Weights:
        meta = {"architecture": self.architecture, "shape": asdict(self.shape)}
        if self.network is None:
            return Weights({}, meta)
        symbols = {name: table.known for name, table in self.symbols.items()}
        return Weights.from_module(self.network, meta | {"symbols": symbols})

    def set_weights(self, weights: Weights) -> None:
        if weights.meta.get("architecture") != self.architecture:
            raise ModelError(f"These weights aren't those of {self.architecture}.")
        for name, asked in asdict(self.shape).items():
            if (saved := weights.meta["shape"][name]) != asked:
                raise ModelError(
                    f"The {self.task} model's config sets {name} = {asked}, but its weights have "
                    f"{saved}. Change the setting, or train a new model."
                )
        self.symbols = {k: Symbols(known) for k, known in weights.meta.get("symbols", {}).items()}
        self.network = self.build_network().to(self.device) if self.symbols else None
        if self.network is not None:
            weights.load_into(self.network)

    def tensor(self, values: Any) -> Tensor:
        return torch.as_tensor(values, device=self.device)

    def _batches(self, docs: Sequence[Doc]) -> Iterator[tuple[list[int], list[Row]]]:
        """Rows of similar lengths, and the document of each."""
        owned = [(owner, row) for owner, rows in enumerate(self.read(docs)) for row in rows]
        for group in group_by_length([len(row) for _, row in owned], BATCH_POSITIONS):
            yield [owned[i][0] for i in group], [owned[i][1] for i in group]

    def _require_weights(self) -> None:
        if self.network is None:
            raise ModelError(
                f"{self.architecture} has no weights, and none are bundled. Train it with "
                f"`spacy project run {self.workflow} papers`, then load or source that pipeline."
            )
