"""A .docx file as a ZIP archive of parts, in Transitional or Strict Open XML."""

import io
import posixpath
import shutil
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from ....errors import InputError
from ..archive import Archive, Element, part_name

_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"


class Relation(NamedTuple):
    kind: str  # the end of its type, such as "styles"
    part: str
    element: Element


class WordPackage(Archive):
    """Changes to the parts that were parsed are saved.

    Attributes:
        main: The relation to the part that holds the body.
        w: What the tags and attributes of Word's own namespace start with.
    """

    def __init__(self, data: bytes) -> None:
        if data.startswith(_OLD_OFFICE_FILE):
            raise InputError("an old .doc file, or locked by a password; save it as a plain .docx")
        super().__init__(data, "damaged, or not a Word document; save it again as .docx")
        with self.reporting_damage():
            self.content_types = self.xml("[content_types].xml")
            self.main = {r.kind: r for r in self.relations("")}["officeDocument"]
            self.document = self.xml(self.main.part)
            self.w: str = self.document.tag.removesuffix("document")
            has_body = any(child.tag == self.w + "body" for child in self.document)
            if not (has_body and self.content_types.tag.endswith("}Types")):
                raise ValueError("some other XML")

    def relations(self, source: str) -> Iterator[Relation]:
        """Those of the part `source`, or of the package. Their parts need not exist."""
        if (listing := relations_part(source)) in self:
            for element in self.xml(listing).iterfind("{*}Relationship"):
                target = posixpath.join(posixpath.dirname(source), element.get("Target", ""))
                kind = element.get("Type", "").rpartition("/")[2]
                yield Relation(kind, part_name(target), element)

    def find(self, kind: str) -> Element | None:
        """The root of the body's part of this kind, such as "styles"."""
        parts = (r.part for r in self.relations(self.main.part) if r.kind == kind)
        return next((self.xml(part) for part in parts if part in self), None)

    def parsed_roots(self) -> Iterable[Element]:
        return self._parsed.values()

    def add(self, part: str, root: Element) -> None:
        self._parsed[part] = root

    def save(self) -> bytes:
        output = io.BytesIO()
        with self.reporting_damage(), ZipFile(output, "w", ZIP_DEFLATED) as copy:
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


def relations_part(source: str) -> str:
    folder, name = posixpath.split(source)
    return posixpath.join(folder, "_rels", name + ".rels")
