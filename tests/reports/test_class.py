import csv
import io
import json
import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

import docx
import lxml.html
import pytest

from spacy_cscerr.documents.finding import find_documents
from spacy_cscerr.documents.places import Landmark, Place
from spacy_cscerr.errors import InputError
from spacy_cscerr.reports.csv import HEADERS, CsvReport
from spacy_cscerr.reports.html import HtmlReport
from spacy_cscerr.reports.recognition import report_format
from spacy_cscerr.reports.summary import KINDS
from spacy_cscerr.reports.word import WordReport
from spacy_cscerr.reports.wording import wording
from spacy_cscerr.types import LANGUAGES, TextError


def typo(text, wrong="己", right="已", **fields):
    start = text.index(wrong)
    fields = {"rule": "typo", "message": f"{wrong} → {right}"} | fields
    return TextError(start, start + len(wrong), "spelling", 0.9, [right], **fields)


def note(start, end, message):
    return TextError(start, end, "custom", rule="note", message=message, severity="hint")


def section_of(path, find=lambda text: []):
    [document] = find_documents([path]).documents
    [section] = document.sections()
    section.errors = find(section.text)
    return section


@pytest.fixture
def essays(write):
    def li(text):
        return [
            note(0, 1, "开头好\n<b>再具体些"),
            typo(text),
            typo(text, "在", "再", severity="hint"),
        ]

    return [
        section_of(write("class/li.txt", "他己经走了。\n\n在见！"), li),
        section_of(write("class/wang.md", "# 我**己**经来了"), lambda text: [typo(text)]),
        section_of(write("class/zhao.txt", "很好。")),
    ]


def report(kind, sections, *args, **options):
    output = io.StringIO()
    writer = kind(output, *args, **options)
    for section in sections:
        writer.add(section)
    writer.close()
    return output.getvalue()


def page_of(sections, **options):
    return lxml.html.fromstring(report(HtmlReport, sections, **options))


def texts(page, path):
    return [element.text_content().strip() for element in page.xpath(path)]


def table(page, name):
    return [texts(row, "*") for row in page.xpath(f"//table[@class='{name}']/tbody/tr")]


def shown(page):
    return ["".join(p.xpath(".//text()[not(parent::sup)]")) for p in page.xpath("//div/p")]


def test_a_folder_opens_with_a_summary_that_leaves_out_notes(essays, write):
    page = page_of(essays)
    assert table(page, "students") == [
        ["li.txt", "9", "2", "0", "0", "0", "0", "2", "1", "222.2"],
        ["wang.md", "5", "1", "0", "0", "0", "0", "1", "0", "200.0"],
        ["zhao.txt", "3", "0", "0", "0", "0", "0", "0", "0", "0.0"],
        ["in all", "17", "3", "0", "0", "0", "0", "3", "1", "176.5"],
    ]
    first, second = table(page, "commonest")
    assert first[:3] == ["spelling: 己 → 已", "2", "2"] and second[1:3] == ["1", "1"]
    assert first[3].split() == ["他己经走了", "li.txt", "我己经来了", "wang.md"]
    assert texts(page, "//li[@class='total']/b") == ["2", "1", "0"]
    assert texts(page, "//li[@class='k-note']/span") == ["note 开头好\n<b>再具体些"]
    assert page.xpath("//ol/li/@data-level") == ["note", "error", "hint", "error"]
    assert not page_of(essays[:1]).xpath("//table")
    assert report_format(write("report.html", report(HtmlReport, essays))) == "html"


def test_a_scan_is_not_called_free_of_errors(essays, write):
    scan = section_of(write("class/scan.txt", ""))
    scan.unread = ["pictures"]
    page = page_of([essays[0], scan])
    assert texts(page, "//*[@class='unread']") == ["not read"] * 2 and not page.find_class("clean")
    assert report(CsvReport, [scan]).endswith('"scan.txt"' + "," * 17 + '"not read"\r\n')


def test_the_students_page_has_no_answers(essays):
    page = report(HtmlReport, essays, hide_answers=True)
    assert not any(answer in page for answer in ("已", "在 →", "<table"))
    assert page.count("再") == page.count("再具体些") > 0
    assert texts(lxml.html.fromstring(page), "//div/p/mark") == ["他", "己", "在", "己"]
    assert essays[0].errors[1].suggestions == ["已"]


def word_copy(section, path, **options):
    report(WordReport, [section], "en", path, [], **options)
    return [comment.text for comment in docx.Document(path).comments]


def test_word_copies_show_notes_and_hints_and_can_hide_answers(essays, tmp_path):
    full, bare = tmp_path / "full.docx", tmp_path / "bare.docx"
    own = "note: 开头好\n<b>再具体些"
    comments = word_copy(essays[0], full, track_changes=True)
    assert comments == [own, "spelling: 己 → 已", "(hint) spelling: 在 → 再"]
    comments = word_copy(essays[0], bare, track_changes=True, hide_answers=True)
    assert comments == [own, "spelling: 己", "(hint) spelling: 在"]
    with ZipFile(bare) as archive:
        content = b"".join(map(archive.read, archive.namelist())).decode()
    assert "已" not in content and "<w:ins " not in content and "<w:del " not in content
    with pytest.raises(InputError, match="earlier check's answers"):
        word_copy(section_of(full), bare, hide_answers=True)


@pytest.mark.parametrize("text", ["", "\n\n很好。"])
def test_a_note_may_stand_on_an_empty_first_line(text, write, tmp_path):
    section = section_of(write("a.txt", text), lambda _: [note(0, 0, "缺标题")])
    assert word_copy(section, tmp_path / "a.docx") == ["note: 缺标题"]
    assert texts(page_of([section]), "//ol/li/span") == ["note 缺标题"]


def test_a_web_page_is_shown_as_prose(write):
    source = "<style>p{}</style><p>用<code>a&lt;b</code>按<b>装</b>&amp;<img src=x>有意思故事</p>"

    def find(text):
        gap = text.index("故")
        spanning = typo(text, "按<b>装", "安<b>装", message="")
        return [note(0, 7, "样式"), spanning, TextError(gap, gap, "M", 0.5, ["的"])]

    page = page_of([section_of(write("a.html", source), find)])
    assert shown(page) == ["用a<b按装&□有意思故事"]
    assert texts(page, "//ol/li/span/span") == ["样式", "按装 → 安装", "insert “的”"]
    assert page.xpath("//mark[@class='k-M gap']/following-sibling::text()")[-1] == "故事"


@pytest.mark.parametrize("is_escaped", [False, True])
def test_a_notebook_is_shown_by_cell(is_escaped, write):
    kinds = [("markdown", "# 标题"), ("code", "print(1)"), ("markdown", "他己经走了。\n\n好。")]
    notebook = {"cells": [{"cell_type": kind, "source": source} for kind, source in kinds]}
    path = write("a.ipynb", json.dumps(notebook, ensure_ascii=is_escaped))
    page = page_of([section_of(path, lambda text: [typo(text)])])
    assert shown(page) == ["标题", "他己经走了。", "好。"]
    assert texts(page, "//h2") == ["cell 1", "cell 3"] and texts(page, "//div/p/mark") == ["己"]


def test_a_page_that_starts_inside_a_paragraph_is_named_in_the_margin(write):
    section = section_of(write("a.txt", "他说他己经走了。\n好。"), lambda t: [typo(t, message="")])
    section.landmarks = [Landmark(0, Place("page", 1)), Landmark(2, Place("page", 2))]
    page = page_of([section])
    assert texts(page, "//h2") == ["page 1", "page 2"] and texts(page, "//ol//small") == ["page 2"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_csv_has_a_row_for_each_student(lang, essays):
    content = report(CsvReport, essays, lang)
    assert content.startswith(f"\ufeff{HEADERS[LANGUAGES.index(lang)]}\r\n")
    header, *rows = csv.reader(io.StringIO(content))
    assert header[5:16] == [wording(lang)[kind] for kind in KINDS]
    assert {len(row) for row in rows} == {len(header)} and len(rows) == 3
    assert rows[0][:6] == ["li.txt", "9", "2", "222.2", "1", "2"] and "己 → 已 ×1" in rows[0][16]


GUARDED = ["=1+1.txt", "+1", "-2.txt", "@a.txt", "007", "1e5", "3.10", "1月2日", "TRUE", " =1"]
PLAIN = ["007.txt", "张三", 'a,"b";=1.txt']


@pytest.fixture
def awkward_names(write):
    sections = [
        section_of(write("a.txt", "=己"), lambda t: [typo(t, "=己")]) for _ in GUARDED + PLAIN
    ]
    for section, name in zip(sections, GUARDED + PLAIN, strict=True):
        section.document.name = name
    return report(CsvReport, sections, "zh")


def test_csv_keeps_names_as_text(awkward_names):
    rows = list(csv.reader(io.StringIO(awkward_names)))[1:]
    assert [row[0] for row in rows] == [f"'{name}" for name in GUARDED] + PLAIN
    assert {row[16] for row in rows} == {"错别字：=己 → 已 ×1"}


def has_calc():
    office = shutil.which("soffice")
    return office and any(Path(office).resolve().parent.glob("*sclo*"))


@pytest.mark.skipif(not has_calc(), reason="needs LibreOffice Calc")
def test_csv_in_libreoffice(awkward_names, tmp_path):
    (tmp_path / "class.csv").write_bytes(awkward_names.encode())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    options = "--infilter=CSV:44,34,76,1,,0,false,true"  # UTF-8; eager to see dates and numbers
    command = ["soffice", profile, "--headless", options, "--convert-to", "fods", "class.csv"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    sheet = lxml.etree.parse(tmp_path / "class.fods").getroot()
    rows = sheet.findall(".//{*}table-row")
    types = [
        row.xpath("*[position() < 3]/@office:value-type", namespaces=sheet.nsmap) for row in rows
    ]
    assert types[1:] == [["string", "float"]] * len(GUARDED + PLAIN)
    assert not sheet.xpath("//@table:formula", namespaces=sheet.nsmap)
    assert rows[0].findtext("*/{*}p") == "文件"
