"""Lines and SGML elements of the published corpus files, with their line numbers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile


def read_source(path: Path, encoding: str = "utf-8") -> str:
    """The text of a corpus file, which may lie in an archive, as in `data.zip/train.txt`."""
    if path.parent.suffix == ".zip":
        with ZipFile(path.parent) as archive:
            data = archive.read(path.name)
    else:
        data = path.read_bytes()
    # The annotation counts a damaged character as one, however many bytes are left of it.
    text = re.sub("[\udc80-\udcff\ufffd]+", "\ufffd", data.decode(encoding, "surrogateescape"))
    return text.removeprefix("\ufeff")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that aren't blank. Unlike in `str.splitlines`, only CR and LF end a line."""
    for number, line in enumerate(re.split("\r\n|\r|\n", text), 1):
        if line.strip():
            yield number, line


@dataclass(frozen=True, slots=True)
class Element:
    """An SGML element. The files aren't well-formed, so an XML parser can't read them."""

    body: str
    line: int = 1
    attributes: str = ""

    @property
    def text(self) -> str:
        return self.body.strip()

    def attribute(self, name: str) -> str:
        match = re.search(rf'\b{name}="?([^"\s]*)', self.attributes)
        return match[1] if match else ""

    def find_all(self, tag: str) -> Iterator["Element"]:
        line, position = self.line, 0
        for match in re.finditer(rf"<{tag}\b([^>]*)>(.*?)</{tag}>", self.body, re.DOTALL):
            line += self.body.count("\n", position, match.start())
            position = match.start()
            yield Element(match[2], line, match[1])

    def find(self, tag: str) -> "Element":
        """The first such child, or an empty element."""
        return next(self.find_all(tag), Element("", self.line))


def read_elements(path: Path, tag: str) -> Iterator[Element]:
    return Element(read_source(path)).find_all(tag)
