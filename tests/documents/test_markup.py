import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_cscerr.documents.markdown import find_markdown_prose
from spacy_cscerr.documents.prose import MAX_PROSE, whole
from spacy_cscerr.documents.subtitles import find_subtitle_prose
from spacy_cscerr.types import TextError


def read(find, source):
    """The texts to check, each shown to lie where it says."""
    found = list(find(source))
    offsets = [offset for prose in found for offset in prose.offsets]
    assert offsets == sorted(set(offsets))
    for prose in found:
        for i, (char, offset) in enumerate(zip(prose.text, prose.offsets, strict=True)):
            assert i in prose.stand_ins or source[offset] == char
    return [prose.text.strip().replace("\r\n", "\n") for prose in found if prose.text.strip()]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("---\ntitle: 甲\n---\n# 乙 #\n", ["乙"]),
        ("\n+++\n\ntitle = '甲'\n+++\n乙", ["乙"]),
        ("---\n\n甲\n\n---\n乙", ["甲", "乙"]),
        ("```\n甲\n```\n\n    乙\n\n~~~\n丙\n~~~\n丁", ["丁"]),
        ("- 甲\n\n  ```\n  乙\n  ```\n1. 丙", ["甲", "丙"]),
        ("用`甲`和``乙`丙``或<code>丁</code>", ["用X和X或X"]),
        ('看[**甲**乙](甲乙.md "丙")和![图](丁.png)', ["看甲乙和X"]),
        ("[甲][乙]和[丙]\n\n[乙]: /丁\n[丙]: /戊", ["甲和X"]),
        ("[甲](我的 文件.md)", ["[甲]X"]),
        ("见 https://a.example/甲，或<https://a.example/乙>", ["见 X，或X"]),
        ("> 甲\n> 乙  \n> 丙<br>丁", ["甲乙", "丙", "丁"]),
        ("| 甲 | 甲 |\n|--|--|\n| `乙\\|` | 丙\\|丁 |", ["甲", "甲", "X", "丙丁"]),
        ("!!! note\n\n    甲\n\n        乙\n\n丙", ["甲", "丙"]),
        ("<!-- 甲 -->\n\n乙<b title='丙'>丁</b>\\*", ["乙丁*"]),
        ("甲$乙$[^注]\n\n$$\n丙\n$$\n\n[^注]: 丁", ["甲X", "丁"]),
        ("\u3000\u3000甲[[乙]]{{ 丙 }}", ["甲XX"]),
    ],
)
def test_markdown(source, expected, newline):
    assert read(find_markdown_prose, source.replace("\n", newline)) == expected


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "1\n00:01,000 --> 00:02,000\n{\\an8}<i>甲</i>乙\n丙\n\n2\n0:3 --> 0:4\n丁",
            ["甲乙\n丙", "丁"],
        ),
        ("1\n0:1 --> 0:2\n\n2\n0:3 --> 0:4\n甲\n3\n0:5 --> 0:6\n乙\n", ["甲", "乙"]),
        ("WEBVTT\n\nNOTE 甲\n\n乙\n0:1 --> 0:2 line:0\n<v 丙>丁\n\nNOTE 戊", ["丁"]),
        ("Title: 甲\nDialogue: 0,0:1,0:2,乙,丙,0,0,0,,{\\fn丁}戊,己\\N庚\n", ["戊,己\n庚"]),
    ],
)
def test_subtitles(source, expected, newline):
    assert read(find_subtitle_prose, source.replace("\n", newline)) == expected


BITS = [*"甲乙 \t\n\r|>*`[]()\\!<$#-:&\u3000\u2028", "\n\n", "\n|-|\n", "[^甲]: ", "```", "<code>"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(BITS), max_size=40).map("".join))
def test_any_markdown_keeps_its_offsets(source):
    assert "".join(read(find_markdown_prose, source)).count("甲") <= source.count("甲")


def locate(source, start, end, label, suggestion):
    [prose] = find_markdown_prose(source)
    error = prose.locate(TextError(start, end, label, 1, [suggestion], True), source)
    return error and (
        source[error.start_char : error.end_char],
        *error.suggestions,
        error.confident,
    )


def test_corrections_spare_the_markup():
    assert locate("他己**经**走", 1, 3, "S", "已经") == ("己**经", "已**经", True)
    assert locate("他己**经**走", 1, 3, "R", "") == ("己**经", "**", False)
    assert locate("他[的](a)走", 1, 2, "R", "") == ("的", "", False)
    assert locate("他的走", 1, 2, "R", "") == ("的", "", True)
    assert locate("他`a`走", 0, 2, "W", "X他") is None


def test_a_heading_needs_no_full_stop():
    assert locate("# 标题", 2, 2, "M", "。") is None
    assert locate("正文", 2, 2, "M", "。") == ("", "。", True)


@pytest.mark.parametrize(
    ("unit", "last"), [("一句。两句。\n", "。"), ("两句话。又一句", "。"), ("字", "字")]
)
def test_long_prose_is_cut_at_the_best_place(unit, last):
    text = unit * MAX_PROSE * 2
    pieces = list(whole(text).pieces())
    assert "".join(piece.text for piece in pieces) == text
    assert all(len(piece.text) <= MAX_PROSE for piece in pieces)
    assert {piece.text[-1] for piece in pieces[:-1]} == {last}
