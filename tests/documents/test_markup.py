import pytest

from spacy_cscerr.documents.markdown.reader import find_markdown_prose
from spacy_cscerr.documents.prose import whole
from spacy_cscerr.text.stretches import MAX_STRETCH
from spacy_cscerr.types import TextError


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


@pytest.mark.parametrize("edit", [(1, 2, "S", "已"), (1, 1, "M", "都")])
@pytest.mark.parametrize(
    ("source", "is_confident"),
    [
        ("## 他己经走", False),
        ("他己经走\n===", False),
        ("## 他己经走 {#gone}", True),
        ("[他己经走](#他己经走)", False),
        ("[他己经走](#结尾)", True),
        ("他己经走，[见此](#见此)", True),
    ],
)
def test_what_a_link_depends_on_is_only_reported(source, is_confident, edit):
    assert locate(source, *edit)[-1] is is_confident


def test_a_heading_needs_no_full_stop():
    assert locate("# 标题", 2, 2, "M", "。") is None
    assert locate("正文", 2, 2, "M", "。") == ("", "。", True)


@pytest.mark.parametrize(
    ("unit", "last"), [("一句。两句。\n", "。"), ("两句话。又一句", "。"), ("字", "字")]
)
def test_long_prose_is_cut_at_the_best_place(unit, last):
    text = unit * MAX_STRETCH * 2
    pieces = list(whole(text).pieces())
    assert "".join(piece.text for piece in pieces) == text
    assert all(len(piece.text) <= MAX_STRETCH for piece in pieces)
    assert {piece.text[-1] for piece in pieces[:-1]} == {last}
