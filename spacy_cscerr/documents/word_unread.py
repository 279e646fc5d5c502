"""The parts of a Word document that hold Chinese text, or may, and aren't checked."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ..errors import InputError
from ..text.script import HAN, is_han
from .word_package import WordPackage

MIN_CHARACTERS_A_PICTURE = 50  # with fewer, the pictures are likely the writing: a scanned essay
_TEXT_PARTS = {
    "header": "headers",
    "footer": "footers",
    "footnotes": "footnotes",
    "endnotes": "endnotes",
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
                if _has_chinese(element.text for element in words):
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
    n_needed = MIN_CHARACTERS_A_PICTURE * sum(
        next(picture.iterancestors(w + "object", "{*}Fallback"), None) is None
        for picture in pictures
    )
    if sum(1 for _ in islice(filter(is_han, text), n_needed)) < n_needed:
        yield "pictures"


def _has_chinese(texts: Iterable[str | None]) -> bool:
    return any(HAN.search(text) for text in texts if text)
