"""PyTorch networks from stored weights, and back."""

from dataclasses import replace

import numpy as np
import torch

from ..detection.calibrator import CONTEXT, LOGIT
from ..detection.grammar.tags import INSIDE, STARTS, TYPO
from ..errors import ModelError
from ..nn.encoder import Sizes
from ..nn.taggers import Tagger
from ..runtime.folders import STATISTICS, is_table, read_bundled
from ..runtime.weights import Weights
from ..types import GRAMMAR_LABELS, N_TAGS, SELECTION, TASKS

NEW_WORD_SCALE = 0.2  # most words are rare, and their random vectors would drown the characters'

# Before format 3, a network had the tags of one task, or five for pretraining. These are the rows
# that each of ours starts from, by their number.
_EARLIER_TAGS = {
    1: {TYPO: 0},
    5: {TYPO: 0}
    | {c[label]: i for i, label in enumerate(GRAMMAR_LABELS, 1) for c in (INSIDE, STARTS)},
    TYPO: {TYPO: INSIDE[SELECTION]} | {column: column for column in range(TYPO)},
}


def build_network(weights: Weights, device: torch.device | str = "cpu") -> Tagger:
    with torch.device(device):
        network = Tagger(Sizes(**weights.meta["sizes"]))
    if device != "meta":
        weights.load_into(network)
    return network


def with_graphs(weights: Weights) -> Weights:
    """With the graphs that run them on a CPU."""
    if weights.graphs:
        return weights
    from .export import export_graphs  # the onnx package is slow to import

    return export_graphs(build_network(weights, "meta"), weights)


def with_trained(weights: Weights, network: torch.nn.Module, frozen_tables: bool) -> Weights:
    """`weights` with the parameters that `network` has now. Frozen tables keep their rounding."""
    arrays = Weights.from_module(network, {}).arrays
    return weights | Weights(
        {k: x for k, x in arrays.items() if not (frozen_tables and is_table(k))}
    )


def completed(weights: Weights) -> Weights:
    """With every array of a `Tagger`: what a new or an earlier network lacks is left untrained."""
    if "sizes" not in weights.meta:
        raise ModelError("These weights aren't those of a lattice model.")
    if "tasks" in weights.meta or "bert" in weights.meta:
        return weights
    with torch.random.fork_rng([]):
        torch.manual_seed(0)
        fresh = Weights.from_module(Tagger(Sizes(**weights.meta["sizes"])), {})
    fresh.arrays["encoder.tables.word"] *= NEW_WORD_SCALE
    fresh.arrays["encoder.tables.word"][0] = 0
    meta, tags = dict(weights.meta), {}
    for name in {"tag.2.weight", "tag.2.bias"} & weights.arrays.keys():
        earlier = weights.floats(name)
        rows = _EARLIER_TAGS[len(earlier)]
        tags[name] = np.zeros((N_TAGS, *earlier.shape[1:]), np.float32)
        tags[name][[*rows]] = earlier[[*rows.values()]]
    meta["tasks"] = [meta.pop("task")] if "task" in meta else list(TASKS)
    if meta["tasks"] == ["grammar"]:  # format 1 weighed a span by its context alone
        meta.setdefault("calibrators", {"span": {"weights": {LOGIT: 1.0, CONTEXT: 1.0}}})
    if "calibrators" in meta:  # format 2 read the package's statistics, which a model now keeps
        tags |= {k: x for k, x in read_bundled().arrays.items() if k.startswith(STATISTICS)}
    return replace(fresh | weights | Weights(tags), meta=meta)
