import json
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.cli.train import train as spacy_train

from spacy_cscerr.corpus.jsonl import read_passages
from spacy_cscerr.models import lattice
from spacy_cscerr.noise import ErrorTables
from spacy_cscerr.runtime.folders import read_folder, vocabulary_of
from spacy_cscerr.text.vocab import UNK
from spacy_cscerr.training.vocabulary import SYLLABLES

CONFIGS = Path(__file__).parents[2] / "configs"
LAYERS = {"tower_width": 32, "tower_depth": 1, "top_width": 32, "top_depth": 1}
SIZES = {"n_chars": 256, "char_width": 32, "pinyin_width": 8, "word_width": 8, **LAYERS}


@pytest.fixture(scope="module")
def pretrain(command):
    def run(text, output, tables="", status=0, **stage):
        stage = {"sizes": SIZES, "positions": 3e4, "batch_positions": 512, **stage}
        stage |= {"learn_rate": 0.02, "optimizer": "adamw"}
        settings = [f"stages.encoder.{k}={json.dumps(v)}" for k, v in stage.items()]
        settings += [f"run.text={text}", f"run.tables={tables}"]
        options = (f"--set={setting}" for setting in settings)
        return command("train", CONFIGS / "pretrain.cfg", output, *options, status=status)

    return run


@pytest.fixture(scope="module")
def root(command, pretrain, lines, tmp_path_factory):
    """A text, its error tables, and a network made from those alone."""
    root = tmp_path_factory.mktemp("own")
    (root / "text").mkdir()
    (root / "text/a.txt").write_bytes("\r\n".join([*lines, "再见。"] * 2).encode("gbk"))
    command("error-tables", root / "text", root / "tables.zip")
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(ErrorTables, "bundled")
        pretrain(root / "text", root / "out", root / "tables.zip")
    return root


def test_a_new_network_learns(root):
    log = (root / "out/run/stages/encoder/log.jsonl").read_bytes().splitlines()
    first, *_, last, scores = map(json.loads, log)
    assert all(last[name] < first[name] / 2 for name in ("typos", "spans", "cloze"))
    assert any(name.startswith("spelling/held_out") for name in scores)


def test_no_copy_of_a_held_out_line_is_trained_on(root, lines):
    corpus = root / "out/run/corpus"
    held_out = {p.correction for p in read_passages(corpus / "dev/spelling/held_out.jsonl")}
    trained = set((corpus / "train/text/text.txt").read_text("utf-8").split())
    assert held_out and held_out.isdisjoint(trained) and held_out | trained >= {*lines}


def test_the_vocabulary_has_words_pairs_and_pinyin(root):
    vocabulary = vocabulary_of(weights := read_folder(root / "out/encoder"))
    _, starting = vocabulary.match_words(vocabulary.encode("图书馆认见")[:, None].astype(np.int64))
    assert (starting[[0, 3], 0] > 0).tolist() == [[True, True, False], [False] * 3]
    assert UNK not in (ids := vocabulary.encode("在再书"))
    at, again, book = weights.arrays[SYLLABLES][ids]
    assert at == again != book


def test_the_network_has_no_vector_for_no_word_and_knows_its_ranges(root):
    weights = read_folder(root / "out/encoder")
    words = weights.floats("encoder.tables.word")
    assert not words[0].any() and words[1:].any(axis=1).all()
    ranges = [array for name, array in weights.arrays.items() if name.endswith("input_range")]
    assert ranges and all(array.tolist() != [-8, 8] for array in ranges)


def test_fine_tuning_it_takes_no_bundled_weights_or_tables(command, root, tmp_path, monkeypatch):
    monkeypatch.delattr(lattice, "read_bundled")
    monkeypatch.delattr(ErrorTables, "bundled")
    command("prepare-text", root / "text", tmp_path / "corpus", "--tables", root / "tables.zip")
    overrides = {
        "paths.corpus": str(tmp_path / "corpus"),
        "paths.encoder": str(root / "out/encoder"),
        "paths.tables": str(root / "tables.zip"),
        "training.max_steps": 2,
        **{f"components.spelling_detector.model.{name}": size for name, size in LAYERS.items()},
    }
    spacy_train(CONFIGS / "train.cfg", tmp_path / "tuned", overrides=overrides)
    command("assemble", tmp_path / "model", tmp_path / "tuned/model-last")
    tuned = spacy.load(tmp_path / "model").get_pipe("grammar_diagnoser").checker.get_weights()
    start = read_folder(root / "out/encoder").compact()
    for name, is_same in (("encoder.tables.char", True), ("tag.2.bias", False)):
        assert np.array_equal(tuned.arrays[name], start.arrays[name]) == is_same


def test_nothing_is_overwritten_or_mixed_up(pretrain, root, tmp_path, write):
    text, tables = root / "text", root / "tables.zip"
    assert "differs in sizes" in pretrain(text, root / "out", tables, status=2, sizes={})
    assert "lies in the text's folder" in pretrain(text, text / "out", status=2)
    english = write("a.txt", "Only English.\n")
    assert "differs in text" in pretrain(english, root / "out", tables, status=2)
    assert "too little Chinese" in pretrain(english, tmp_path / "out", status=2)
    assert "sizes takes" in pretrain(text, tmp_path / "other", status=2, sizes={"width": 3})
