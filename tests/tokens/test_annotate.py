import pytest
import spacy
from spacy import displacy
from spacy.tokens import Doc

from spacy_cscerr import TextError


def edit(start, end, label, new, score=0.9, confident=True):
    return TextError(start, end, label, score, [new], confident)


@pytest.fixture
def doc():
    return Doc(spacy.blank("zh").vocab, ["甲乙", "丙丁", "戊"], [True, False, False])


def test_errors_on_the_same_tokens_stay_apart(doc):
    errors = [
        edit(3, 4, "R", ""),
        edit(3, 5, "W", "丁丙"),
        edit(4, 4, "M", "己"),
        edit(4, 5, "R", ""),
    ]
    doc._.grammar_errors = errors[::-1]
    assert doc._.grammar_errors == errors
    assert [(s.text, s.label_) for s in doc.spans["cged"]] == [("丙丁", label) for label in "RWMR"]
    assert displacy.render(doc, style="span", options={"spans_key": "cged"}).count("丙丁") == 1


@pytest.mark.parametrize(("gap", "token"), [(0, "甲乙"), (2, "甲乙"), (3, "丙丁"), (6, "戊")])
def test_a_gap_is_marked_on_a_whole_token(doc, gap, token):
    doc._.grammar_errors = [edit(gap, gap, "M", "己")]
    assert [span.text for span in doc.spans["cged"]] == [token]
    assert doc._.corrected == doc.text[:gap] + "己" + doc.text[gap:]


def test_records_outlast_merging_their_tokens(doc):
    doc._.spelling_errors = errors = [edit(4, 5, "spelling", "己")]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert doc._.spelling_errors == errors


@pytest.mark.parametrize(
    ("grammar", "corrected"),
    [
        ([edit(3, 5, "S", "庚辛", score=1)], "甲乙 己丁戊"),
        ([edit(4, 4, "M", "庚")], "甲乙 己丁戊"),
        ([edit(0, 1, "R", "", confident=False)], "甲乙 己丁戊"),
        ([edit(0, 1, "R", "", score=0.8), edit(0, 2, "W", "乙甲")], "乙甲 己丁戊"),
        ([edit(0, 1, "R", ""), edit(6, 6, "M", "庚")], "乙 己丁戊庚"),
    ],
)
def test_spelling_then_score_settles_conflicts(doc, grammar, corrected):
    doc._.spelling_errors = [edit(3, 4, "spelling", "己", score=0.7)]
    doc._.grammar_errors = grammar
    assert doc._.corrected == corrected
