import zipfile

import pytest

from spacy_cscerr.errors import InputError
from spacy_cscerr.noise import ErrorGenerator, ErrorTables, build_tables
from spacy_cscerr.text.edits import apply_edits
from spacy_cscerr.types import Passage, TextError

TEXTS = ["我的朋友已经在学校里学习了三年中文。", "他自己觉得这个问题很重要。"] * 10


@pytest.fixture(scope="module")
def plain_tables():
    return build_tables(TEXTS)


@pytest.mark.parametrize("style", ["learner", "native", "editing"])
def test_text_alone_gives_typos_and_grammar_errors(plain_tables, style):
    generator = ErrorGenerator(plain_tables, typo_rate=0.05, grammar_rate=0.05, style=style)
    passages = generator.corrupt(TEXTS * 10)
    assert not plain_tables.confusions
    assert {error.label for p in passages for error in p.errors} >= {"spelling", "M", "R", "W"}
    assert all(apply_edits(p.text, p.errors) == p.correction for p in passages)


def test_shapes_only_needs_shapes(plain_tables):
    with pytest.raises(InputError, match="stroke table"):
        ErrorGenerator(plain_tables, shapes_only=True)


def test_labelled_errors_and_shapes_are_counted():
    typo = Passage("我們的朋有來了。", [TextError(4, 5, "spelling", suggestions=["友"])])
    extra = [
        Passage(f"{who}觉得了很好。", [TextError(3, 4, "R", suggestions=[""])]) for who in "我他"
    ]
    tables = build_tables(
        TEXTS,
        learner=[typo, *extra],
        strokes={"已": "515", "己": "515", "我": "3121534"},
        similar_shapes={"已": "己我"},
    )
    assert tables.confusions == {"友": {"有": 1}, "朋友": {"朋有": 1}}
    assert tables.grammar_choices["added_after"]["觉得"] == {"了": 2}
    assert list(tables.similar_shapes["已"]) == ["己"]


def test_text_without_chinese_is_refused():
    with pytest.raises(InputError, match="no Chinese"):
        build_tables(["only English"])


def test_tables_round_trip(plain_tables, tmp_path):
    plain_tables.to_disk(tmp_path / "tables.zip")
    assert ErrorTables.from_disk(tmp_path / "tables.zip") == plain_tables


def test_unusable_files_are_explained(tmp_path):
    path = tmp_path / "tables.zip"
    with pytest.raises(InputError, match="Can't read"):
        ErrorTables.from_disk(path)
    path.write_text("words")
    with pytest.raises(InputError, match="doesn't hold error tables"):
        ErrorTables.from_disk(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("version", "99")
    with pytest.raises(InputError, match="format 99"):
        ErrorTables.from_disk(path)
