"""Put a BERT on a lattice network, and store the two as one encoder folder."""

import os
from pathlib import Path
from typing import Any

import torch
from torch.optim import Optimizer

from ..errors import ModelError
from ..nn.encoder import Sizes
from ..nn.taggers import Tagger
from ..nn.teachers import BertEncoder
from ..runtime.folders import ENCODER, split_tables, write_networks
from ..runtime.weights import Weights
from ..text.vocab import N_SPECIAL

BERT_PREFIX = "encoder.bert"
HEAD_GAIN = 4.0  # the heads are small, and some are new
WEIGHT_DECAY = 0.01
# Marks as the vocabulary folds them, and as bert-base-chinese met them in Chinese text.
_STAND_INS = str.maketrans(",;:!?()“”‘’—…", "，；：！？（）「」『』─⋯")


def add_bert(pretrained: Weights, name: str) -> Weights:
    """An encoder with the BERT `name` on top, which changes none of its outputs yet."""
    if "bert" in pretrained.meta:
        raise ModelError("This encoder has a BERT already.")
    transformers = _transformers()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        bert = transformers.BertModel.from_pretrained(name, add_pooling_layer=False)
    except (OSError, ValueError) as error:
        raise ModelError(f"Can't load the BERT {name}: {error}") from error
    chars = "".join(map(chr, pretrained.arrays["vocab.chars"][N_SPECIAL:])).translate(_STAND_INS)
    special = tokenizer.pad_token, tokenizer.unk_token, tokenizer.cls_token, tokenizer.sep_token
    vectors = bert.get_input_embeddings().weight[
        tokenizer.convert_tokens_to_ids([*special, *chars])
    ]
    bert.set_input_embeddings(torch.nn.Embedding.from_pretrained(vectors.detach(), freeze=False))
    bert.config.vocab_size = len(vectors)
    encoder = Weights.from_module(BertEncoder(Sizes(**pretrained.meta["sizes"]), bert), {})
    arrays = {f"encoder.{k}": v for k, v in encoder.arrays.items() if k.startswith("bert")}
    return pretrained | Weights(arrays, {"bert": bert.config.to_dict()})


def without_bert(weights: Weights) -> Weights:
    arrays = {k: v for k, v in weights.arrays.items() if not k.startswith(BERT_PREFIX)}
    return Weights(arrays, {k: v for k, v in weights.meta.items() if k != "bert"})


def attach_bert(network: Tagger, weights: Weights, device: torch.device) -> None:
    """Make `network` the teacher that `weights` hold."""
    if "bert" not in weights.meta:
        raise ModelError("This encoder has no BERT; give --bert, or run `pretrain-teacher`.")
    transformers = _transformers()
    torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles anew for every shape
    with device:
        config = transformers.BertConfig.from_dict(weights.meta["bert"], attn_implementation="sdpa")
        bert = transformers.BertModel(config, add_pooling_layer=False)
        network.encoder = BertEncoder(Sizes(**weights.meta["sizes"]), bert)
    weights.load_into(network.to(device))


def write_teacher(folder: Path, network: Tagger, start: Weights) -> None:
    _, trained = split_tables(Weights.from_module(network, {}))
    write_networks(folder, {ENCODER: start | trained}, rounded=False)


def teacher_optimizers(network: Tagger) -> list[Optimizer]:
    inner = [parameter for parameter in network.encoder.parameters() if parameter.requires_grad]
    heads = [p for name, p in network.named_parameters() if not name.startswith("encoder.")]
    groups = [{"params": inner, "gain": 1.0}, {"params": heads, "gain": HEAD_GAIN}]
    return [torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True)]


def _transformers() -> Any:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    try:
        import transformers
    except ImportError as error:
        raise ModelError("A teacher needs transformers: install spacy-cscerr[distil].") from error
    return transformers
