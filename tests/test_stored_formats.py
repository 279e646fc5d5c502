"""What earlier releases stored must open whole. Never regenerate these files."""

from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_cscerr import TextError

FORMAT_1 = Path(__file__).parent / "stored/format1"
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
