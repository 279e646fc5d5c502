import numpy as np
import pytest

from spacy_cscerr import InputError
from spacy_cscerr.detection.calibrator import LOGIT, Sample, fit_calibrator
from spacy_cscerr.detection.spelling.features import typo_features
from spacy_cscerr.models.calibration import statistics_of
from spacy_cscerr.noise import ErrorTables


def draw(n, seed, shift=0.0):
    random = np.random.default_rng(seed)
    features = {LOGIT: random.normal(0, 3, n), "hint": random.random(n) < 0.3, "flat": np.ones(n)}
    logits = 0.5 * features[LOGIT] + 2 * features["hint"] - 1 + shift
    return Sample(features, random.random(n) < 1 / (1 + np.exp(-logits)))


def test_a_calibrator_recovers_the_true_probabilities():
    calibrator = fit_calibrator(draw(20_000, 0), np.ones(20_000))
    assert (calibrator.weights[LOGIT], calibrator.weights["hint"]) == pytest.approx(
        (0.5, 2), rel=0.06
    )
    fresh = draw(20_000, 1)
    scores = calibrator(fresh.features)
    for low in (0.1, 0.4, 0.7):
        band = (low < scores) & (scores < low + 0.2)
        assert fresh.is_right[band].mean() == pytest.approx(scores[band].mean(), abs=0.03)


def test_candidates_without_a_share_count_for_nothing():
    first, second = draw(5000, 0, shift=1), draw(5000, 1, shift=-3)
    features = {name: np.append(x, second.features[name]) for name, x in first.features.items()}
    joined = Sample(features, np.append(first.is_right, second.is_right))
    assert fit_calibrator(joined, np.repeat([1, 0], 5000)).bias == pytest.approx(0, abs=0.15)


def test_too_few_errors_are_refused():
    with pytest.raises(InputError, match="needs 30 errors"):
        fit_calibrator(draw(20, 0), np.ones(20))


def test_features_tell_a_mended_word_from_a_broken_one():
    features = typo_features(
        [("他己经到了", 1, "已"), ("请按时缴费", 3, "叫"), ("好朋有", 2, "猫")],
        statistics_of(ErrorTables.bundled()),
    )
    assert features["fewer_words"].tolist() == [1, -1, 0]
    assert features["similar_shape"].tolist() == [1, 0, 0]
    assert features["same_sound"].tolist() == [0, 1, 0]
    assert features["likelier_words"][0] > 0 > features["likelier_words"][1]
