import io
from collections import defaultdict
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import docx
import pytest
from docx.oxml.ns import nsdecls, nsmap
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_cscerr.documents.office import archive as zipped
from spacy_cscerr.documents.office.word.copies import marked_copy
from spacy_cscerr.documents.office.word.package import WordPackage
from spacy_cscerr.documents.office.word.reader import WordDocument
from spacy_cscerr.documents.office.word.stories import read_lines
from spacy_cscerr.errors import InputError

PARAGRAPH = """<w:p>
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


NAMESPACES = nsdecls("w", "m", "a") + (
    ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
OPC = "http://schemas.openxmlformats.org/package/2006"
MAIN_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
STYLES = """
<w:style w:styleId="secret"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="answer"><w:basedOn w:val="secret"/></w:style>
<w:style w:styleId="shown"><w:basedOn w:val="answer"/><w:rPr><w:vanish w:val="0"/></w:rPr></w:style>
<w:style w:styleId="circle"><w:basedOn w:val="circle"/><w:rPr><w:strike/></w:rPr></w:style>"""
DELETED_MARK = "<w:rPr><w:del/></w:rPr>"
PICTURE = "<w:r><w:drawing><a:blip/></w:drawing></w:r>"


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*contents, properties=""):
    runs = "".join(part if part.startswith("<") else run(part) for part in contents)
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def row(*cells, properties=""):
    return f"<w:tr><w:trPr>{properties}</w:trPr><w:tc>{'</w:tc><w:tc>'.join(cells)}</w:tc></w:tr>"


def field_mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field(instruction, result="", inner=""):
    start = f"{field_mark('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>{inner}"
    return start + (result and field_mark("separate") + run(result)) + field_mark("end")


def alternatives(choice, fallback):
    return (
        f"<w:r><mc:AlternateContent><mc:Choice>{choice}</mc:Choice>"
        f"<mc:Fallback>{fallback}</mc:Fallback></mc:AlternateContent></w:r>"
    )


def relations(targets):
    listed = "".join(
        f'<Relationship Id="rId{i}" Type="{nsmap["r"]}/{kind}" Target="{target}"/>'
        for i, (kind, target) in enumerate(targets.items())
    )
    return f'<Relationships xmlns="{OPC}/relationships">{listed}</Relationships>'


def parts(body, **others):
    """A part that is None is related but missing."""
    others = {"styles": STYLES, **others}
    return {
        "[Content_Types].xml": f'<Types xmlns="{OPC}/content-types">'
        '<Default Extension="xml" ContentType="application/xml"/>'
        f'<Override PartName="/word/document.xml" ContentType="{MAIN_TYPE}"/></Types>',
        "_rels/.rels": relations({"officeDocument": "/word/document.xml"}),
        "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
        "word/_rels/document.xml.rels": relations({kind: f"{kind}.xml" for kind in others}),
        **{
            f"word/{kind}.xml": f"<w:{kind} {NAMESPACES}>{content}</w:{kind}>"
            for kind, content in others.items()
            if content is not None
        },
    }


def packed(contents, method=ZIP_DEFLATED):
    output = io.BytesIO()
    with ZipFile(output, "w", method) as archive:
        for name, content in contents.items():
            if content is not None:
                archive.writestr(name, content)
    return output.getvalue()


def lines(data):
    return [line.text for line in read_lines(WordPackage(data))]


def styled_characters(data):
    return [
        (char, [style.tag for style in piece.first.getparent().iterfind("{*}rPr/*")])
        for line in read_lines(WordPackage(data))
        for piece in line.pieces
        for char in piece.text
    ]


def marked(data):
    """The shown text in each comment's range, by what the comment says."""
    package = WordPackage(data)
    shown = {piece.last: piece.text for line in read_lines(package) for piece in line.pieces}
    said = {c.get(package.w + "id"): "".join(c.itertext()) for c in package.find("comments")}
    covered, open_by_story = dict.fromkeys(said, ""), defaultdict(set)
    for element in package.document.iter():
        open_ids = open_by_story[next(element.iterancestors("{*}txbxContent"), None)]
        if "commentRange" in element.tag:
            assert element.getparent().tag != package.w + "r"
            open_ids ^= {element.get(package.w + "id")}
        for id in open_ids:
            covered[id] += shown.get(element, "")
    assert not any(open_by_story.values())
    return {said[id]: text for id, text in covered.items()}


BOX = f"<w:txbxContent>{paragraph('框')}</w:txbxContent>"
SECRET_STYLE = '<w:pStyle w:val="answer"/>'
SHOWN = [
    (PARAGRAPH, [TEXT]),
    *(
        (paragraph("甲", run("无", effect), "乙"), ["甲乙"])
        for effect in (
            "<w:vanish/>",
            '<w:strike w:val="true"/>',
            "<w:dstrike/>",
            '<w:rStyle w:val="answer"/>',
            '<w:rStyle w:val="circle"/>',
        )
    ),
    *(
        (paragraph(run("甲乙", effect)), ["甲乙"])
        for effect in (
            '<w:strike w:val="0"/>',
            "<w:webHidden/>",
            '<w:rStyle w:val="shown"/>',
            '<w:rStyle w:val="missing"/>',
            '<w:rStyle w:val="secret"/><w:vanish w:val="false"/>',
            "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>",
        )
    ),
    (paragraph("无", properties=SECRET_STYLE) + paragraph("甲"), ["甲"]),
    (paragraph("无", run("甲", '<w:rStyle w:val="secret"/>'), properties=SECRET_STYLE), ["甲"]),
    *(
        (paragraph("甲乙", properties=f"<w:rPr><w:{mark}/></w:rPr>") + paragraph("丙丁"), expected)
        for mark, expected in {
            "del": ["甲乙丙丁"],
            "moveFrom": ["甲乙丙丁"],
            "vanish": ["甲乙丙丁"],
            "ins": ["甲乙", "丙丁"],
            "strike": ["甲乙", "丙丁"],
        }.items()
    ),
    (
        paragraph("甲", properties=DELETED_MARK)
        + f"<w:tbl>{row(paragraph('无'), properties='<w:del/>')}"
        + row(
            paragraph("乙", properties=DELETED_MARK),
            "<w:tcPr><w:cellDel/></w:tcPr>" + paragraph("无"),
            paragraph("丙"),
        )
        + "</w:tbl>",
        ["甲", "乙", "丙"],
    ),
    (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="secret"/></w:tblPr>{row(paragraph("无"))}</w:tbl>',
        [],
    ),
    (paragraph("甲", field("IF", "乙丙", inner=field("REF", "无")), field("XE 无")), ["甲乙丙"]),
    (paragraph("甲", field_mark("begin")) + paragraph(field_mark("end"), "乙"), ["甲", "乙"]),
    (paragraph("甲", field(r"EQ \* jc2 \o\ad(\s\up 9(yǐ),乙)"), "丙"), ["甲乙丙"]),
    (paragraph("甲", field(r"eq \f(1,2)"), "丙"), ["甲\ufffc丙"]),
    (paragraph("甲", alternatives(BOX, BOX), "乙") + paragraph("丙"), ["甲乙", "框", "丙"]),
    (paragraph("甲", alternatives("<a:symbol/>", "<w:t>😀</w:t>"), "乙"), ["甲😀乙"]),
    (paragraph("甲", f"<w:del><w:r>{BOX}</w:r></w:del>"), ["甲"]),
    (f"<w:sdt><w:sdtContent>{paragraph('甲')}</w:sdtContent></w:sdt><w:p/>", ["甲", ""]),
]


@pytest.mark.parametrize(("body", "expected"), SHOWN, ids=range(len(SHOWN)))
def test_the_text_is_what_word_shows(body, expected):
    assert lines(packed(parts(body))) == expected


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from([case for case in SHOWN if case[1]]), st.data())
def test_comments_cover_their_ranges_and_change_nothing_else(case, choices):
    body, texts = case
    data, comments, expected = packed(parts(body)), [], {}
    for index, text in enumerate(filter(None, texts)):
        ranges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
        for start, end in choices.draw(st.lists(ranges, min_size=1, max_size=4)):
            comments.append((index, start, end, said := f"<b>{len(comments)}& "))
            expected[said] = text[start : max(end, start + 1)] or text[-1]
    copy = marked_copy(data, comments)
    assert marked(copy) == expected
    assert styled_characters(copy) == styled_characters(data)
    assert [comment.text for comment in docx.Document(io.BytesIO(copy)).comments] == list(expected)


def test_earlier_comments_and_other_parts_stay():
    document, output = docx.Document(), io.BytesIO()
    document.add_comment(document.add_paragraph().add_run("甲乙丙"), "the teacher's own")
    document.save(output)
    copy = marked_copy(output.getvalue(), [(0, 1, 2, "ours")])
    assert marked(copy) == {"the teacher's own": "甲乙丙", "ours": "乙"}
    with ZipFile(output) as old, ZipFile(io.BytesIO(copy)) as new:
        assert new.namelist() == old.namelist()
        assert new.read("docProps/thumbnail.jpeg") == old.read("docProps/thumbnail.jpeg")


def test_what_is_not_shown_stays_in_the_copy():
    copy = WordPackage(marked_copy(packed(parts(PARAGRAPH)), [(0, 2, 11, "note")]))
    for kept in ("footnoteReference", "delText", "br", "rt"):
        assert len(copy.document.findall(f".//{{*}}{kept}")) == 1


@pytest.mark.parametrize("runs", [[run("甲乙" * 5000)], [run("甲乙")] * 5000], ids=["one", "many"])
def test_thousands_of_comments_in_a_paragraph(runs):
    comments = [(0, 2 * i + 1, 2 * i + 2, str(i)) for i in range(5000)]
    copy = marked_copy(packed(parts(paragraph(*runs))), comments)
    assert marked(copy) == {str(i): "乙" for i in range(5000)}


def strict(contents):
    for old, new in {"w": "wordprocessingml/main", "r": "officeDocument/relationships"}.items():
        new = f"http://purl.oclc.org/ooxml/{new}"
        contents = {name: xml.replace(nsmap[old], new) for name, xml in contents.items()}
    return contents


ESSAY = paragraph("甲", run("无", "<w:vanish/>"), "乙丙")


@pytest.mark.parametrize(
    "contents",
    [
        parts(ESSAY, image=None, header=None, styles=None, comments=None),
        parts(ESSAY) | {"word/_rels/document.xml.rels": None},
        {name.title(): xml for name, xml in parts(ESSAY).items()},
        strict(parts(ESSAY)),
    ],
    ids=["missing targets", "no relations", "capitals", "strict"],
)
def test_unusual_packages_are_read_and_take_comments(contents):
    copy = marked_copy(packed(contents), [(0, 1, 2, "note")])
    assert lines(copy) == ["甲乙丙"] and marked(copy) == {"note": "乙"}


def test_a_strict_document_stays_strict():
    with ZipFile(io.BytesIO(marked_copy(packed(strict(parts(ESSAY))), [(0, 0, 1, "")]))) as copy:
        xml = b"".join(map(copy.read, copy.namelist())).decode()
    assert nsmap["w"] not in xml and nsmap["r"] not in xml


@pytest.mark.parametrize(
    ("body", "others", "unread"),
    [
        (ESSAY, {"header": paragraph("页眉"), "footer": paragraph("1")}, []),
        (ESSAY, {"footnotes": ESSAY, "endnotes": "<broken>"}, ["endnotes"]),
        (ESSAY, {"chart": "<a:v>销量</a:v>"}, ["charts"]),
        (ESSAY, {"diagramData": "<a:t>流程</a:t>"}, ["SmartArt diagrams"]),
        (ESSAY, {"footer": "<broken>", "header": None}, ["footers"]),
        ("<w:altChunk/>", {}, ["embedded documents"]),
        (paragraph('<w:r><a:OLEObject ProgID="Word.Document"/></w:r>'), {}, ["embedded documents"]),
        (paragraph('<w:r><a:OLEObject ProgID="Equation.3"/></w:r>'), {}, []),
        (paragraph("<m:oMath><m:r><m:t>速度</m:t></m:r></m:oMath>"), {}, ["formulas"]),
        (paragraph('<w:r><a:textpath string="艺术字"/></w:r>'), {}, ["shapes"]),
        (paragraph(PICTURE), {}, ["pictures"]),
        (paragraph("我的暑假") + paragraph(PICTURE), {}, ["pictures"]),
        (paragraph("暑假里我去了海边。" * 10, PICTURE), {}, []),
    ],
    ids=range(13),
)
def test_parts_that_are_not_read_are_named(tmp_path, body, others, unread):
    (tmp_path / "essay.docx").write_bytes(packed(parts(body, **others)))
    (section,) = WordDocument(tmp_path / "essay.docx").sections()
    assert section.unread == unread


@pytest.mark.parametrize(
    ("name", "limit", "body", "message"),
    [
        ("MAX_UNPACKED_BYTES", 1_000_000, " " * 1_000_000, "1 MB;"),
        ("MAX_TEXT_BYTES", 1_000_000, " " * 1_000_000, "1 MB of XML"),
        ("MAX_NODES", 1000, '<w:r a="" b=""/>' * 400, "1,000 XML elements"),
        ("MAX_PARAGRAPHS", 1000, "<w:p/>" * 1001, "1,000 paragraphs"),
    ],
    ids=range(4),
)
def test_the_limits_are_on_what_is_unpacked(monkeypatch, name, limit, body, message):
    monkeypatch.setattr(zipped, name, limit)
    assert lines(packed(parts(ESSAY))) == ["甲乙丙"]
    with pytest.raises(InputError, match=f"unpacks to more than the limit of {message}"):
        WordPackage(packed(parts(body)))


@pytest.mark.parametrize("content", [None, "", "<a>", "<a/>"])
@pytest.mark.parametrize("part", ["[Content_Types].xml", "_rels/.rels", "word/document.xml"])
def test_damage_is_an_input_error(part, content):
    with pytest.raises(InputError, match="damaged"):
        WordPackage(packed(parts(ESSAY) | {part: content}))


def test_entities_and_other_compression_are_refused_as_word_does():
    contents = parts(paragraph("&a;"))
    contents["word/document.xml"] = '<!DOCTYPE a [<!ENTITY a "b">]>' + contents["word/document.xml"]
    for data in (packed(contents), packed(parts(ESSAY), ZIP_BZIP2)):
        with pytest.raises(InputError, match="damaged"):
            WordPackage(data)
