import json
from dataclasses import replace

import numpy as np
import pytest
import torch

from spacy_cscerr.detection.verification import suspects
from spacy_cscerr.runtime.folders import VERIFIERS
from spacy_cscerr.types import PROFILES
from spacy_cscerr.verifiers import store


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "user_cache_path", lambda *_: tmp_path / "cache")
    monkeypatch.setattr(suspects, "SURE", np.inf)  # the tiny lattice is sure of all that it finds
    return tmp_path / "cache" / "verifiers"


@pytest.fixture
def make_bert(tmp_path, lines):
    """A folder with a tiny BERT, which adds `likes` to those characters' logits in any blank."""
    transformers = pytest.importorskip("transformers")
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted({*"".join(lines), *"己门"})]

    def make(name="bert", **likes):
        torch.manual_seed(0)
        sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
        config = transformers.BertConfig(
            vocab_size=len(tokens), num_hidden_layers=2, initializer_range=0.1, **sizes
        )
        model = transformers.BertForMaskedLM(config)
        for char, logit in likes.items():
            model.cls.predictions.bias.data[tokens.index(char)] = logit
        model.save_pretrained(tmp_path / name)
        (tmp_path / name / "vocab.txt").write_text("\n".join(tokens) + "\n", "utf-8")
        return tmp_path / name

    return make


@pytest.fixture
def trusting(load_tiny):
    """The tiny pipeline, calibrated to believe that verifier alone."""

    def load(folder, **settings):
        gains = {
            "spelling": {"cloze_mended": 1, "cloze_written": -1},
            "grammar": {"insertion_cloze_mended": 1, "deletion_cloze_written": -1},
        }
        biases = {"spelling": 0, "grammar": -1}
        stored = {
            task: dict.fromkeys(
                PROFILES,
                dict.fromkeys(["edit", "particle"], {"weights": own, "bias": biases[task]}),
            )
            for task, own in gains.items()
        }
        data = json.dumps({store.load_verifier(str(folder)).sha256: stored}).encode()
        nlp = load_tiny(verifier=str(folder), **settings)
        for _, pipe in nlp.pipeline:
            weights = pipe.checker.get_weights()
            arrays = weights.arrays | {VERIFIERS: np.frombuffer(data, np.uint8)}
            pipe.checker.set_weights(replace(weights, arrays=arrays))
        return nlp

    return load
