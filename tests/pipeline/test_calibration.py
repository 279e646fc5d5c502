from dataclasses import replace

import numpy as np
import pytest
import spacy

from spacy_cscerr.corpus.jsonl import write_passages
from spacy_cscerr.runtime.folders import NGRAMS
from spacy_cscerr.runtime.weights import Weights
from spacy_cscerr.types import Passage, TextError

TYPO = Passage("老师己经去医院检查身体。", [TextError(2, 3, "spelling", suggestions=["已"])])
UNMARKED = replace(TYPO, errors=[])


def checker_of(nlp):
    return nlp.get_pipe("spelling_detector").checker


def typo_of(folder, profile):
    settings = {"components": {"spelling_detector": {"profile": profile, "threshold": 0}}}
    doc = spacy.load(folder, config=settings)(TYPO.text)
    return next(error for error in doc._.spelling_errors if error.start_char == 2)


@pytest.fixture
def speller(load_tiny, tmp_path):
    nlp = load_tiny()
    nlp.remove_pipe("grammar_diagnoser")
    nlp.to_disk(tmp_path / "speller")
    return tmp_path / "speller"


def test_a_score_becomes_the_share_that_was_right(command, speller, tmp_path):
    write_passages(tmp_path / "spelling/a.jsonl", [TYPO] * 400 + [UNMARKED] * 600)
    command("calibrate", speller, tmp_path, tmp_path / "out")
    before, after = (typo_of(folder, "draft") for folder in (speller, tmp_path / "out"))
    assert before.confident and not after.confident
    assert after.score == pytest.approx(0.4, abs=0.1)
    assert typo_of(tmp_path / "out", "published").score < after.score


def test_each_profile_follows_its_own_writers(command, speller, tmp_path):
    write_passages(tmp_path / "spelling/essays.jsonl", [TYPO] * 450 + [UNMARKED] * 50)
    write_passages(tmp_path / "spelling/posts.jsonl", [TYPO] * 50 + [UNMARKED] * 450)
    command("calibrate", speller, tmp_path, tmp_path / "out", "--learner", "essays")
    assert typo_of(tmp_path / "out", "learner").score > 0.6
    assert typo_of(tmp_path / "out", "draft").score < 0.45


def test_correct_text_lowers_the_scores_of_its_alarms(command, speller, tmp_path, write):
    write_passages(tmp_path / "dev/spelling/a.jsonl", [TYPO] * 200)
    command("calibrate", speller, tmp_path / "dev", tmp_path / "without")
    write("dev/text/a.txt", f"{TYPO.text}\n" * 600)
    command("calibrate", speller, tmp_path / "dev", tmp_path / "with")
    with_text, without = (typo_of(tmp_path / name, "draft") for name in ("with", "without"))
    assert with_text.score < without.score - 0.1


def test_calibrating_in_place_counts_the_text_and_keeps_one_pass(
    command, tiny, tmp_path, write, passes
):
    tiny.to_disk(model := tmp_path / "model")
    gap = Passage("老师今天参加学校的动会。", [TextError(9, 9, "M", suggestions=["运"])])
    write_passages(tmp_path / "spelling/a.jsonl", [TYPO] * 200)
    write_passages(tmp_path / "grammar/a.jsonl", [gap] * 200)
    command("calibrate", model, tmp_path, model, "--text", write("a.txt", "春眠不觉晓。\n" * 9))
    nlp = spacy.load(model)
    assert [e.label for e in nlp(TYPO.text + gap.text)._.findings] == ["spelling", "M"]
    assert len(passes) == 1
    old, new = (checker_of(own).get_weights().arrays[NGRAMS] for own in (tiny, nlp))
    assert not np.array_equal(old, new)


def test_missing_or_tiny_sets_are_refused(command, speller, tmp_path):
    arguments = "calibrate", speller, tmp_path, tmp_path / "out"
    assert "have 0" in command(*arguments, status=2)
    write_passages(tmp_path / "spelling/a.jsonl", [TYPO] * 3)
    assert "have 3" in command(*arguments, status=2)
    assert not (tmp_path / "out").exists()


def test_assemble_averages_only_when_asked(command, speller, tmp_path):
    nlp = spacy.load(speller)
    weights = checker_of(nlp).get_weights()
    bias = weights.arrays["tag.2.bias"]
    checker_of(nlp).set_weights(weights | Weights({"tag.2.bias": bias + 2}))
    nlp.to_disk(tmp_path / "eager")
    arguments = "assemble", tmp_path / "out", speller, tmp_path / "eager"
    assert "More than one" in command(*arguments, status=2)
    command(*arguments, "--average")
    mean = checker_of(spacy.load(tmp_path / "out")).get_weights()
    assert np.allclose(mean.arrays["tag.2.bias"], bias + 1) and mean.meta == weights.meta
