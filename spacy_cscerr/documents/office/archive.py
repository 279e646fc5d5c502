"""A ZIP archive of XML parts, as word processors save them, unpacked within limits."""

import io
import posixpath
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from ...errors import InputError
from ..document import MAX_TEXT_BYTES, MEGABYTE

MAX_UNPACKED_BYTES = 500 * MEGABYTE  # pictures included
# Time and memory go by these, and not by bytes.
MAX_NODES = 4_000_000  # XML elements and attributes
MAX_PARAGRAPHS = 250_000
_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, etree.LxmlError, LookupError, ValueError)

Element = Any  # lxml has no types


class Archive:
    """Parses only the parts that are asked for. Names are in lower case: Word ignores case."""

    def __init__(self, data: bytes, damage_message: str) -> None:
        self._damage_message = damage_message
        self._parsed: dict[str, Element] = {}
        self._n_xml_bytes = self._n_nodes = 0
        with self.reporting_damage():
            self._archive = ZipFile(io.BytesIO(data))
            self._entries = {part_name(e.filename): e for e in self._archive.infolist()}
            n_bytes = sum(entry.file_size for entry in self._entries.values())
            _limit(n_bytes / MEGABYTE, MAX_UNPACKED_BYTES // MEGABYTE, "MB")

    def __contains__(self, part: str) -> bool:
        return part in self._entries or part in self._parsed

    def xml(self, part: str) -> Element:
        """The part's root, the same each time."""
        if part not in self._parsed:
            with self.reporting_damage():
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
                    raise ValueError("word processors allow no entities")
            _limit(root.xpath("count(//*[local-name()='p'])"), MAX_PARAGRAPHS, "paragraphs")
            self._parsed[part] = root
        return self._parsed[part]

    @contextmanager
    def reporting_damage(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(self._damage_message) from error

    def _open(self, entry: ZipInfo) -> Any:
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile("they have no other method, and those unpack without a bound")
        return self._archive.open(entry)


def part_name(path: str) -> str:
    return posixpath.normpath(unquote(path).replace("\\", "/")).lstrip("/").lower()


def _limit(amount: float, limit: int, unit: str) -> None:
    if amount > limit:
        raise InputError(f"unpacks to more than the limit of {limit:,} {unit}; split it")
