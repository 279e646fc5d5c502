"""A BERT checkpoint in the format of transformers, as the int8 weights of a `MaskedLM`."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open

from ..detection.verification.cloze import MAX_PASS, SPECIAL_TOKENS
from ..errors import ModelError
from ..models.export import export_graphs
from ..nn.masked_lm import MaskedLM
from ..runtime.weights import Weights
from ..text.script import is_han

MIN_HAN_TOKENS = 20
_SIZES = {
    "n_tokens": "vocab_size",
    "width": "hidden_size",
    "hidden_width": "intermediate_size",
    "depth": "num_hidden_layers",
    "n_heads": "num_attention_heads",
}
_NAMES = {
    "tokens": "bert.embeddings.word_embeddings.weight",
    "positions": "bert.embeddings.position_embeddings.weight",
    "input_norm": "bert.embeddings.LayerNorm",
    "layers": "bert.encoder.layer",
    **{name: f"attention.self.{name}" for name in ("query", "key", "value")},
    "mix": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "norm": "output.LayerNorm",
    "transform": "cls.predictions.transform.dense",
    "output_norm": "cls.predictions.transform.LayerNorm",
    "output": "cls.predictions.decoder",
}
_TIED = {"output.weight": _NAMES["tokens"], "output.bias": "cls.predictions.bias"}


def convert(folder: Path, name: str) -> Weights:
    """`name` is what messages call the model."""
    try:
        config = json.loads((folder / "config.json").read_bytes())
        _require_bert(config, name)
        sizes = {ours: config[theirs] for ours, theirs in _SIZES.items()}
        sizes |= {"n_positions": MAX_PASS, "epsilon": config.get("layer_norm_eps", 1e-12)}
        with torch.device("meta"):
            network = MaskedLM(**sizes)
        tokens = _read_tokens(folder, name)
        weights = _read_arrays(folder / "model.safetensors", network)
    except KeyError as error:
        raise ModelError(
            f"{name} isn't a whole masked language model: it lacks {error}."
        ) from error
    except ModelError:
        raise
    except (SafetensorError, ValueError, TypeError, AttributeError) as error:
        raise ModelError(f"{name} is damaged ({error}).") from error
    with (folder / "model.safetensors").open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    meta = {"sizes": sizes, "tokens": tokens, "sha256": digest}
    return export_graphs(network, Weights(weights.arrays, meta))


def _require_bert(config: dict[str, Any], name: str) -> None:
    usual = {"model_type": "bert", "hidden_act": "gelu", "position_embedding_type": "absolute"}
    for key, value in usual.items():
        if config.get(key, value) != value:
            raise ModelError(f"A verifier must be a BERT, and {name} has {key} {config[key]!r}.")


def _read_tokens(folder: Path, name: str) -> dict[str, int]:
    if (folder / "vocab.txt").exists():
        lines = (folder / "vocab.txt").read_text("utf-8-sig").removesuffix("\n").split("\n")
        tokens = {token: i for i, token in enumerate(lines)}
    else:
        tokens = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
    n_han = sum(len(token) == 1 and is_han(token) for token in tokens)
    if n_han < MIN_HAN_TOKENS or not tokens.keys() >= {*SPECIAL_TOKENS}:
        raise ModelError(
            f"{name} lacks BERT's vocabulary, with a token for each Chinese character."
        )
    return tokens


def _read_arrays(path: Path, network: MaskedLM) -> Weights:
    """Rounded one at a time, so that memory never holds the whole checkpoint."""
    weights = Weights({})
    with safe_open(path, "pt") as file:
        keys = file.keys()
        stored = {re.sub("gamma$", "weight", re.sub("beta$", "bias", key)): key for key in keys}
        for name, empty in network.state_dict().items():
            theirs = ".".join(_NAMES.get(part, part) for part in name.split("."))
            array = file.get_tensor(stored[theirs if theirs in stored else _TIED.get(name, theirs)])
            if name == "positions":  # every token is of the first segment
                segments = file.get_tensor(stored["bert.embeddings.token_type_embeddings.weight"])
                array = array[:MAX_PASS].float() + segments[0]
            if array.shape != empty.shape:
                raise ValueError(f"{theirs} doesn't have the shape that config.json gives it")
            own = Weights({name: array.float().numpy().copy()})
            weights |= own if name == "positions" else own.compact()
    return weights
