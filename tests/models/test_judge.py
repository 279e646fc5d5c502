import numpy as np
import pytest

from spacy_cscerr import InputError
from spacy_cscerr.models.judge import EDIT_PRECISION, ODDS, Sample, fit_judge
from spacy_cscerr.models.typo_clues import typo_clues


def draw(n, seed, shift=0.0):
    random = np.random.default_rng(seed)
    clues = {ODDS: random.normal(0, 3, n), "hint": random.random(n) < 0.3, "flat": np.ones(n)}
    odds = 0.5 * clues[ODDS] + 2 * clues["hint"] - 1 + shift
    return Sample(clues, random.random(n) < 1 / (1 + np.exp(-odds)))


def test_a_judge_recovers_the_true_probabilities():
    judge = fit_judge([draw(20_000, 0)])
    assert (judge.weights[ODDS], judge.weights["hint"]) == pytest.approx((0.5, 2), rel=0.06)
    fresh = draw(20_000, 1)
    scores = judge(fresh.clues)
    for low in (0.1, 0.4, 0.7):
        band = (low < scores) & (scores < low + 0.2)
        assert fresh.is_right[band].mean() == pytest.approx(scores[band].mean(), abs=0.03)


def test_the_bar_suits_the_hardest_set():
    easy, hard = draw(5000, 0, shift=1), draw(5000, 1, shift=-1)
    judge = fit_judge([easy, hard])
    assert hard.is_right[judge(hard.clues) >= judge.bar].mean() >= EDIT_PRECISION
    assert hard.is_right[judge(hard.clues) >= judge.bar - 0.01].mean() < EDIT_PRECISION


@pytest.mark.parametrize("sets", [[], [draw(20, 0)]])
def test_too_few_errors_are_refused(sets):
    with pytest.raises(InputError, match="needs 30 errors"):
        fit_judge(sets)


def test_clues_tell_a_mended_word_from_a_broken_one():
    clues = typo_clues([("他己经到了", 1, "已"), ("请按时缴费", 3, "叫"), ("好朋有", 2, "猫")])
    assert clues["fewer_words"].tolist() == [1, -1, 0]
    assert clues["similar_shape"].tolist() == [1, 0, 0]
    assert clues["same_sound"].tolist() == [0, 1, 0]
    assert clues["likelier_words"][0] > 0 > clues["likelier_words"][1]
