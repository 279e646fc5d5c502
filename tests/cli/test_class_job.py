import csv
from pathlib import Path
from zipfile import ZipFile

import pytest

from spacy_cscerr.reports.wording import wording


@pytest.fixture
def essays(write):
    write("class/li.txt", "我们己经到了。\n", "gbk")
    write("class/wang.txt", "今天天气很好。\n")
    write("class/old.doc", b"\xd0\xcf\x11\xe0")
    write("class/damaged.docx", b"PK\x03\x04 cut short")


@pytest.mark.parametrize("lang", ["en", "zh", "zh-hant"])
def test_the_spreadsheet_has_a_row_for_each_file_and_replaces_itself(check, essays, lang):
    for _ in range(2):
        result = check("class", "-o", "class/all.csv", "--lang", lang)
        assert result.exit_code == 2 and "all.csv" not in result.stderr
    saved = Path("class/all.csv").read_bytes()
    assert check("class", "--format", "csv", "--lang", lang).stdout_bytes == saved
    _, *rows = csv.reader(saved.decode("utf-8-sig").splitlines())
    unread = wording(lang)["unread"]
    assert {row[0]: (row[2], row[-1]) for row in rows} == {
        "li.txt": ("1", ""),
        "wang.txt": ("0", ""),
        "old.doc": ("", unread),
        "damaged.docx": ("", unread),
    }


@pytest.mark.parametrize(
    "edit", [(b"\r\n", b",mark\r\n"), (b'"li.txt"', b"li.txt"), (b"not read", b"handed in late")]
)
def test_a_spreadsheet_that_the_teacher_has_edited_is_kept(check, essays, edit):
    check("class", "-o", "all.csv")
    edited = Path("all.csv").read_bytes().replace(*edit, 1)
    Path("all.csv").write_bytes(edited)
    assert "has been edited" in check("class", "-o", "all.csv").stderr
    assert Path("all.csv").read_bytes() == edited


def test_the_page_names_the_files_that_were_not_read(check, essays):
    page = check("class", "--format", "html").stdout
    for name in ("old.doc", "damaged.docx"):
        assert f'<th scope="row">{name} <small class="unread">not read</small>' in page


def test_the_handout_has_no_answers(check, essays):
    assert "已经" in check("class", "--format", "html").stdout
    page = check("class", "--format", "html", "--hide-answers").stdout
    assert "己" in page and "已" not in page and "old.doc" not in page


@pytest.mark.parametrize(
    ("option", "has_answers"), [("--track-changes", True), ("--hide-answers", False)]
)
def test_word_copies(check, essays, option, has_answers):
    check("class", "--format", "docx", option, "-o", "marked")
    with ZipFile("marked/li.commented.docx") as copy:
        body, comments = (copy.read(f"word/{n}.xml").decode() for n in ("document", "comments"))
    assert "spelling" in comments
    assert ("<w:ins " in body) == ("已" in body + comments) == has_answers


@pytest.mark.parametrize("option", ["--track-changes", "--hide-answers"])
def test_an_option_without_its_format_is_refused(check, essays, option):
    result = check("class", option)
    assert result.exit_code == 2 and f"{option} needs --format" in result.stderr
