"""A .docx file as a ZIP archive of parts, in Transitional or Strict Open XML."""

import io
import posixpath
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from ..errors import InputError
from .document import MAX_TEXT_BYTES, MEGABYTE

MAX_UNPACKED_BYTES = 500 * MEGABYTE  # pictures included
# Time and memory go by these, and not by bytes.
MAX_NODES = 4_000_000  # XML elements and attributes
MAX_PARAGRAPHS = 250_000
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"
_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, etree.LxmlError, LookupError, ValueError)

Element = Any  # lxml has no types


class Relation(NamedTuple):
    kind: str  # the end of its type, such as "styles"
    part: str
    element: Element


class WordPackage:
    """Parses only the parts that are asked for. Their names are in lower case: Word ignores case.

    Attributes:
        main: The relation to the part that holds the body.
        w: What the tags and attributes of Word's own namespace start with.
    """

    def __init__(self, data: bytes) -> None:
        if data.startswith(_OLD_OFFICE_FILE):
            raise InputError("an old .doc file, or locked by a password; save it as a plain .docx")
        self._parsed: dict[str, Element] = {}
        self._n_xml_bytes = self._n_nodes = 0
        with _reporting_damage():
            self._archive = ZipFile(io.BytesIO(data))
            self._entries = {_part_name(e.filename): e for e in self._archive.infolist()}
            n_bytes = sum(entry.file_size for entry in self._entries.values())
            _limit(n_bytes / MEGABYTE, MAX_UNPACKED_BYTES // MEGABYTE, "MB")
            self.content_types = self.xml("[content_types].xml")
            self.main = {r.kind: r for r in self.relations("")}["officeDocument"]
            self.document = self.xml(self.main.part)
            self.w: str = self.document.tag.removesuffix("document")
            has_body = any(child.tag == self.w + "body" for child in self.document)
            if not (has_body and self.content_types.tag.endswith("}Types")):
                raise ValueError("some other XML")
        _limit(self.document.xpath("count(//*[local-name()='p'])"), MAX_PARAGRAPHS, "paragraphs")

    def __contains__(self, part: str) -> bool:
        return part in self._entries or part in self._parsed

    def xml(self, part: str) -> Element:
        """The part's root. Changes to it are saved."""
        if part not in self._parsed:
            with _reporting_damage():
                entry = self._entries[part]
                self._n_xml_bytes += entry.file_size
                _limit(self._n_xml_bytes / MEGABYTE, MAX_TEXT_BYTES // MEGABYTE, "MB of XML")
                with self._open(entry) as file:
                    data = file.read(entry.file_size)  # the stated size may be too low
                self._n_nodes += data.count(b"<") - data.count(b"</") + data.count(b"=")
                _limit(self._n_nodes, MAX_NODES, "XML elements and attributes")
                parser = etree.XMLParser(resolve_entities=False, remove_comments=True)
                root = etree.fromstring(data, parser)
                if root.getroottree().docinfo.doctype:
                    raise ValueError("Word allows no entities")
            self._parsed[part] = root
        return self._parsed[part]

    def relations(self, source: str) -> Iterator[Relation]:
        """Those of the part `source`, or of the package. Their parts need not exist."""
        if (listing := relations_part(source)) in self:
            for element in self.xml(listing).iterfind("{*}Relationship"):
                target = posixpath.join(posixpath.dirname(source), element.get("Target", ""))
                kind = element.get("Type", "").rpartition("/")[2]
                yield Relation(kind, _part_name(target), element)

    def find(self, kind: str) -> Element | None:
        """The root of the body's part of this kind, such as "styles"."""
        parts = (r.part for r in self.relations(self.main.part) if r.kind == kind)
        return next((self.xml(part) for part in parts if part in self), None)

    def add(self, part: str, root: Element) -> None:
        self._parsed[part] = root

    def save(self) -> bytes:
        output = io.BytesIO()
        with _reporting_damage(), ZipFile(output, "w", ZIP_DEFLATED) as copy:
            for part in self._entries | self._parsed:
                entry = self._entries.get(part)
                with copy.open(entry.filename if entry else part, "w") as target:
                    if part in self._parsed:
                        tree = self._parsed[part].getroottree()
                        tree.write(target, encoding="UTF-8", xml_declaration=True, standalone=True)
                    elif entry:
                        with self._open(entry) as file:
                            shutil.copyfileobj(file, target)
        return output.getvalue()

    def _open(self, entry: ZipInfo) -> Any:
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile("Word has no other method, and they unpack without a bound")
        return self._archive.open(entry)


def relations_part(source: str) -> str:
    folder, name = posixpath.split(source)
    return posixpath.join(folder, "_rels", name + ".rels")


def _part_name(path: str) -> str:
    return posixpath.normpath(unquote(path).replace("\\", "/")).lstrip("/").lower()


def _limit(amount: float, limit: int, unit: str) -> None:
    if amount > limit:
        raise InputError(f"unpacks to more than the limit of {limit:,} {unit}; split it")


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError("damaged, or not a Word document; save it again as .docx") from error
