import pytest

from spacy_cscerr.corpus.overlap import OverlapFilter
from spacy_cscerr.types import Passage, TextError

UNIT = "上个周末我和几个同学一起坐火车去海边看了日出"
OTHER = "奶奶的院子里种着两棵很高的柿子树，每到秋天邻居们都会过来帮忙采摘"
LONG = OTHER * 3


@pytest.fixture(scope="module")
def overlap():
    return OverlapFilter(
        [
            Passage(UNIT + "。"),
            Passage("你怎么看着我", [TextError(0, 1, "S", suggestions=["他"])]),
            Passage("这只小狗跑的非常快", correction="这只小狗跑得非常快"),
            Passage("……"),
        ]
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("上個週末，我和幾個同學一起坐火車去海邊看了日出！", True),
        ("妳怎麼看著我？", True),
        ("他怎么看着我", True),
        (UNIT[:16] + "玩了整整一天", True),
        (UNIT[3:12], True),
        (LONG + UNIT + LONG, True),
        (LONG + "这只小狗跑得非常快" + LONG, True),
        (LONG + UNIT[:13], False),
        (LONG + "你怎么看着我", False),
        (UNIT[:6], False),
        ("！", False),
        ("", False),
    ],
)
def test_what_overlaps(overlap, text, expected):
    assert overlap.overlapping_texts([OTHER, text, ""]).tolist() == [False, expected, False]


def test_neighbouring_texts_do_not_run_together(overlap):
    assert not overlap.overlapping_texts([UNIT[:7], UNIT[7:14], UNIT[14:21]]).any()


def test_a_correction_overlaps_too(overlap):
    clean = Passage(OTHER)
    assert overlap.keep([Passage("完全不同", correction=UNIT), clean]) == [clean]


def test_empty_sides(overlap):
    assert overlap.keep([]) == overlap.keep_sentences([]) == []
    assert OverlapFilter([]).keep([Passage(UNIT)]) == [Passage(UNIT)]


def test_a_paragraph_loses_only_the_overlapping_sentences(overlap, spans):
    last = "这样的生活让我觉得既简单又快乐。"
    text = f"{UNIT}。{OTHER}。{last}"
    errors = [
        TextError(0, 1, "R", suggestions=[""]),
        TextError(text.index(last), text.index(last), "M", suggestions=["而"]),
    ]
    clean = Passage(f"好。{OTHER}")
    rest, whole = overlap.keep_sentences([Passage(text, errors), clean])
    assert (rest.text, rest.correction) == (f"{OTHER}。{last}", f"{OTHER}。而{last}")
    assert spans(rest) == [(len(OTHER) + 1, len(OTHER) + 1, "M", "而")]
    assert whole == clean
