import re
from pathlib import Path

import numpy as np
import pytest
import spacy
import torch

from spacy_cscerr.corpus.stream import Source
from spacy_cscerr.distillation.bert import attach_bert
from spacy_cscerr.distillation.lessons import Lesson
from spacy_cscerr.distillation.stage import read_stage
from spacy_cscerr.models.grammar import LatticeGrammar
from spacy_cscerr.models.labels import labelled_batches
from spacy_cscerr.models.spelling import LatticeSpelling
from spacy_cscerr.nn.teachers import Committee
from spacy_cscerr.noise import ErrorGenerator
from spacy_cscerr.runtime.folders import ENCODER, read_network
from spacy_cscerr.types import Passage

TEXTS = ["我们今天去医院检查身体。", "这些学生每个星期在图书馆认真地看书，给家里人写信。"]


def one_batch(checker, passages):
    [labelled] = labelled_batches(passages, [p.errors for p in passages], checker.vocabulary, 4096)
    return labelled


def started(checker_class, folder):
    checker = checker_class()
    checker.initialize(tuple, folder)
    return checker


@pytest.mark.parametrize("task", ["spelling", "grammar"])
def test_a_student_nears_its_teacher_and_runs_without_bert(project, run, tmp_path, task):
    config, corpus = project / f"{task}.cfg", ("--corpus", project / "corpus")
    run("tune-teacher", config, project / "teacher", tmp_path / "tuned", *corpus)
    run("distil", config, tmp_path / "tuned", tmp_path / "first", *corpus)
    longer = "--partner", tmp_path / "first", "--positions", 12000
    log = run("distil", config, tmp_path / "tuned", tmp_path / "second", *corpus, *longer)
    first, *_, last = map(float, re.findall(r"loss=([\d.]+)", log))
    assert last < first and "made." in log
    nlp = spacy.load(tmp_path / "second")
    assert nlp(TEXTS[0]).text == TEXTS[0]
    weights = nlp.pipeline[0][1].checker.get_weights()
    assert weights.meta["task"] == task
    assert not any("bert" in name for name in (*weights.arrays, *weights.meta))

    other = project / ("grammar.cfg" if task == "spelling" else "spelling.cfg")
    assert "isn't a teacher" in run("distil", other, tmp_path / "tuned", tmp_path / "x", status=2)


def test_a_trained_student_goes_on_from_its_own_weights(project, run, tmp_path):
    config, corpus = project / "grammar.cfg", ("--corpus", project / "corpus")
    tuned, first, second = (tmp_path / name for name in ("tuned", "first", "second"))
    run("tune-teacher", config, project / "encoder", tuned, "--bert", project / "moved", *corpus)
    assert read_network(tuned, ENCODER).floats("encoder.bert_out.weight").any()
    run("distil", config, tuned, first, *corpus)
    run("distil", config, tuned, second, *corpus, "--start", first, "--positions", 1)
    name = "tag.0.weight"
    start, end = (
        spacy.load(folder).pipeline[0][1].checker.get_weights().floats(name)
        for folder in (first, second)
    )
    teachers = read_network(tuned, ENCODER).floats(name)
    assert 0 < np.abs(end - start).max() < np.abs(end - teachers).max() / 10


def test_the_minutes_of_a_config_end_its_stage(project, run, tmp_path, write):
    brief = (project / "spelling.cfg").read_text()
    config = write(
        "brief.cfg", brief.replace("positions = 3000", "positions = 1e6\nminutes = 1e-9")
    )
    log = run("tune-teacher", config, project / "teacher", tmp_path, "--corpus", project / "corpus")
    assert re.findall(r"([\d.]+)M positions", log) == ["0.0"]


def test_bert_learns_and_the_lattice_under_it_stays(project):
    before, after = (read_network(project / name, ENCODER) for name in ("encoder", "teacher"))
    lattice = [name for name in before.arrays if re.fullmatch(r"encoder\..*(weight|bias)", name)]
    assert lattice and all(np.array_equal(before.floats(n), after.floats(n)) for n in lattice)
    assert after.floats("encoder.bert_in.weight").any()


def test_padding_does_not_reach_the_teachers_answers(project):
    checker = started(LatticeSpelling, project / "teacher")
    attach_bert(checker.network, checker.get_weights(), checker.device)
    with torch.no_grad():
        for name, parameter in checker.network.named_parameters():
            if "bert" in name:
                parameter.normal_()  # so that attention matters
    alone, padded = (one_batch(checker, [*map(Passage, t)])[0] for t in (TEXTS[:1], TEXTS))
    ours, theirs = (
        checker.network.eval()(*map(checker.tensor, b.inputs))[1] for b in (alone, padded)
    )
    torch.testing.assert_close(ours[:, 0], theirs[: len(ours), -1], atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize("checker_class", [LatticeSpelling, LatticeGrammar])
def test_only_a_student_that_differs_has_anything_to_learn(project, monkeypatch, checker_class):
    monkeypatch.setattr("spacy_cscerr.distillation.lessons.NORMALISER_WEIGHT", 0)
    student, other = (started(checker_class, project / "encoder") for _ in range(2))
    batch, gold = one_batch(student, ErrorGenerator(grammar_rate=0.1).corrupt(TEXTS * 4))
    student.network.eval()
    with torch.no_grad():
        other.network.tag[2].bias += 2

    def loss(*shares):
        teachers = Committee([student.network, other.network.eval()], shares)
        return Lesson(student, teachers, batch).loss(gold, 0.2).item()

    assert loss(1, 0) == pytest.approx(0, abs=1e-3)
    assert 1 < loss(0.5, 0.5) < loss(0, 1)


def test_mistaken_arguments_get_a_message(project, run, tmp_path, write):
    config, corpus = project / "spelling.cfg", ("--corpus", project / "corpus")
    worded = write("b.cfg", config.read_text().replace("0.003", "fast").encode("utf-8-sig"))
    dropped = write("c.cfg", config.read_text().replace("3000", "3000\ndropout = 10"))
    for arguments, message in [
        ((worded, project / "teacher", tmp_path), "learn_rate must be a number"),
        ((config, project / "encoder", tmp_path, *corpus), "has no BERT"),
        ((config, project / "teacher", tmp_path, "--bert", "x", *corpus), "a BERT already"),
        ((dropped, project / "teacher", tmp_path), "dropout must be"),
        ((config, project / "teacher", project / "encoder"), "would replace"),
        ((config, project / "teacher", project / "teacher"), "write elsewhere"),
        ((write("a.cfg", "[teacher]\nrate = 1"), project / "teacher", tmp_path), "[teacher]"),
    ]:
        assert message in run("tune-teacher", *arguments, status=2)


@pytest.mark.parametrize("config", ["distil_spelling", "distil_grammar", "teach_grammar"])
@pytest.mark.parametrize("name", ["teacher", "student"])
def test_the_projects_mixtures_are_well_formed(config, name):
    task, stage = read_stage(Path(__file__).parents[2] / f"configs/{config}.cfg", name, {})
    assert config.endswith(task) and stage.sources
    for settings in stage.sources.values():
        ErrorGenerator(**Source(**settings).noise or {})
