import pytest

from spacy_cscerr.corpus.results import read_sighan_results
from spacy_cscerr.metrics.spelling import score_spelling
from spacy_cscerr.types import TextError


def typo(start, answer="", width=1):
    return TextError(start, start + width, "spelling", suggestions=[answer] if answer else [])


def level(scores, name, keys=("acc", "p", "r", "f")):
    return pytest.approx([scores[f"{name}_{key}"] for key in keys], abs=1e-4)


def test_official_example(toy_pairs):
    pairs = toy_pairs(read_sighan_results, "SIGHAN15_Toy_Truth.txt", "SIGHAN15_Toy_Result.txt")
    scores = score_spelling(pairs)
    assert scores["fpr"] == 1 / 3
    assert level(scores, "detection") == [0.6, 0.8, 0.5714, 0.6667]
    assert level(scores, "correction") == [0.5, 0.75, 0.4286, 0.5455]
    assert level(scores, "strict_detection", "prf") == [4 / 6, 4 / 7, 0.6154]
    assert level(scores, "strict_correction", "prf") == [3 / 6, 3 / 7, 0.4615]


def test_only_strict_precision_suffers_from_a_misplaced_flag():
    scores = score_spelling(
        [
            ([typo(1, "们")], [typo(1, "们")]),
            ([typo(1, "们")], [typo(1, "闷")]),
            ([typo(1, "们"), typo(4, "校")], [typo(1, "们")]),
            ([], [typo(0, "他")]),
            ([], []),
        ]
    )
    assert scores["fpr"] == 0.5
    assert level(scores, "char", "prf") == [3 / 4, 3 / 4, 3 / 4]
    assert level(scores, "detection") == [3 / 5, 2 / 3, 2 / 3, 2 / 3]
    assert level(scores, "correction") == [2 / 5, 1 / 2, 1 / 3, 2 / 5]
    assert level(scores, "strict_detection", "prf") == [2 / 4, 2 / 3, 4 / 7]


def test_an_error_may_cover_several_characters():
    gold = [typo(0, "皎"), typo(1, "洁")]
    assert score_spelling([(gold, [typo(0, "皎洁", 2)])])["correction_f"] == 1
    unfit = score_spelling([(gold, [typo(0, "亮", 2)])])
    assert (unfit["detection_f"], unfit["correction_f"]) == (1, 0)


def test_a_character_that_the_suggestion_keeps_is_not_flagged():
    pairs = [([typo(0, "皎")], [typo(0, "皎洁", 2)])]
    assert score_spelling(pairs)["char_p"] == 0.5
    assert score_spelling(pairs, ["交洁"])["correction_f"] == 1
    both = [([typo(0, "皎"), typo(1, "洁")], [typo(1, "洁"), typo(0, "皎结", 2)])]
    assert score_spelling(both, ["交结"])["correction_f"] == 1


def test_unknown_answers_are_no_correction():
    assert score_spelling([([typo(0)], [typo(0)])])["correction_r"] == 0


def test_nothing_to_score():
    assert set(score_spelling([]).values()) == {0.0}
