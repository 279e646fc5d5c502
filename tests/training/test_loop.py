import json
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers

from spacy_cscerr.corpus.mixture import Source
from spacy_cscerr.detection.grammar.tags import STARTS, TYPO
from spacy_cscerr.errors import InputError
from spacy_cscerr.noise import ErrorGenerator
from spacy_cscerr.pipeline.loading import load_pipeline
from spacy_cscerr.runtime.folders import is_table, read_folder, write_folder
from spacy_cscerr.runtime.weights import Weights
from spacy_cscerr.training import stepper
from spacy_cscerr.training.settings import read_config

CONFIGS = Path(__file__).parents[2] / "configs"


def log_of(folder, stage, key):
    rows = map(json.loads, (folder / f"run/stages/{stage}/log.jsonl").read_bytes().splitlines())
    return [row[key] for row in rows if key in row]


def stop_after(monkeypatch, n_steps):
    step, turns = stepper.Stepper.step, iter(range(n_steps))

    def step_until_stopped(*arguments):
        if next(turns, None) is None:
            monkeypatch.setattr(stepper.Stepper, "step", step)
            raise KeyboardInterrupt
        step(*arguments)

    monkeypatch.setattr(stepper.Stepper, "step", step_until_stopped)


@pytest.fixture(scope="module")
def bert(lines, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bert")
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set("".join(lines)))]
    transformers.BertTokenizer(vocab={t: i for i, t in enumerate(tokens)}).save_pretrained(folder)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(tokens), intermediate_size=16, **sizes)
    torch.manual_seed(0)
    transformers.BertForMaskedLM(config).save_pretrained(folder)
    return folder


@pytest.mark.parametrize(("optimizer", "workers"), [("adamw", 0), ("muon", 0), ("adamw", 2)])
def test_a_resumed_run_ends_with_the_same_weights(train, tmp_path, monkeypatch, optimizer, workers):
    if optimizer == "muon":  # it is quick enough at this size on any CPU
        monkeypatch.setattr(stepper, "_cpu_has_bf16", lambda: True)
        monkeypatch.setattr(stepper, "autocast", lambda _: torch.autocast("cpu", enabled=False))
    stage = {
        "positions": 2600,
        "batch_positions": 128,
        "dropout": 0.1,
        "optimizer": optimizer,
        "adversary": 0.02,
    }
    train("whole", net=stage)
    stop_after(monkeypatch, 7)
    train("parts", "--set", "run.checkpoint_minutes=0", net=stage, status=130)
    (tmp_path / "parts/run/stages/net/checkpoint.partial").write_bytes(b"half a checkpoint")
    assert "from step 7" in train("parts", "--workers", workers, net=stage)
    assert log_of(tmp_path / "whole", "net", "pool")[-1] > 0
    whole, parts = (read_folder(tmp_path / name / "net") for name in ("whole", "parts"))
    assert whole.to_bytes() == parts.to_bytes()


def test_only_the_length_and_the_rate_may_change_on_resuming(train, tmp_path, monkeypatch):
    stop_after(monkeypatch, 2)
    train("out", run={"checkpoint_minutes": 0}, net={}, status=130)
    assert "differs in dropout" in train("out", net={"dropout": 0.2}, status=2)
    assert "differs in seed" in train("out", run={"seed": 1}, net={}, status=2)
    longer = {"positions": 2000, "learn_rate": 0.001}
    assert "from step 2" in train("out", net=longer)
    assert log_of(tmp_path / "out", "net", "positions")[-1] >= 2000
    assert "differs in positions" in train("out", net=longer | {"positions": 3000}, status=2)
    assert "net: already finished" in train("out", net=longer, more={"start": "net"})
    assert (tmp_path / "out/more/network.safetensors").exists()


def test_minutes_end_a_stage(train, tmp_path):
    train("out", net={"positions": 1e9, "minutes": 1e-12})
    assert log_of(tmp_path / "out", "net", "steps")[-1] == 1


def test_frozen_tables_stay_and_the_adversary_changes_the_rest(train, tiny_folder, tmp_path):
    frozen = {"frozen_tables": True}
    train("plain", net=frozen)
    train("pushed", net=frozen | {"adversary": 0.1})
    start, plain, pushed = map(
        read_folder, (tiny_folder, tmp_path / "plain/net", tmp_path / "pushed/net")
    )
    tables = [*filter(is_table, start.arrays)]
    assert tables and all(np.array_equal(start.arrays[n], pushed.arrays[n]) for n in tables)
    assert not np.array_equal(plain.floats("tag.0.weight"), pushed.floats("tag.0.weight"))


def test_a_bert_learns_and_teaches_a_student_that_runs_without_it(train, bert, tmp_path):
    stages = {
        "bert": {"bert": str(bert), "positions": 6000, "learn_rate": 0.01, "optimizer": "adamw"},
        "teacher": {"start": "bert", "adversary": 0.03, "dropout": 0.1},
        "student": {"teachers": ["teacher"], "learn_rate": 1e-5},
    }
    assert "spelling/made" in train("out", **stages)
    first, *_, last = log_of(tmp_path / "out", "bert", "spans")
    assert last < first / 2
    student = read_folder(tmp_path / "out/student")
    assert not any("bert" in name for name in (*student.arrays, *student.meta))
    doc = load_pipeline(str(tmp_path / "out/student"))("老师己经去医院检查身体。")
    assert doc._.corrected == "老师已经去医院检查身体。"


def test_two_teachers_each_teach_their_own_task(train, tiny_folder, tmp_path):
    start, teachers = read_folder(tiny_folder), []
    for task, shift in (("spelling", 12), ("grammar", -12)):
        shifted = Weights({"tag.2.bias": start.arrays["tag.2.bias"] + shift}, {"tasks": [task]})
        write_folder(tmp_path / task, start | shifted)
        teachers.append(str(tmp_path / task))
    assert "must know both" in train("one", net={"teachers": teachers[:1]}, status=2)
    train("two", net={"teachers": teachers})
    moved = read_folder(tmp_path / "two/net").arrays["tag.2.bias"] - start.arrays["tag.2.bias"]
    assert moved[TYPO] > 0 > moved[STARTS["R"]]


def test_a_teacher_needs_its_students_vocabulary(train, tiny_folder, tmp_path):
    start = read_folder(tiny_folder)
    other = start | Weights({"vocab.chars": start.arrays["vocab.chars"][::-1]})
    write_folder(tmp_path / "other", other)
    output = train("out", net={"teachers": [str(tmp_path / "other")]}, status=2)
    assert "another vocabulary" in output


@pytest.mark.parametrize(
    ("stage", "message"),
    [
        ({"sources": ["absent"]}, "mine finds nothing"),
        ({"sources": ["nowhere"]}, "lacks 'nowhere'"),
        ({"learn_rate": "fast"}, "learn_rate must be a number"),
        ({"dropout": 10}, "dropout must be"),
        ({"optimizer": "sgd"}, "optimizer must be"),
        ({"rate": 1}, "'rate'"),
        ({"sizes": {"top_depth": 3}}, "keeps its sizes"),
        ({"start": "later"}, "neither a stage before"),
        ({"teachers": ["new"]}, "neither a stage before"),
    ],
)
def test_a_mistake_in_any_stage_is_named_before_the_first_one_runs(train, tmp_path, stage, message):
    assert message in train("out", first={}, second=stage, later={}, status=2)
    assert not (tmp_path / "out/first").exists()


def test_a_foreign_folder_and_bad_options_are_refused(train, write):
    write("out/notes.txt", "mine")
    assert "aren't from a run" in train("out", net={}, status=2)
    assert "SECTION.KEY=VALUE" in train("new", "--set", "seed", net={}, status=2)
    assert "no GPU 99" in train("new", "--gpu-id", 99, net={}, status=2)


@pytest.mark.parametrize(
    ("name", "goal", "needed"),
    [
        ("pretrain", {}, ["encoder"]),
        ("release", {}, ["model"]),
        ("release", {"run.goal": "distilled"}, ["bert", "teacher", "student", "distilled"]),
    ],
)
def test_the_projects_configs_are_well_formed(name, goal, needed):
    run = read_config(CONFIGS / f"{name}.cfg", goal)
    assert [*run.stages] == needed
    stages = run.stages.values()
    sources = [Source(**settings) for stage in stages for settings in stage.sources.values()]
    assert sources
    for noise in {json.dumps(source.noise or {}) for source in sources}:
        ErrorGenerator(**json.loads(noise))


def test_a_config_that_repeats_a_section_is_refused(write):
    with pytest.raises(InputError, match="'run' already exists"):
        read_config(write("a.cfg", "[run]\n[run]\n"), {})
