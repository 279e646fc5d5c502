"""The parts of a Word document that hold Chinese text, or may, and aren't checked."""

from collections.abc import Iterable, Iterator

from ....errors import InputError
from ....text.script import HAN
from ..paragraphs import is_mostly_pictures
from .package import WordPackage

_READ_PARTS = {
    "header": "headers",
    "footer": "footers",
    "footnotes": "footnotes",
    "endnotes": "endnotes",
}
_TEXT_PARTS = _READ_PARTS | {
    "comments": "comments",
    "chart": "charts",
    "chartEx": "charts",
    "diagramData": "SmartArt diagrams",
}


def find_unread(package: WordPackage, text: str) -> list[str]:
    """Their kinds. `text` is what was read."""
    return list(dict.fromkeys([*_in_other_parts(package), *_in_the_body(package, text)]))


def _in_other_parts(package: WordPackage) -> Iterator[str]:
    relations = package.relations(package.main.part)
    for part, kind in {relation.part: relation.kind for relation in relations}.items():
        if kind in _TEXT_PARTS and part in package:
            try:
                words = package.xml(part).iter("{*}t", "{*}v", "{*}pt")
                if kind not in _READ_PARTS and _has_chinese(element.text for element in words):
                    yield _TEXT_PARTS[kind]
            except InputError:  # no reason to refuse the body
                yield _TEXT_PARTS[kind]


def _in_the_body(package: WordPackage, text: str) -> Iterator[str]:
    body, w = package.document, package.w
    for element in body.iter(w + "altChunk", w + "subDoc", "{*}OLEObject", w + "objectEmbed"):
        if not element.get("ProgID", element.get(w + "progId", "")).startswith("Equation"):
            yield "embedded documents"
    for element in body.iter("{*}t"):
        if not element.tag.startswith(w) and _has_chinese([element.text]):
            yield "formulas" if element.tag.endswith("math}t") else "shapes"
    if _has_chinese(element.get("string") for element in body.iter("{*}textpath")):
        yield "shapes"
    pictures = body.iter("{*}blip", "{*}imagedata", "{*}contentPart")
    n_pictures = sum(
        next(picture.iterancestors(w + "object", "{*}Fallback"), None) is None
        for picture in pictures
    )
    if is_mostly_pictures(text, n_pictures):
        yield "pictures"


def _has_chinese(texts: Iterable[str | None]) -> bool:
    return any(HAN.search(text) for text in texts if text)
