import pytest

from spacy_cscerr.noise import ErrorGenerator
from spacy_cscerr.noise.editing import EDITING_MIXES

TEXT = "我们又发现这个工作需要很多时间。"


def written(**options):
    passages = ErrorGenerator(style="editing", **options).corrupt([TEXT] * 1500)
    return {p.text for p in passages}, {error.label for p in passages for error in p.errors}


@pytest.mark.parametrize(
    "kind, typo",
    [
        ("neighbour", "世间"),
        ("homophone", "我们有发现"),
        ("initial", "工资"),
        ("key", "发下"),
        ("unrelated", "时候"),
        ("abbreviated", "很多世界"),
    ],
)
def test_typos_of_an_input_method(kind, typo, monkeypatch):
    monkeypatch.setitem(EDITING_MIXES, "spelling", {kind: 1})
    texts, labels = written(typo_rate=0.1, grammar_rate=0)
    assert labels == {"spelling"} and any(typo in text for text in texts)


@pytest.mark.parametrize(
    "kind, label, slip",
    [
        ("lost_char", "M", "个工需"),
        ("lost_word", "M", "工作很多"),
        ("leftover", "R", "需要的很多"),
        ("transposed", "W", "发现又"),
        ("function_word", "S", "我们最发现"),
    ],
)
def test_slips_of_editing(kind, label, slip):
    texts, labels = written(typo_rate=0, grammar_rate=0.03, kinds={kind: 1})
    assert labels == {label} and any(slip in text for text in texts)


def test_a_lost_plural_ending_is_no_error():
    texts, _ = written(typo_rate=0, grammar_rate=0.05, kinds={"lost_char": 1})
    assert not any(text.startswith("我又") for text in texts)
