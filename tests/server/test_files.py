import io
import json
import runpy
import tempfile
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

import docx
import pytest

from spacy_cscerr import check
from spacy_cscerr.server.page.uploads import plain_message
from spacy_cscerr.server.spans import Utf16, word_span
from spacy_cscerr.text.terms import Terms
from spacy_cscerr.types import TextError

TYPO, OTHER = "我们己经在图书馆认真地看书。", "老师今天在办公室讨论复杂的问提。"
NOTE = {
    "label": "custom",
    "rule": "note",
    "severity": "hint",
    "suggestions": [],
    "from": 0,
    "to": 2,
}


def upload(client, name, data):
    response = client.post("/page/check", params={"name": name}, content=data)
    return json.loads(response.text.splitlines()[-1])


def download(client, kind, *files, status=200, **query):
    """Each file is its name, its bytes and its findings."""
    reviews = json.dumps([{"name": name, "findings": findings} for name, _, findings in files])
    parts = [*(("files", data) for _, data, _ in files), ("reviews", reviews.encode())]
    response = client.post(f"/page/download/{kind}", params=query, files=parts)
    assert response.status_code == status, response.text
    name = response.headers.get("Content-Disposition", "").partition("''")[2]
    return unquote(name), response.content


def with_first_accepted(client, name, data):
    first, *others = upload(client, name, data)["result"]["findings"]
    return name, data, [first | {"choice": first["suggestions"][0]}, *others]


def word_file():
    document, output = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("😀我们")
    paragraph.add_run("己经").bold = True
    paragraph.add_run(TYPO[4:])
    document.add_paragraph(OTHER)
    document.save(output)
    return output.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.txt", f"😀{TYPO}\r\n\r\n{OTHER}\r\n", "utf-8-sig"),
        ("a.TXT", f"{TYPO}\r\n{OTHER}", "gbk"),
        ("a.txt", f"😀{TYPO}\r{OTHER}", "utf-16"),
        ("no suffix", f"{TYPO}\n{OTHER}", "utf-8"),
        ("a.md", f"# 😀\n\n我们**己**{TYPO[3:]}\n\n{OTHER}\n", "utf-8"),
        ("a.html", f"<p>{TYPO}</p><p>{OTHER}</p>", "utf-8"),
        ("a.srt", f"1\n00:00:01,000 --> 00:00:02,000\n{TYPO}\n{OTHER}\n", "utf-8"),
        ("a.jsonl", "".join(f'{{"text": "{t}"}}\n' for t in ("😀", TYPO, OTHER)), "utf-8"),
    ],
)
def test_a_corrected_file_differs_only_by_what_was_accepted(client, name, content, encoding):
    reviewed = with_first_accepted(client, name, content.encode(encoding))
    assert len(reviewed[2]) == 2
    _, data = download(client, "corrected", reviewed)
    assert data == content.replace("己", "已").encode(encoding)


def test_a_corrected_word_file_keeps_its_formatting(client):
    name, data = download(
        client, "corrected", with_first_accepted(client, "作文.docx", word_file())
    )
    first, second = docx.Document(io.BytesIO(data)).paragraphs
    assert name == "作文.corrected.docx"
    assert (first.text, second.text) == (f"😀{TYPO}".replace("己", "已"), OTHER)
    assert "".join(run.text for run in first.runs if run.bold) == "已经"


def test_changes_that_touch_are_all_made_and_impossible_ones_refused(client):
    def reviewed(*edits):
        findings = [NOTE | {"from": a, "to": b, "message": "", "choice": c} for a, b, c in edits]
        return "a.txt", "我們今天在圖書館認真地看書，然後回家。".encode("big5"), findings

    _, data = download(client, "corrected", reviewed((0, 1, "他"), (1, 1, "和我"), (1, 2, "")))
    assert data.decode("big5")[:4] == "他和我今"
    for edits, message in [
        ([(0, 2, "他"), (1, 3, "你")], "overlap"),
        ([(0, 1, "们")], "UTF-8"),
        ([(0, 99, "他")], "doesn't fit"),
    ]:
        file = reviewed(*edits)
        assert message in download(client, "corrected", file, status=400)[1].decode()


def test_reports_are_as_reviewed(client):
    name, data, [typo, _dismissed] = with_first_accepted(client, "<b>.docx", word_file())
    file = name, data, [typo, NOTE | {"message": "<i>好</i>"}]
    comments = [
        c.text for c in docx.Document(io.BytesIO(download(client, "word", file)[1])).comments
    ]
    assert len(comments) == 2 and "<i>好</i>" in comments[0] and "已经" in comments[1]
    report = download(client, "report", file)[1].decode()
    assert "己 → 已" in report and "&lt;i&gt;好" in report and "题" not in report
    assert "已" not in download(client, "report", file, hide_answers=True)[1].decode()


@pytest.mark.parametrize("name", ["a.docx", "a.md", "a.html"])
@pytest.mark.parametrize("span", [(0, 0), (0, 2), (4, 24), (None, None)], ids=str)
def test_a_note_anywhere_is_in_both_reports(client, name, span):
    data = word_file() if name == "a.docx" else f"<p>{TYPO}</p>\n\n{OTHER}\n".encode()
    end = len(upload(client, name, data)["result"]["text"].encode("utf-16-le")) // 2
    start, end = (end, end) if span[0] is None else span
    file = name, data, [NOTE | {"from": start, "to": end, "message": "再想想"}]
    [comment] = docx.Document(io.BytesIO(download(client, "word", file)[1])).comments
    assert "再想想" in comment.text and "再想想" in download(client, "report", file)[1].decode()


def test_an_opendocument_file_is_corrected_as_a_word_file(client):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    with ZipFile(output := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        archive.writestr(
            "content.xml",
            f'<o:document-content xmlns:o="{space}:office:1.0" xmlns:t="{space}:text:1.0">'
            f"<o:body><o:text><t:p>{TYPO}</t:p></o:text></o:body></o:document-content>",
        )
    file = with_first_accepted(client, "a.odt", output.getvalue())
    name, data = download(client, "corrected", file)
    [paragraph] = docx.Document(io.BytesIO(data)).paragraphs
    assert (name, paragraph.text) == ("a.corrected.docx", TYPO.replace("己", "已"))


def test_a_pdf_is_corrected_as_a_word_file(client):
    pdf = runpy.run_path(Path(__file__).parents[1] / "cli/test_essays.py")["pdf"]
    file = with_first_accepted(client, "a.pdf", pdf([(72, 72, 12, TYPO)], [(72, 72, 12, OTHER)]))
    name, data = download(client, "corrected", file)
    text = "".join(paragraph.text for paragraph in docx.Document(io.BytesIO(data)).paragraphs)
    assert (name, text) == ("a.corrected.docx", TYPO.replace("己", "已") + OTHER)


def test_a_class(client, monkeypatch, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    files = [
        with_first_accepted(client, "../a.txt", TYPO.encode()),
        with_first_accepted(client, "../a.docx", word_file()),
    ]
    name, table = download(client, "table", *files, lang="zh")
    rows = [row.split(",") for row in table.decode().splitlines()[1:]]
    assert name == "全班.汇总.csv" and [row[2] for row in rows] == ["1", "2"]
    names = ZipFile(io.BytesIO(download(client, "word", *files)[1])).namelist()
    assert names == [".._a.commented.docx", ".._a.commented_.docx"]
    assert not list(scratch.iterdir())


@pytest.mark.parametrize(
    ("name", "data", "problem"),
    [
        ("a.docx", b"not a zip", "unreadable"),
        ("a.pdf", b"%PDF-", "unreadable"),
        ("a.jsonl", b'{"other": 1}', "unreadable"),
        ("a.doc", b"old", "needsConverting"),
        ("a.JPG", b"picture", "picture"),
        ("a.txt", b"", "noText"),
        pytest.param("a.txt", b"a " * 500_001, "tooLarge", id="large"),
    ],
)
def test_a_bad_file_gets_a_plain_message(client, name, data, problem):
    reply = upload(client, name, data)
    assert reply["problem"] == problem and "--" not in reply["detail"]


def test_what_was_not_read_is_named(client):
    result = upload(client, "a.jsonl", f'{{"text": "{TYPO}"}}\nbroken\n'.encode())["result"]
    assert result["findings"] and "line 2" in result["notices"][0]["detail"]
    assert plain_message(ValueError("no field 'a'; name one with --field")) == "no field 'a'"


def test_utf16_offsets():
    text = "a😀𠮷好"
    offsets = Utf16(text)
    assert [offsets.units(i) for i in range(5)] == [0, 1, 3, 5, 6]
    assert [offsets.points(i) for i in (0, 1, 3, 5, 6)] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("text", "error", "word"),
    [
        (TYPO, TextError(2, 3, "spelling", 1, ["已"]), "己经"),
        ("我在圖書官看書", TextError(4, 5, "spelling", 1, ["館"]), "圖書官"),
        ("美丽故事。", TextError(2, 2, "M", 1, ["的"]), "美丽故事"),
        ("他走了。", TextError(2, 3, "R", 1, [""]), "走了"),
    ],
)
def test_the_word_to_ignore(text, error, word):
    assert text[slice(*word_span(text, error))] == word


def test_ignoring_a_findings_word_removes_it(client):
    text = f"{TYPO}{OTHER}老师今天给家里人写写信。"
    words = [finding["word"] for finding in upload(client, "a.txt", text)["result"]["findings"]]
    assert len(words) == 3 and check(text, ignore=words) == []


def test_a_corpus_gets_a_word_copy_with_its_class(client):
    data = "".join(f'{{"text": "{text}"}}\n' for text in ("😀", TYPO, OTHER)).encode()
    files = [with_first_accepted(client, name, data) for name in ("a.jsonl", "b.txt")]
    copy = docx.Document(
        io.BytesIO(
            ZipFile(io.BytesIO(download(client, "word", *files)[1])).read("a.commented.docx")
        )
    )
    assert [paragraph.text for paragraph in copy.paragraphs] == ["😀", TYPO, OTHER]
    marked = copy.element.xpath("//w:commentRangeStart/following-sibling::w:r[1]")
    assert [run.text for run in marked] == ["己", "提"]


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.md", "人非常**很**多。", "人非常多。"),
        ("a.md", "人非常 ~~*很*~~ 多。", "人非常  多。"),
        ("a.md", "人非常**很多**。", "人非常**多**。"),
        ("a.md", "**人非常**很**多**了。", "**人非常多**了。"),
        ("a.rst", "人非常 **很** 多。", "人非常  多。"),
        ("a.txt", "人非常*很*多。", "人非常**多。"),
    ],
)
def test_a_deletion_leaves_no_bare_marks(client, name, before, after):
    start = before.index("很")
    finding = NOTE | {"from": start, "to": start + 1, "message": "", "choice": ""}
    assert download(client, "corrected", (name, before.encode(), [finding]))[1].decode() == after


@pytest.mark.parametrize(
    ("name", "form", "suggestions"),
    [
        ("a.txt", "{}", ['<"']),
        ("a.html", "<p>{}</p>", []),
        ("a.po", 'msgid "a"\nmsgstr "{}"\n', []),
    ],
)
def test_a_suggestion_that_would_break_the_markup_is_withheld(serve, name, form, suggestions):
    client = serve(terms=Terms([], {"看书": '<"'}))
    findings = upload(client, name, form.format(TYPO).encode())["result"]["findings"]
    assert findings[-1]["suggestions"] == suggestions
