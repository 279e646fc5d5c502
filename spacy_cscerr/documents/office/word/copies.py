"""A marked copy of a Word document, and a Word document for a text that has none."""

import io
import re
from collections.abc import Iterable
from xml.sax.saxutils import escape
from zipfile import ZipFile

from ..paragraphs import LINE_BREAK
from .changes import Change, add_changes
from .comments import Remark, add_comments
from .package import WordPackage
from .runs import AUTHOR

_OPEN_XML = "http://schemas.openxmlformats.org"
_MAIN_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
_TYPES = (
    f'<Types xmlns="{_OPEN_XML}/package/2006/content-types">'
    '<Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/>'
    f'<Override PartName="/word/document.xml" ContentType="{_MAIN_TYPE}"/></Types>'
)
_RELATIONS = (
    f'<Relationships xmlns="{_OPEN_XML}/package/2006/relationships">'
    f'<Relationship Id="rId1" Type="{_OPEN_XML}/officeDocument/2006/relationships/officeDocument" '
    'Target="word/document.xml"/></Relationships>'
)
_A4 = (
    '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1800" '
    'w:bottom="1440" w:left="1800" w:header="851" w:footer="992" w:gutter="0"/></w:sectPr>'
)
_PARAGRAPH = (
    '<w:p><w:pPr><w:spacing w:after="120" w:line="300" w:lineRule="auto"/></w:pPr><w:r><w:rPr>'
    '<w:rFonts w:hint="eastAsia"/><w:sz w:val="24"/><w:lang w:eastAsia="{lang}"/></w:rPr>'
    "{content}</w:r></w:p>"
)
_ELEMENTS = {"\t": "<w:tab/>", LINE_BREAK: "<w:br/>"}
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def marked_copy(data: bytes, remarks: Iterable[Remark], changes: Iterable[Change] = ()) -> bytes:
    package = WordPackage(data)
    add_comments(package, remarks)
    if changes:
        add_changes(package, changes)
    return package.save()


def has_own_marks(data: bytes) -> bool:
    """Whether it has our comments or tracked changes, also after Word has saved it again."""
    package = WordPackage(data)
    roots = [package.document, *map(package.find, ("comments", "footnotes", "endnotes"))]
    elements = (element for root in roots if root is not None for element in root.iter())
    return any(element.get(package.w + "author") == AUTHOR for element in elements)


def plain_document(lines: Iterable[str], *, is_traditional: bool = False) -> bytes:
    """A paragraph for each line, at the same length."""
    lang = "zh-TW" if is_traditional else "zh-CN"
    body = "".join(_PARAGRAPH.format(lang=lang, content=_content(line)) for line in lines)
    output = io.BytesIO()
    with ZipFile(output, "w") as archive:
        archive.writestr("[Content_Types].xml", _TYPES)
        archive.writestr("_rels/.rels", _RELATIONS)
        archive.writestr(
            "word/document.xml",
            f'<w:document xmlns:w="{_OPEN_XML}/wordprocessingml/2006/main">'
            f"<w:body>{body}{_A4}</w:body></w:document>",
        )
    return output.getvalue()


def _content(line: str) -> str:
    pieces = filter(None, re.split(f"([\t{LINE_BREAK}])", _NOT_XML.sub(" ", line)))
    return "".join(
        _ELEMENTS.get(piece) or f'<w:t xml:space="preserve">{escape(piece)}</w:t>'
        for piece in pieces
    )
