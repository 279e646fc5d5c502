import io
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn

from spacy_cscerr.documents import word
from spacy_cscerr.documents.word import contents, open_word, paragraphs
from spacy_cscerr.documents.word_comments import add_comments
from spacy_cscerr.errors import InputError

PARAGRAPH = f"""<w:p {nsdecls("w", "m")}>
<w:pPr><w:tabs><w:tab w:val="left" w:pos="9"/></w:tabs></w:pPr>
<w:r><w:rPr><w:b/></w:rPr><w:t xml:space="preserve">甲 乙</w:t><w:tab/><w:t>丙</w:t>
<w:footnoteReference w:id="1"/></w:r>
<w:del w:id="1" w:author="a"><w:r><w:delText>删</w:delText></w:r></w:del>
<w:ins w:id="2" w:author="a"><w:r><w:rPr><w:i/></w:rPr><w:t>丁戊</w:t></w:r></w:ins>
<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>
<w:hyperlink w:anchor="a"><w:r><w:t>己</w:t><w:br w:type="page"/><w:t>庚</w:t></w:r></w:hyperlink>
<w:r><w:ruby><w:rt><w:r><w:t>xīn</w:t></w:r></w:rt>
<w:rubyBase><w:r><w:t>辛</w:t></w:r></w:rubyBase></w:ruby></w:r></w:p>"""
TEXT = "甲 乙\t丙丁戊\ufffc己\u2028庚辛"


@pytest.fixture(scope="module")
def data():
    document, output = docx.Document(), io.BytesIO()
    document.element.body.insert(0, parse_xml(PARAGRAPH))
    document.add_comment(document.add_paragraph().add_run("旧"), "the teacher's own")
    document.save(output)
    return output.getvalue()


def styled_characters(data):
    return [
        (char, [style.tag for style in element.getparent().iterfind(f"{qn('w:rPr')}/*")])
        for element, text in contents(paragraphs(open_word(data))[0])
        for char in text
    ]


def marked_text(document, id):
    before = f"preceding::w:commentRangeStart[@w:id={id}]"
    after = f"following::w:commentRangeEnd[@w:id={id}]"
    return "".join(document.element.xpath(f"//w:t[{before} and {after}]/text()"))


def test_the_text_is_what_a_reader_sees(data):
    assert "".join(char for char, _ in styled_characters(data)) == TEXT


def test_comments_cover_their_ranges_and_change_nothing_else(data):
    ranges = {(0, 1): "甲", (2, 6): "乙丙丁", (4, 7): "丙丁戊", (10, 10): "庚", (12, 12): "辛"}
    copy = add_comments(data, [(0, start, end, f"<b>{start}&") for start, end in ranges])
    assert styled_characters(copy) == styled_characters(data)
    document = open_word(copy)
    own, *added = document.comments
    assert own.text == "the teacher's own"
    assert [c.text for c in added] == [f"<b>{start}&" for start, _ in ranges]
    assert [marked_text(document, c.comment_id) for c in added] == list(ranges.values())
    for kept in ("w:footnoteReference", "w:delText", "w:br[@w:type='page']"):
        assert len(document.element.xpath(f"//{kept}")) == 1


def test_the_limit_is_on_the_unpacked_size(data, monkeypatch):
    monkeypatch.setattr(word, "MAX_TEXT_BYTES", 2_000_000)
    packed = io.BytesIO(data)
    with ZipFile(packed, "a", ZIP_DEFLATED) as archive:
        archive.writestr("word/more.xml", " " * 2_000_000)
    assert open_word(data) and len(packed.getvalue()) < 100_000
    with pytest.raises(InputError, match="unpacks to more"):
        open_word(packed.getvalue())


@pytest.mark.parametrize("content", [None, b"", b"<a>", b"<a/>"])
@pytest.mark.parametrize("part", ["[Content_Types].xml", "word/document.xml"])
def test_damage_is_an_input_error(data, part, content):
    output = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(output, "w") as new:
        for name in old.namelist():
            if name != part or content is not None:
                new.writestr(name, content if name == part else old.read(name))
    with pytest.raises(InputError, match="damaged"):
        open_word(output.getvalue())


def test_a_text_box_is_read_once_and_on_its_own():
    box = "<w:txbxContent><w:p><w:r><w:t>框</w:t></w:r></w:p></w:txbxContent>"
    paragraph = f"""<w:p {nsdecls("w")}
    xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">
    <w:r><w:t>甲</w:t><mc:AlternateContent><mc:Choice>{box}</mc:Choice>
    <mc:Fallback>{box}</mc:Fallback></mc:AlternateContent><w:t>乙</w:t></w:r></w:p>"""
    document = docx.Document()
    document.element.body.insert(0, parse_xml(paragraph))
    lines = ["".join(text for _, text in contents(p)) for p in paragraphs(document)]
    assert lines == ["甲乙", "框"]
