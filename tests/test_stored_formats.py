"""What earlier releases stored must open whole. Never regenerate these files."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_cscerr import TextError

FORMAT_1 = Path(__file__).parent / "stored/format1"
FORMAT_3 = FORMAT_1.with_name("format3")
FORMAT_4 = FORMAT_1.with_name("format4")  # adds the rule checker and messages; no new weights
TEXT = "晚上交洁的月光照在湖面上。他们都很喜这部电影。"


def test_annotated_docs_of_format_1():
    [doc] = DocBin().from_disk(FORMAT_1 / "docs.spacy").get_docs(spacy.blank("zh").vocab)
    assert doc._.spelling_errors == [TextError(2, 3, "spelling", 0.7536, ["皎"], True)]
    assert doc._.grammar_errors[1] == TextError(18, 18, "M", 0.3866, ["欢"], False)
    assert doc._.corrected == TEXT.replace("交", "皎") and doc[2]._.is_error


@pytest.mark.filterwarnings("ignore:.*W095")
def test_a_pipeline_of_format_1():
    nlp = spacy.load(FORMAT_1 / "pipeline")  # tiny, with random weights and threshold 0
    assert nlp.get_pipe("spelling_detector").ignore == ("月光",)
    doc = nlp(TEXT)
    typos, gap = doc._.spelling_errors, doc._.grammar_errors[0]
    assert [error.suggestions[0] for error in typos[:3]] == ["喜", "喜", "皎洁"]
    assert (typos[0].score, gap.score) == pytest.approx((0.0382, 0.5145), abs=0.002)


@pytest.mark.filterwarnings("ignore:.*W095")
def test_a_pipeline_of_format_2():
    nlp = spacy.load(FORMAT_1.with_name("format2") / "pipeline")  # the same, with judges
    doc = nlp(TEXT)
    typos, gap = doc._.spelling_errors, doc._.grammar_errors[0]
    assert [error.suggestions[0] for error in typos[:3]] == ["影", "喜", "皎洁"]
    assert (typos[1].score, gap.score) == pytest.approx((0.0037, 0.4997), abs=0.002)


@pytest.mark.filterwarnings("ignore:.*W095")
@pytest.mark.parametrize("profile", ["published", "draft", "learner"])
def test_a_pipeline_of_format_3(load_tiny, profile):
    expected = json.loads((FORMAT_3 / "expected.json").read_bytes())
    found = load_tiny(profile=profile, threshold=0.1)(expected["text"])._.findings_json
    assert found and all(
        error.pop("rule") and error.pop("message") and error.pop("severity") for error in found
    )
    assert found == [
        error | {"score": pytest.approx(error["score"], abs=0.005)}
        for error in expected["findings"][profile]
    ]


def test_annotated_docs_of_format_3():
    [doc] = DocBin().from_disk(FORMAT_3 / "docs.spacy").get_docs(spacy.blank("zh").vocab)
    assert [(e.start_char, e.label, e.suggestions[0]) for e in doc._.findings] == [
        (2, "spelling", "已"),
        (23, "M", "运"),
        (34, "R", ""),
    ]


@pytest.mark.filterwarnings("ignore:.*W095")
@pytest.mark.parametrize("name", ["format1", "format2"])
def test_an_earlier_pipeline_gives_the_same_once_saved_again(name, tmp_path):
    nlp = spacy.load(FORMAT_1.with_name(name) / "pipeline")
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path)(TEXT)._.findings == nlp(TEXT)._.findings != []


def test_annotated_docs_of_format_4():
    [doc] = DocBin().from_disk(FORMAT_4 / "docs.spacy").get_docs(spacy.blank("zh").vocab)
    typo, mark, own = doc._.findings
    assert typo == TextError(2, 3, "spelling", 0.9994, ["已"], True) and "形近" in typo.message
    assert (mark.rule, mark.message) == ("half-width-mark", "中文里应使用全角标点“，”")
    assert (own.rule, own.message, own.severity) == ("no-login", "We write 登录", "warning")


@pytest.mark.filterwarnings("ignore:.*W095")
def test_a_rule_checker_of_format_4():
    errors = spacy.load(FORMAT_4 / "pipeline")("雨停了,请登入。。")._.rule_errors
    assert [(e.rule, e.suggestions) for e in errors] == [
        ("half-width-mark", ["，"]),
        ("no-login", ["登录"]),
    ]


@pytest.mark.filterwarnings("ignore:.*W095")
def test_a_pipeline_of_format_5():
    nlp = spacy.load(FORMAT_1.with_name("format5") / "pipeline")  # format 3's, with lower ranks
    [typo] = nlp("老师己经去医院检查身体。")._.findings
    assert (typo.start_char, typo.suggestions) == (2, ["已"])
    assert typo.score == pytest.approx(0.9994, abs=0.0005)
