"""Build a `BertTagger` from a pretrained BERT."""

import os
from typing import Any

import torch

from ..detection.verification.cloze import STAND_INS
from ..errors import ModelError
from ..nn.bert import BertTagger
from ..nn.encoder import Sizes
from ..runtime.weights import Weights
from ..text.vocab import N_SPECIAL

UNKNOWN_SPREAD = 0.02  # tells apart the characters that BERT lacks
# Marks as the vocabulary folds them, and as bert-base-chinese met them in Chinese text.
_STAND_INS = str.maketrans(",;:!?()", "，；：！？（）") | STAND_INS


def from_pretrained(name: str, lattice: Weights) -> Weights:
    """The BERT of that name or folder with our heads, for the vocabulary of `lattice`."""
    try:
        tokenizer = _transformers().AutoTokenizer.from_pretrained(name)
        masked = _transformers().BertForMaskedLM.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise ModelError(f"Can't load the BERT {name}: {error}") from error
    chars = "".join(map(chr, lattice.arrays["vocab.chars"][N_SPECIAL:])).translate(_STAND_INS)
    special = tokenizer.pad_token, tokenizer.unk_token, tokenizer.cls_token, tokenizer.sep_token
    ids = torch.tensor(tokenizer.convert_tokens_to_ids([*special, *chars]))
    bert, head = masked.bert, masked.cls.predictions
    vectors = bert.get_input_embeddings().weight[ids].detach()
    vectors += UNKNOWN_SPREAD * torch.randn_like(vectors) * (ids == tokenizer.unk_token_id)[:, None]
    bert.set_input_embeddings(torch.nn.Embedding.from_pretrained(vectors))
    bert.config.update({"vocab_size": len(ids), "attention_probs_dropout_prob": 0.0})
    network = BertTagger(Sizes(**lattice.meta["sizes"]), bert)
    network.syllable_of = torch.tensor(lattice.arrays["encoder.tables.syllable_of"])
    network.bias.data = head.bias[ids].detach()
    network.fix[0].load_state_dict(head.transform.dense.state_dict())
    for own in (network.fix, network.fill, network.follow):
        own[2].load_state_dict(head.transform.LayerNorm.state_dict())
    meta = {"sizes": lattice.meta["sizes"], "bert": bert.config.to_dict()}
    vocabulary = {name: x for name, x in lattice.arrays.items() if name.startswith("vocab.")}
    return Weights.from_module(network, meta) | Weights(vocabulary)


def build_teacher(meta: dict[str, Any]) -> BertTagger:
    torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles anew for every shape
    config = _transformers().BertConfig.from_dict(meta["bert"], attn_implementation="sdpa")
    bert = _transformers().BertModel(config, add_pooling_layer=False)
    return BertTagger(Sizes(**meta["sizes"]), bert)


def _transformers() -> Any:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    try:
        import transformers
    except ImportError as error:
        raise ModelError("A teacher needs transformers: install spacy-cscerr[distil].") from error
    return transformers
