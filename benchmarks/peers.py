"""The BERT-sized correctors that we are timed against: text in, changed characters out."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
from onnx import TensorProto

from spacy_cscerr.models.export import MICROSOFT, Builder, Symbol
from spacy_cscerr.runtime.int8 import Session, open_session
from spacy_cscerr.runtime.weights import Weights

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # read when transformers is imported

# MacBERT correctors have this architecture, and speed doesn't depend on the weights.
BERT = "google-bert/bert-base-chinese"

Check = Callable[[list[str]], list[Any]]


def open_tuned_bert(n_threads: int) -> Session:
    """BERT as an int8 graph with fused attention, layer norms and GELU.

    It is written node by node because the automatic fusion misses current exports' attention.
    """
    from transformers import BertForMaskedLM

    model = BertForMaskedLM.from_pretrained(BERT)
    state = {name: tensor.numpy() for name, tensor in model.state_dict().items()}
    graph = Builder(Weights(state))
    fused = partial(graph.node, domain=MICROSOFT)

    def int8(*layers: str) -> tuple[Any, Any, Any]:
        joined = {
            k: np.concatenate([state[f"{n}.{k}"] for n in layers]) for k in ("weight", "bias")
        }
        matrix, scale = Weights(joined).int8("weight")
        return matrix.T, scale, joined["bias"]

    def linear(x: Symbol, layer: str) -> Symbol:
        matrix, scale, bias = int8(layer)
        return fused("DynamicQuantizeMatMul", x, matrix, scale, None, bias)

    def norm(layer: str) -> tuple[Any, Any]:
        return state[f"{layer}.LayerNorm.weight"], state[f"{layer}.LayerNorm.bias"]

    def add_and_norm(x: Symbol, skip: Symbol, layer: str) -> Symbol:
        return fused("SkipLayerNormalization", linear(x, f"{layer}.dense"), skip, *norm(layer))

    ids, lengths = graph.input(np.dtype(np.int32)), graph.input(np.dtype(np.int32))
    kinds = "word", "position", "token_type"
    tables = [state[f"bert.embeddings.{kind}_embeddings.weight"] for kind in kinds]
    embedding = ids, ids * np.int32(0), *tables, *norm("bert.embeddings")
    x, _ = graph.node_with_outputs(2, "EmbedLayerNormalization", *embedding, domain=MICROSOFT)
    for i in range(model.config.num_hidden_layers):
        layer = f"bert.encoder.layer.{i}"
        matrix, scale, bias = int8(
            *(f"{layer}.attention.self.{k}" for k in ("query", "key", "value"))
        )
        rounded, step, zero = graph.node_with_outputs(3, "DynamicQuantizeLinear", x)
        attended = fused(
            "QAttention", rounded, matrix, bias, step, scale, lengths, zero, num_heads=12
        )
        x = add_and_norm(attended, x, f"{layer}.attention.output")
        x = add_and_norm(
            fused("Gelu", linear(x, f"{layer}.intermediate.dense")), x, f"{layer}.output"
        )
    head = "cls.predictions"
    x = fused("Gelu", linear(x, f"{head}.transform.dense"))
    x = linear(graph.node("LayerNormalization", x, *norm(f"{head}.transform")), f"{head}.decoder")
    best = graph.node(
        "Cast", graph.node("ArgMax", x, axis=-1, keepdims=False), to=TensorProto.FLOAT
    )
    return open_session(graph.build([best]), graph.weights, n_threads)


def tuned_bert(n_threads: int, batch_size: int, thread_per_batch: bool) -> Check:
    """Sorted batches, on ONNX Runtime's threads or on one thread each."""
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(BERT).backend_tokenizer
    session = open_tuned_bert(1 if thread_per_batch else n_threads)

    def check_batch(rows: list[Any]) -> list[Any]:
        ids = np.zeros((len(rows), len(rows[-1])), np.int32)
        for padded, row in zip(ids, rows, strict=True):
            padded[: len(row)] = row.ids
        lengths = np.array([len(row) for row in rows], np.int32)
        best = session(ids, lengths)[0].astype(int)
        return [
            [
                (row.token_to_chars(i), tokenizer.id_to_token(new[i]))
                for i in np.flatnonzero(changed)
            ]
            for row, new, changed in zip(rows, best, (best != ids) & (ids > 103), strict=True)
        ]

    def check(texts: list[str]) -> list[Any]:
        rows = sorted(map(tokenizer.encode, texts), key=len)
        batches = [rows[i : i + batch_size] for i in range(0, len(rows), batch_size)]
        if not thread_per_batch:
            return [found for batch in batches for found in check_batch(batch)]
        with ThreadPoolExecutor(n_threads) as pool:
            return [found for batch in pool.map(check_batch, batches) for found in batch]

    return check


def pycorrector() -> Check:
    from pycorrector.macbert.macbert_corrector import MacBertCorrector

    return MacBertCorrector(BERT).correct_batch
