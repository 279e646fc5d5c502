import numpy as np
import pytest

from spacy_cscerr import InputError
from spacy_cscerr.detection.calibrator import EDIT_PRECISION, LOGIT, Sample, fit_calibrator
from spacy_cscerr.detection.spelling.features import typo_features


def draw(n, seed, shift=0.0):
    random = np.random.default_rng(seed)
    features = {LOGIT: random.normal(0, 3, n), "hint": random.random(n) < 0.3, "flat": np.ones(n)}
    logits = 0.5 * features[LOGIT] + 2 * features["hint"] - 1 + shift
    return Sample(features, random.random(n) < 1 / (1 + np.exp(-logits)))


def test_a_calibrator_recovers_the_true_probabilities():
    calibrator = fit_calibrator([draw(20_000, 0)])
    assert (calibrator.weights[LOGIT], calibrator.weights["hint"]) == pytest.approx(
        (0.5, 2), rel=0.06
    )
    fresh = draw(20_000, 1)
    scores = calibrator(fresh.features)
    for low in (0.1, 0.4, 0.7):
        band = (low < scores) & (scores < low + 0.2)
        assert fresh.is_right[band].mean() == pytest.approx(scores[band].mean(), abs=0.03)


def test_the_bar_suits_the_hardest_set():
    easy, hard = draw(5000, 0, shift=1), draw(5000, 1, shift=-1)
    calibrator = fit_calibrator([easy, hard])
    assert hard.is_right[calibrator(hard.features) >= calibrator.bar].mean() >= EDIT_PRECISION
    assert hard.is_right[calibrator(hard.features) >= calibrator.bar - 0.01].mean() < EDIT_PRECISION


@pytest.mark.parametrize("sets", [[], [draw(20, 0)]])
def test_too_few_errors_are_refused(sets):
    with pytest.raises(InputError, match="needs 30 errors"):
        fit_calibrator(sets)


def test_features_tell_a_mended_word_from_a_broken_one():
    features = typo_features(
        [("他己经到了", 1, "已"), ("请按时缴费", 3, "叫"), ("好朋有", 2, "猫")]
    )
    assert features["fewer_words"].tolist() == [1, -1, 0]
    assert features["similar_shape"].tolist() == [1, 0, 0]
    assert features["same_sound"].tolist() == [0, 1, 0]
    assert features["likelier_words"][0] > 0 > features["likelier_words"][1]
