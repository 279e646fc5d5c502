"""A class's files: Word's notes and tracked changes, ODT and PDF, and a copy of each."""

import io
import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

import docx
import pytest

from spacy_cscerr.documents.finding import find_documents
from spacy_cscerr.documents.places import Place
from spacy_cscerr.reports.word import WordReport
from spacy_cscerr.types import TextError

SENTENCE = "春天来了，我们一起到公园里去看花，大家都觉得非常高兴，回家的时候天己经黑了。"
NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "style", "table")
)
ODT_STYLES = """<office:automatic-styles><style:page-layout style:name="page"/>
<style:style style:name="hidden" style:family="text"><style:text-properties text:display="none"/>
</style:style></office:automatic-styles><office:master-styles>
<style:master-page style:name="Standard" style:page-layout-name="page">
<style:header><text:p>页眉己经</text:p></style:header>
<style:footer><text:p>页脚己经</text:p></style:footer></style:master-page></office:master-styles>"""
ODT_BODY = """<office:body><office:text><text:h>标题</text:h>
<text:p>他己<text:span text:style-name="hidden">无</text:span>经走<text:note
text:note-class="footnote"><text:note-citation>1</text:note-citation><text:note-body>
<text:p>脚注己经</text:p></text:note-body></text:note>了<text:note text:note-class="endnote">
<text:note-body><text:p>尾注己经</text:p></text:note-body></text:note>。</text:p>
</office:text></office:body>"""
PARTS = {
    None: "他己经走了。",
    Place("footnote", 1): "脚注己经",
    Place("endnote", 1): "尾注己经",
    Place("header"): "页眉己经",
    Place("footer"): "页脚己经",
}
needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")


def odt(manifest=""):
    data, kind = io.BytesIO(), "application/vnd.oasis.opendocument.text"
    listed = {"/": kind, "content.xml": "text/xml", "styles.xml": "text/xml"}
    entries = (f'<m:file-entry m:full-path="{a}" m:media-type="{b}"/>' for a, b in listed.items())
    with ZipFile(data, "w") as archive:
        archive.writestr("mimetype", kind)
        archive.writestr(
            "META-INF/manifest.xml",
            '<m:manifest xmlns:m="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0">'
            f"{''.join(entries)}{manifest}</m:manifest>".replace("m:", "manifest:").replace(
                "xmlns:m=", "xmlns:manifest="
            ),
        )
        for name, content in {"styles": ODT_STYLES, "content": ODT_STYLES + ODT_BODY}.items():
            root = f"office:document-{name}"
            archive.writestr(f"{name}.xml", f"<{root} {NAMESPACES}>{content}</{root}>")
    return data.getvalue()


def pdf(*pages, trailer=""):
    """Each page is its lines as (x, y, size, text), or None for a picture."""
    font = (
        "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts"
        "[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)"
        "/Ordering(GB1)/Supplement 2>>/FontDescriptor<</FontName/STSong-Light/Flags 6/Ascent 880"
        "/Descent -120/FontBBox[0 -120 1000 880]>>>>]>>"
    )
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for lines in pages:
        stream = "595 0 0 842 0 0 cm BI /W 1/H 1/BPC 8/CS/G ID x EI"
        if lines is not None:
            stream = " ".join(
                f"BT /F {size} Tf {x} {842 - y} Td <{text.encode('utf-16-be').hex()}> Tj ET"
                for x, y, size, text in lines
            )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F{font}>>>>>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    body = "".join(f"{i} 0 obj\n{content}\nendobj\n" for i, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def column(text, x=90, y=100):
    return [(x, y + i, 12, text[i : i + 17]) for i in range(0, len(text), 17)]


def section_of(path):
    [document] = find_documents([Path(path)]).documents
    [section] = document.sections()
    return section


def parts_of(path):
    section = section_of(path)
    return {section.place(prose.offsets[0]): prose.text.strip() for prose in section.prose}


def comments(path):
    return [comment.text for comment in docx.Document(path).comments]


def tracked_copy(path, edits):
    section = section_of(path)
    for old, new in edits.items():
        starts = (i for i in range(len(section.text)) if section.text.startswith(old, i))
        section.errors += [TextError(i, i + len(old), "S", 0.5, [new]) for i in starts]
    section.errors.sort()
    WordReport(io.StringIO(), "en", Path("copy.docx"), [], track_changes=True).add(section)
    return Path("copy.docx")


@pytest.fixture(scope="module")
def libreoffice(tmp_path_factory):
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"

    def convert(path, suffix):
        command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", "out"]
        subprocess.run([*command, path], check=True, capture_output=True, timeout=120)
        return Path("out", Path(path).stem + "." + suffix)

    return convert


def test_an_odt_file_is_read_by_paragraph(found, write):
    assert parts_of(write("a.odt", odt())) == PARTS
    assert [(error["line"], error["column"]) for error in found("a.odt")][:2] == [(2, 2), (3, 3)]


@needs_libreoffice
def test_libreoffice_shows_the_comments_and_changes_of_every_part(write, libreoffice):
    original = libreoffice(write("a.odt", odt()), "docx")
    assert parts_of(original) == PARTS
    opened = libreoffice(tracked_copy(original, {"己经": "已经"}), "odt")
    assert parts_of(opened) == {place: text.replace("己", "已") for place, text in PARTS.items()}
    with ZipFile(opened) as archive:
        xml = (archive.read("content.xml") + archive.read("styles.xml")).decode()
    assert xml.count("<text:deletion>") == xml.count("己经 → 已经") == len(PARTS)
    assert "[footnote 1 “脚注己经”]" in xml


def test_only_the_headers_that_show_are_read(check):
    word = docx.Document()
    word.add_paragraph("正文")
    word.sections[0].header.paragraphs[0].text = "他己经走了"
    word.sections[0].first_page_header.paragraphs[0].text = "按装"
    word.save("a.docx")
    check("a.docx", "--format", "docx", "--lang", "zh")
    assert comments("a.commented.docx") == [
        "错别字：己经 → 已经（yǐjīng），形近 [页眉 “他己经走了”]"
    ]


@pytest.mark.parametrize("is_inserted", [False, True])
def test_tracked_changes_can_be_accepted_or_rejected(cli, is_inserted):
    word = docx.Document()
    paragraph = word.add_paragraph("他己经去去过学校")
    paragraph.add_run("了看书").bold = True
    if is_inserted:  # by the student, with tracking on
        insertion = docx.oxml.OxmlElement("w:ins")
        insertion.extend(paragraph._p.r_lst)
        paragraph._p.append(insertion)
    word.save("a.docx")
    copy = tracked_copy("a.docx", {"己经": "已经", "去去": "去", "学校了": "了学校", "书": "书。"})
    assert section_of(copy).text == "他已经去过了学校看书。"
    body = docx.Document(copy).element.body
    ours = "ancestor::w:ins[@w:author='spacy-cscerr']"
    rejected = body.xpath(f"(.//w:t[not({ours})] | .//w:delText)/text()")
    assert "".join(rejected) == "他己经去去过学校了看书"
    assert body.xpath(".//w:r[w:rPr/w:b]/w:t/text()") == ["看", "书", "。"]
    assert not body.xpath(".//w:ins//w:ins") and len(comments(copy)) == 4


def test_lines_are_joined_across_pages_and_running_heads_dropped(found, write):
    def page(number, lines):
        return [(250, 50, 12, "按装手册"), *lines, (280, 800, 9, f"第{number}页")]

    note = (90, 760, 8, "这是一条脚注。")
    first = [(200, 76, 16, "春天"), *column(SENTENCE[:34]), note]
    second = [*column(SENTENCE[34:]), (114, 117, 12, "他己经走了。")]
    path = write("a.pdf", pdf(page(1, first), page(2, second)))
    assert section_of(path).text.split("\n") == ["春天", SENTENCE, note[3], "他己经走了。"]
    places = [(error["line"], error["column"]) for error in found(path)]
    assert places == [(1, f"春天{SENTENCE}".index("己") + 1), (2, len(SENTENCE[34:]) + 2)]


def test_a_short_last_line_follows_an_indented_one_and_late_quotes_find_their_place(write):
    lines = [(114, 100, 12, SENTENCE[:5]), (186, 100, 12, SENTENCE[5:16]), (174, 100, 12, "「")]
    text = section_of(write("a.pdf", pdf([*lines, (90, 117, 12, "花。")]))).text
    assert text == f"{SENTENCE[:5]}「{SENTENCE[5:16]}花。"


def test_columns_are_joined_but_not_the_lines_of_a_poem(write):
    poem = [(90, 100, 12, "床前明月光"), (90, 117, 12, "疑是地上霜")]
    columns = column(SENTENCE[:34]) + column(SENTENCE[34:], x=330)
    text = section_of(write("a.pdf", pdf(poem, columns))).text
    assert text.split("\n") == ["床前明月光", "疑是地上霜", SENTENCE]


LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'0' * 64}>/U<{'0' * 64}>>>"


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("a.pdf", pdf(None), "a scan, with no text layer; run text recognition"),
        ("a.pdf", pdf(column(SENTENCE), trailer=LOCK), "locked by a password"),
        ("a.pdf", b"%PDF", "damaged"),
        ("a.odt", odt("<m:encryption-data/>"), "locked by a password"),
        ("a.odt", b"PK", "damaged"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "save it as .docx"),
        ("a.jpg", b"\xff\xd8", "run text recognition"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_gets_advice(check, write, name, data, advice):
    result = check(write(name, data))
    assert result.exit_code == 2 and advice in result.stderr


def test_a_scanned_page_among_others_is_named(check, write):
    result = check(write("a.pdf", pdf(column(SENTENCE), None)))
    assert result.exit_code == 1 and "scanned pages (run OCR on them) in a.pdf" in result.stderr


def test_every_essay_of_a_mixed_folder_gets_a_copy(check, write):
    write("w/a.txt", "标题\r\n\r\n\t他己经走了\x0b<&>。", "gbk")
    write("w/a.pdf", pdf(column(SENTENCE)))
    write("w/b.md", "他**己经**走了。")
    write("w/c.odt", odt())
    write("w/scan.pdf", pdf(None))
    result = check("w", "--format", "docx", "-o", "marked")
    assert result.exit_code == 1 and "(run OCR on them) in w/scan.pdf" in result.stderr
    said = {
        path.name.removesuffix(".commented.docx"): comments(path)
        for path in Path("marked").iterdir()
    }
    assert {name: len(own) for name, own in said.items()} == {
        "a.txt": 1,
        "a.pdf": 1,
        "b": 1,
        "c": 5,
    }
    assert said["a.pdf"] == ["spelling: 己经 → 已经 (yǐjīng), similar shape [page 1]"]
    assert section_of("marked/a.txt.commented.docx").text == "标题\n\n\t他己经走了 <&>。"
