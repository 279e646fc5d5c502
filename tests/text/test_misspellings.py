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
