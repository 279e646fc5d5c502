from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import spacy
from thinc.api import Config
from typer.testing import CliRunner

from spacy_cscerr.cli.main import app
from spacy_cscerr.corpus.jsonl import write_passages
from spacy_cscerr.corpus.stream import make_example
from spacy_cscerr.runtime.weights import Weights
from spacy_cscerr.types import Passage, TextError

ROOT = Path(__file__).parents[2]
TYPO = Passage("他己经到家了。", [TextError(1, 2, "spelling", suggestions=["已"])])


def run(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)])


@pytest.fixture
def speller(tmp_path):
    nlp = spacy.blank("zh")
    nlp.add_pipe("spelling_detector", config={"threshold": 0.1})
    nlp.to_disk(tmp_path / "speller")
    return tmp_path / "speller"


def test_a_score_becomes_the_share_that_was_right(speller, tmp_path, both):
    write_passages(tmp_path / "spelling/a.jsonl", [TYPO] * 200 + [replace(TYPO, errors=[])] * 300)
    assert run("calibrate", speller, tmp_path, tmp_path / "out").exit_code == 0
    [before] = both(TYPO.text)._.spelling_errors
    [after] = spacy.load(tmp_path / "out")(TYPO.text)._.spelling_errors
    assert before.confident and not after.confident
    assert after.score == pytest.approx(0.4, abs=0.08)


def test_missing_or_tiny_sets_are_refused(speller, tmp_path):
    assert "holds no passages" in run("calibrate", speller, tmp_path, tmp_path / "out").output
    write_passages(tmp_path / "spelling/a.jsonl", [TYPO] * 3)
    result = run("calibrate", speller, tmp_path, tmp_path / "out")
    assert result.exit_code == 2 and "have 3" in result.output
    assert not (tmp_path / "out").exists()


def test_hard_examples_are_the_sentences_with_a_faint_alarm(speller, write, tmp_path):
    text = write("text.txt", "今天天气很好。他己经到家了。\n打野英雄前期应该多去下路蹲草。\n")
    output = tmp_path / "hard/found.txt"
    assert (
        run("hard-examples", text, output, "--model", speller, "--threshold", 0.02).exit_code == 0
    )
    assert output.read_text("utf-8") == "打野英雄前期应该多去下路蹲草。\n"


@pytest.mark.parametrize("task", ["spelling", "grammar"])
def test_the_hardening_configs_train_adversarially(task):
    config = Config().from_disk(ROOT / f"configs/harden_{task}.cfg")
    nlp = spacy.blank("zh")
    [name] = config["nlp"]["pipeline"]
    nlp.add_pipe(name)
    examples = [make_example(nlp, replace(TYPO, errors=[]), task)]

    def loss():
        spacy.util.fix_random_seed(0)
        return nlp.update(examples, sgd=False)[name]

    plain = loss()
    with nlp.select_pipes(disable=[name]):  # as `spacy train` does with a sourced component
        spacy.registry.resolve(config["initialize"])["after_init"](nlp)
    assert loss() > plain


def test_assemble_averages_only_when_asked(speller, tmp_path):
    def checker_of(nlp):
        return nlp.get_pipe("spelling_detector").checker

    nlp = spacy.load(speller)
    weights = checker_of(nlp).get_weights()
    bias = weights.arrays["tag.2.bias"]
    checker_of(nlp).set_weights(weights | Weights({"tag.2.bias": bias + 2}))
    nlp.to_disk(tmp_path / "eager")
    arguments = "assemble", tmp_path / "out", speller, tmp_path / "eager"
    assert "More than one" in run(*arguments).output
    assert run(*arguments, "--average").exit_code == 0
    mean = checker_of(spacy.load(tmp_path / "out")).get_weights()
    assert np.allclose(mean.arrays["tag.2.bias"], bias + 1) and mean.meta == weights.meta
