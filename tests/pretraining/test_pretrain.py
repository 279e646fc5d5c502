import json
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.cli.train import train

from spacy_cscerr import InputError
from spacy_cscerr.cli.error_tables import error_tables
from spacy_cscerr.cli.prepare_text import prepare_text
from spacy_cscerr.cli.pretrain import Optimizer, pretrain
from spacy_cscerr.models import folders
from spacy_cscerr.noise import ErrorTables
from spacy_cscerr.pretraining import run
from spacy_cscerr.pretraining.trainer import Trainer
from spacy_cscerr.runtime.folders import ENCODER, read_network

CONFIGS = Path(__file__).parents[2] / "configs"
LAYERS = {"tower_width": 32, "tower_depth": 1, "top_width": 32, "top_depth": 1}
SMALL = {"n_chars": 256, "char_width": 32, "pinyin_width": 8, "word_width": 8, **LAYERS}


def read_log(folder, key):
    rows = map(json.loads, (folder / "run" / "log.jsonl").read_text().splitlines())
    return [row[key] for row in rows if key in row]


@pytest.fixture(scope="module")
def tables(text, tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "tables.zip"
    error_tables(text, path)
    return str(path)


@pytest.fixture(scope="module")
def encoder(text, tables, tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(ErrorTables, "bundled")
        pretrain(
            text,
            folder,
            tables=tables,
            positions=7e4,
            batch_positions=512,
            learn_rate=0.02,
            **SMALL,
        )
    return folder


def test_a_new_encoder_learns(encoder):
    first, *_, last = read_log(encoder, "losses")
    assert all(last[name] < first[name] / 2 for name in ("spelling", "grammar", "cloze"))
    assert read_log(encoder, "scores")[-1]["held_out"]["fpr"] < 0.5


def test_the_encoder_has_no_vector_for_no_word_and_knows_its_ranges(encoder):
    weights = read_network(encoder, ENCODER)
    words = weights.floats("encoder.tables.word")
    assert not words[0].any() and words[1:].any(axis=1).all()
    ranges = [array for name, array in weights.arrays.items() if name.endswith("input_range")]
    assert ranges and all(array.tolist() != [-8, 8] for array in ranges)


@pytest.mark.parametrize("optimizer", Optimizer)
def test_a_resumed_run_ends_with_the_same_weights(text, tmp_path, monkeypatch, capsys, optimizer):
    monkeypatch.setattr(run, "score_encoder", lambda *_: {})
    settings = {"positions": 2500, "batch_positions": 256, "optimizer": optimizer, **SMALL}
    pretrain(text, tmp_path / "whole", **settings)

    step, n_left = Trainer.step, [5]

    def step_until_stopped(*arguments):
        step(*arguments)
        n_left[0] -= 1
        if not n_left[0]:
            raise KeyboardInterrupt

    monkeypatch.setattr(Trainer, "step", step_until_stopped)
    with pytest.raises(KeyboardInterrupt):
        pretrain(text, tmp_path / "parts", checkpoint_minutes=0, **settings)
    (tmp_path / "parts" / "run" / "checkpoint.partial").write_bytes(b"half a checkpoint")
    pretrain(text, tmp_path / "parts", **settings)
    assert "Resuming after step 4" in capsys.readouterr().out
    for name in ("encoder.safetensors", "tables.safetensors"):
        assert (tmp_path / "whole" / name).read_bytes() == (tmp_path / "parts" / name).read_bytes()


def test_continuing_keeps_the_vocabulary_and_what_was_learnt(text, tables, encoder, tmp_path):
    pretrain(text, tmp_path, start=str(encoder), tables=tables, positions=2000, batch_positions=512)
    old, new = (read_network(folder, ENCODER) for folder in (encoder, tmp_path))
    assert np.array_equal(old.arrays["vocab.word_keys"], new.arrays["vocab.word_keys"])
    assert not np.array_equal(old.floats("tag.0.weight"), new.floats("tag.0.weight"))
    assert read_log(tmp_path, "losses")[0]["cloze"] < read_log(encoder, "losses")[0]["cloze"] / 2


@pytest.mark.parametrize(
    "task, pipe", [("spelling", "spelling_detector"), ("grammar", "grammar_diagnoser")]
)
def test_training_from_own_text_reads_nothing_bundled(
    text, tables, encoder, tmp_path, monkeypatch, task, pipe
):
    monkeypatch.setattr(folders, "BUNDLED", tmp_path / "absent")
    monkeypatch.delattr(ErrorTables, "bundled")
    prepare_text(text, tmp_path / "corpus", tables=tables)
    overrides = {
        "paths.corpus": str(tmp_path / "corpus"),
        "paths.encoder": str(encoder),
        "paths.tables": tables,
        "training.max_steps": 3,
        **{f"components.{pipe}.model.{name}": size for name, size in LAYERS.items()},
    }
    train(CONFIGS / f"adapt_{task}.cfg", tmp_path / "model", overrides=overrides)
    nlp = spacy.load(tmp_path / "model" / "model-last")
    trained, pretrained = nlp.get_pipe(pipe).checker.get_weights(), read_network(encoder, ENCODER)
    name = "encoder.tables.char"
    assert np.array_equal(trained.floats(name), pretrained.floats(name))
    assert nlp("我门今天给家里人写信。").spans


def test_nothing_is_overwritten_or_mixed_up(text, encoder, tmp_path):
    with pytest.raises(InputError, match="differs in .*sizes"):
        pretrain(text, encoder)
    with pytest.raises(InputError, match="lies in the text's folder"):
        pretrain(text, text / "encoder")
    with pytest.raises(InputError, match="either --start or sizes"):
        pretrain(text, tmp_path, start=str(encoder), top_depth=3)
    (tmp_path / "encoder.safetensors").touch()
    with pytest.raises(InputError, match="holds weights"):
        pretrain(text, tmp_path)


def test_text_without_chinese_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text("Only English.\n")
    with pytest.raises(InputError, match="too little Chinese"):
        pretrain(tmp_path / "a.txt", tmp_path / "encoder")
