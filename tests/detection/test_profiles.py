import pytest

from spacy_cscerr import ModelError, check, check_many
from spacy_cscerr.detection import findings
from spacy_cscerr.detection.profiles import MIN_CHARS, THRESHOLDS, estimate_profile
from spacy_cscerr.noise import ErrorGenerator
from spacy_cscerr.types import PROFILES

pytestmark = pytest.mark.usefixtures("tiny_engine")

TYPO = "老师己经去医院检查身体。"
REPEATED = TYPO + "我的朋友己经给家里人写信。医生己经坐火车到北京旅行。经理己经参加学校的运动会。"


@pytest.fixture(scope="module")
def noisy(lines):
    generator = ErrorGenerator(typo_rate=0.04, grammar_rate=0.04)
    return [passage.text for passage in generator.corrupt(lines[::3])]


def test_a_bad_setting_is_refused_and_changes_nothing(load_tiny):
    pipe = load_tiny(profile="draft").get_pipe("grammar_diagnoser")
    with pytest.raises(ModelError, match="published, draft, learner"):
        pipe.profile = "Learner"
    with pytest.raises(ModelError, match="from 0 to 1"):
        pipe.threshold = -1
    assert (pipe.profile, pipe.threshold) == ("draft", None)


@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize("task", ["spelling", "grammar"])
def test_a_threshold_only_filters(noisy, profile, task):
    def found(threshold):
        results = check_many(noisy, profile=profile, only=task, threshold=threshold)
        return [(i, error) for i, errors in enumerate(results) for error in errors]

    every = found(0)
    for threshold in (0.2, 0.6, None):
        lowest = threshold or THRESHOLDS[profile][task]
        assert found(threshold) == [pair for pair in every if pair[1].score >= lowest]
    assert 0 < len(found(0.6)) < len(every)


@pytest.mark.parametrize("profile", ["published", "draft"])
@pytest.mark.parametrize("only", ["spelling", None])
def test_a_repeated_suspect_is_reported_once_and_never_confidently(profile, only):
    [term] = check(REPEATED, profile=profile, only=only, threshold=0.1)
    assert REPEATED[term.start_char] == "己" and not term.confident
    assert check(TYPO, profile="draft", only=only)[0].confident


def test_a_sentence_that_is_copied_makes_no_term():
    assert (
        len(check("老师己经去医院。" * 40, profile="draft", only="spelling", threshold=0.1)) == 40
    )


def test_a_learner_repeats_mistakes():
    assert [error.confident for error in check(REPEATED, profile="learner")] == [True] * 4


def test_the_right_form_elsewhere_supports_a_fix():
    texts = (f"{TYPO}\n\n医生{when}给家里人写信。" for when in ("今天", "已经"))
    [alone], [supported] = check_many(texts, profile="published", threshold=0.1)
    assert supported.score > alone.score


def test_a_short_text_is_a_draft():
    assert check(TYPO) == check(TYPO, profile="draft") != check(TYPO, profile="published")
    assert estimate_profile(0, 0, 0) == estimate_profile(MIN_CHARS - 1, 50, 0) == "draft"


def test_auto_goes_by_the_rate_and_the_kind_of_errors():
    rates = {"published": (2, 1), "draft": (2, 20), "learner": (40, 20)}
    assert [estimate_profile(2000, *n) for n in rates.values()] == [*rates]


def test_auto_asks_more_of_a_lone_finding_in_a_long_clean_text(lines):
    short, long = ("".join(lines[:n]) + TYPO for n in (40, 200))
    [[named], [in_short], [in_long]] = (
        check(text, profile=profile, threshold=0.1, only="spelling")
        for text, profile in ((long, "published"), (short, "auto"), (long, "auto"))
    )
    assert named.score > in_short.score > in_long.score


def test_each_text_of_a_batch_gets_its_own_profile(lines, noisy, monkeypatch):
    texts, chosen = ["".join(lines[:150]) + TYPO, "".join(noisy), TYPO], []
    alone = [*map(check, texts)]
    monkeypatch.setattr(
        findings, "estimate_profile", lambda *n: chosen.append(estimate_profile(*n)) or chosen[-1]
    )
    assert list(check_many(texts)) == alone and all(alone)
    assert chosen[0] == "published" != chosen[1] and chosen[2] == "draft"
