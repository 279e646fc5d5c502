from importlib.resources import files

import pytest

from spacy_cscerr.text.misspellings import find_misspellings
from spacy_cscerr.text.variants import is_variant


def test_the_list_is_consistent():
    lines = files("spacy_cscerr.text").joinpath("misspellings.tsv").read_text("utf-8").splitlines()
    pairs = dict(line.split("\t") for line in lines)
    assert len(pairs) == len(lines) > 700
    for wrong, right in pairs.items():
        assert len(wrong) == len(right) and not is_variant(right, wrong), wrong
        assert not list(find_misspellings(right)), right


@pytest.mark.parametrize("text", ["这是有关健康的书", "进一步聚焦主题", "双方协商确定价格"])
def test_a_form_across_two_words_is_not_one(text):
    assert list(find_misspellings(text)) == []


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("两人寒喧了几句，他就迫不急待地走了。", "两人寒暄了几句，他就迫不及待地走了。"),
        ("兩人寒喧了幾句，他覺得關健在於多鍛練。", "兩人寒暄了幾句，他覺得關鍵在於多鍛鍊。"),
    ],
)
def test_listed_forms_are_corrected_in_the_writers_script(both, text, right):
    assert both(text)._.corrected == right
