"""The network against the outputs that came with the pretrained encoder."""

import json
import os
import re
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

from spacy_cscerr.detection.batches import Batch
from spacy_cscerr.detection.grammar.tags import STARTS, TYPO
from spacy_cscerr.models.networks import build_network, completed
from spacy_cscerr.models.torch_runner import TorchRunner
from spacy_cscerr.runtime.folders import read_bundled
from spacy_cscerr.runtime.weights import Weights
from spacy_cscerr.text.vocab import Vocabulary
from spacy_cscerr.text.windows import Window
from spacy_cscerr.types import GRAMMAR_LABELS

OUR_NAMES = [
    (r"^(char|pinyin|word)\.weight", r"encoder.tables.\1"),
    (r"^(syllable_of|char_gate|pinyin_gate|output)", r"encoder.tables.\1"),
    (r"^word_keys", "vocab.word_keys"),
    (r"^ahead", "encoder.rightward"),
    (r"^back", "encoder.leftward"),
    (r"norms\.(\d)", r"layers.\1.norm"),
    (r"lstms\.(\d)", r"layers.\1.lstm.readers.0"),
    (r"\.out\.", ".norm."),
    (r"\.ahead", ".lstm.readers.0"),
    (r"\.back", ".lstm.readers.1"),
    (r"^(expect|join|top|norm)", r"encoder.\1"),
]


@pytest.fixture(scope="module")
def folder():
    if not (folder := os.environ.get("CSCERR_ENCODER")):
        pytest.skip("CSCERR_ENCODER is not set")
    return Path(folder)


@pytest.fixture(scope="module")
def unrounded(folder):
    arrays = {}
    for name, array in safetensors.numpy.load_file(folder / "encoder.safetensors").items():
        for pattern, ours in OUR_NAMES:
            name = re.sub(pattern, ours, name)
        arrays[name] = array.astype(np.float32) if array.dtype == np.float16 else array
    arrays["encoder.tables.word"][0] = 0
    # The bundled network descends from this checkpoint, and has its characters.
    bundled = read_bundled()
    arrays["vocab.chars"] = bundled.arrays["vocab.chars"]
    return completed(Weights(arrays, {"sizes": bundled.meta["sizes"]}))


def test_the_network_gives_the_expected_outputs(folder, unrounded):
    run = TorchRunner(build_network(unrounded))
    vocabulary = Vocabulary(unrounded.arrays["vocab.chars"], unrounded.arrays["vocab.word_keys"])
    rows = [
        json.loads(line) for line in (folder / "expected.jsonl").read_text("utf-8").splitlines()
    ]
    texts = [row["text"] for row in rows]
    batch = Batch(
        [Window(t, t, t, np.arange(len(t)), range(len(t)), False) for t in texts], vocabulary
    )
    outputs = run("forward", *batch.inputs)
    columns = [TYPO, *(STARTS[label] for label in GRAMMAR_LABELS)]
    assert len(rows) == 4
    for i, row in enumerate(rows):
        n_steps = len(row["ids"])
        tags, hidden, expected, written, left, onward, _ = (y[:n_steps, i] for y in outputs)
        assert batch.chars[:n_steps, i].tolist() == row["ids"]
        np.testing.assert_allclose(tags[:, columns], row["tag_logits"], atol=0.01)
        assert (
            run("replace", hidden, expected, written)[0].argmax(1).tolist()
            == row["replacement_ids"]
        )
        assert run("insert", hidden, left, onward)[0].argmax(1).tolist() == row["insertion_ids"]
