"""An OpenDocument text as LibreOffice shows it, with the tracked changes accepted."""

import re
from collections import Counter
from collections.abc import Iterator

from ...errors import InputError
from ...text.script import HAN
from ..document import Document, Section
from ..places import Place, PlaceKind
from .archive import MAX_UNPACKED_BYTES, Archive, Element
from .paragraphs import LINE_BREAK, OBJECT, Paragraph, is_mostly_pictures, section_of

_OFFICE, _TEXT, _STYLE, _DRAW, _TABLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "text", "style", "drawing", "table")
)
_PARAGRAPHS = (_TEXT + "p", _TEXT + "h")
_CHARACTERS = {_TEXT + "s": " ", _TEXT + "tab": "\t", _TEXT + "line-break": LINE_BREAK}
# Tracked removals, pinyin above characters, and what only describes or repeats the text.
_SKIPPED = {
    *(_TEXT + name for name in ("tracked-changes", "ruby-text", "hidden-text", "script", "number")),
    *(_TEXT + name for name in ("table-of-content", "alphabetical-index", "note-citation")),
    _OFFICE + "annotation",
}
_EFFECTS = {_TEXT + "display": ("true", "condition"), _STYLE + "text-line-through-style": ("none",)}
_PAGE_PART = re.compile(r"\}(header|footer)(?:-left|-first)?$")
_MANIFEST = "meta-inf/manifest.xml"

Effects = dict[str, bool]


class OdtDocument(Document):
    def sections(self) -> Iterator[Section]:
        advice = "damaged, or not an OpenDocument text; save it again as .odt or .docx"
        archive = Archive(self._read(MAX_UNPACKED_BYTES), advice)
        if (
            _MANIFEST in archive
            and archive.xml(_MANIFEST).find(".//{*}encryption-data") is not None
        ):
            raise InputError("locked by a password; save a copy without one")
        roots = [archive.xml("styles.xml")] if "styles.xml" in archive else []
        content = archive.xml("content.xml")
        if (body := content.find(f"{_OFFICE}body/{_OFFICE}text")) is None:
            raise InputError(advice)
        paragraphs = list(_Reader([*roots, content]).with_notes(body))
        for root in roots:
            paragraphs += _Reader(roots).headers_and_footers(root)
        section = section_of(self, paragraphs)
        if any(HAN.search("".join(_words(c))) for c in body.iter(_OFFICE + "annotation")):
            section.unread.append("comments")
        pictures = (f for f in body.iter(_DRAW + "frame") if len(f) and f[0].tag == _DRAW + "image")
        if is_mostly_pictures(section.text, sum(1 for _ in pictures)):
            section.unread.append("pictures")
        yield section


def _words(element: Element) -> Iterator[str]:
    return (text for paragraph in element.iter(*_PARAGRAPHS) for text in paragraph.itertext())


class _Reader:
    def __init__(self, roots: list[Element]) -> None:
        styles = (style for root in roots for style in root.iter(_STYLE + "style"))
        self._styles = {style.get(_STYLE + "name"): style for style in styles}
        self._effects: dict[str | None, Effects] = {None: {}}
        self._notes: list[Element] = []

    def with_notes(self, body: Element) -> Iterator[Paragraph]:
        yield from self._story(body, None)
        numbers = Counter[str]()
        for note in self._notes:
            is_endnote = note.get(_TEXT + "note-class") == "endnote"
            kind: PlaceKind = "endnote" if is_endnote else "footnote"
            numbers[kind] += 1
            yield from self._story(note, Place(kind, numbers[kind]))

    def headers_and_footers(self, root: Element) -> Iterator[Paragraph]:
        found: list[Paragraph] = []
        for part in root.iterfind(f".//{_STYLE}master-page/*"):
            name = _PAGE_PART.search(str(part.tag))
            if name and part.get(_STYLE + "display") != "false":
                found += self._story(part, Place("header" if name[1] == "header" else "footer"))
        return (paragraph for paragraph in dict.fromkeys(found) if paragraph.text.strip())

    def _story(self, parent: Element, place: Place | None) -> Iterator[Paragraph]:
        for element in parent:
            if element.tag in _PARAGRAPHS:
                frames: list[Element] = []
                text = "".join(self._shown(element, {}, frames))
                yield Paragraph(text, parent.tag == _TABLE + "table-cell", place)
                for frame in frames:
                    yield from self._story(frame, place)
            elif element.tag not in _SKIPPED and element.get(_TEXT + "display") != "none":
                yield from self._story(element, place)

    def _shown(self, parent: Element, around: Effects, frames: list[Element]) -> Iterator[str]:
        effects = around | self._effects_of(parent.get(_TEXT + "style-name"))
        is_shown = not any(effects.values())
        yield _collapsed(parent.text) * is_shown
        for element in parent:
            if element.tag in _CHARACTERS:
                yield _CHARACTERS[element.tag] * is_shown
            elif element.tag == _TEXT + "note":
                self._notes += [element] * is_shown
            elif str(element.tag).startswith(_DRAW):
                frames.append(element)
                yield OBJECT * (is_shown and element.find(_DRAW + "object") is not None)
            elif element.tag not in _SKIPPED:
                yield from self._shown(element, effects, frames)
            yield _collapsed(element.tail) * is_shown

    def _effects_of(self, name: str | None) -> Effects:
        """Whether a style hides its text, or strikes it through."""
        if name not in self._effects:
            chain: dict[str | None, Element] = {}
            link = name
            while link in self._styles and link not in chain:
                chain[link] = self._styles[link]
                link = chain[link].get(_STYLE + "parent-style-name")
            self._effects[name] = {
                key: value not in _EFFECTS[key]
                for style in reversed(chain.values())
                for properties in style.iterchildren(_STYLE + "text-properties")
                for key, value in properties.items()
                if key in _EFFECTS
            }
        return self._effects[name]


def _collapsed(text: str | None) -> str:
    return re.sub(r"[ \t\r\n]+", " ", text or "")
