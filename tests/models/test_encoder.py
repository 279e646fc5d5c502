"""The network against the outputs that came with the pretrained encoder."""

import json
import os
import re
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

from spacy_cscerr.detection.batches import Batch
from spacy_cscerr.models.torch_runner import TorchRunner
from spacy_cscerr.nn.encoder import Sizes
from spacy_cscerr.nn.taggers import GapTagger
from spacy_cscerr.runtime.folders import ENCODER, read_network
from spacy_cscerr.runtime.weights import Weights
from spacy_cscerr.text.vocab import Vocabulary
from spacy_cscerr.text.windows import Window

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
def asset():
    return read_network(Path(__file__).parents[2] / "assets/encoder", ENCODER)


@pytest.fixture(scope="module")
def unrounded(folder, asset):
    arrays = {}
    for name, array in safetensors.numpy.load_file(folder / "encoder.safetensors").items():
        for pattern, ours in OUR_NAMES:
            name = re.sub(pattern, ours, name)
        arrays[name] = array.astype(np.float32) if array.dtype == np.float16 else array
    arrays["encoder.tables.word"][0] = 0
    return asset | Weights(arrays)


def test_the_asset_is_the_checkpoint_rounded(asset, unrounded):
    rounded = unrounded.compact().arrays
    assert rounded.keys() == asset.arrays.keys()
    assert all(np.array_equal(array, asset.arrays[name]) for name, array in rounded.items())


def test_the_network_gives_the_expected_outputs(folder, unrounded):
    network = GapTagger(Sizes(**unrounded.meta["sizes"]), 5)
    unrounded.load_into(network)
    run = TorchRunner(network)
    vocabulary = Vocabulary(unrounded.arrays["vocab.chars"], unrounded.arrays["vocab.word_keys"])
    rows = [
        json.loads(line) for line in (folder / "expected.jsonl").read_text("utf-8").splitlines()
    ]
    texts = [row["text"] for row in rows]
    batch = Batch(
        [Window(t, t, t, np.arange(len(t)), range(len(t)), False) for t in texts], vocabulary
    )
    outputs = run("forward", *batch.inputs)
    assert len(rows) == 4
    for i, row in enumerate(rows):
        n_steps = len(row["ids"])
        tags, hidden, expected, written, left, onward, _ = (y[:n_steps, i] for y in outputs)
        assert batch.chars[:n_steps, i].tolist() == row["ids"]
        np.testing.assert_allclose(tags, row["tag_logits"], atol=0.01)
        assert (
            run("replace", hidden, expected, written)[0].argmax(1).tolist()
            == row["replacement_ids"]
        )
        assert run("insert", hidden, left, onward)[0].argmax(1).tolist() == row["insertion_ids"]
