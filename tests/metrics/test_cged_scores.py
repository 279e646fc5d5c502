import pytest

from spacy_cscerr.corpus.results import read_cged_results
from spacy_cscerr.metrics.cged import score_grammar
from spacy_cscerr.types import TextError


def error(start, end, label, *answers):
    return TextError(start, end, label, suggestions=list(answers))


def level(scores, name):
    return [scores[f"{name}_{key}"] for key in ("acc", "p", "r", "f")]


def test_official_example(toy_pairs):
    scores = score_grammar(toy_pairs(read_cged_results, "HSK_Truth.txt", "HSK_OutputFile.txt"))
    assert scores["fpr"] == 0
    assert level(scores, "detection") == [1, 1, 1, 1]
    assert level(scores, "identification") == [5 / 6, 0.8, 0.8, 0.8]
    assert level(scores, "position") == pytest.approx([3 / 7, 2 / 6, 0.4, 0.3636], abs=1e-4)


def test_levels_compare_distinct_items():
    scores = score_grammar(
        [
            ([error(0, 2, "S"), error(4, 5, "S")], [error(0, 2, "S"), error(0, 2, "S")]),
            ([error(1, 2, "R")], [error(1, 2, "W")]),
            ([error(3, 3, "M")], []),
            ([], [error(0, 1, "R")]),
            ([], []),
        ]
    )
    assert scores["fpr"] == 0.5
    assert level(scores, "detection") == [3 / 5, 2 / 3, 2 / 3, 2 / 3]
    assert level(scores, "identification") == [2 / 5, 1 / 3, 1 / 3, 1 / 3]
    assert level(scores, "position") == [2 / 5, 1 / 3, 1 / 4, 2 / 7]


@pytest.mark.parametrize(("gold_end", "expected"), [(3, 1), (4, 1), (5, 0)])
def test_a_gap_counts_as_the_character_after_it(gold_end, expected):
    pairs = [([error(3, gold_end, "M")], [error(3, 3, "M")])]
    assert score_grammar(pairs)["position_f"] == expected


def test_correction_takes_the_first_suggestion_and_any_gold_answer():
    gold = [error(0, 2, "S", "发现", "找到"), error(4, 4, "M", "了"), error(6, 6, "M", "的")]
    predicted = [error(0, 2, "S", "找到"), error(4, 4, "M", "过", "了"), error(6, 6, "M")]
    redundant = [error(8, 9, "R", "")]
    scores = score_grammar([(gold + redundant, predicted + redundant)])
    assert [scores[f"correction_{key}"] for key in "prf"] == [1 / 2, 1 / 3, 2 / 5]


def test_nothing_to_score():
    assert set(score_grammar([]).values()) == {0.0}
