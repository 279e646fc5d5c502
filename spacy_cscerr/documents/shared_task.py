"""The test inputs of the SIGHAN and CGED shared tasks."""

import re
from collections.abc import Iterator

from ..errors import InputError
from ..text.decode import read_bytes, read_damaged
from .document import LINE_END, MAX_TEXT_BYTES, Document, Section
from .prose import whole

_UNIT = re.compile(r"(?:\(\w+=([^)]+)\)[\t ]?|([\w.-]+)\t)(.*)")


class SharedTaskDocument(Document):
    def sections(self) -> Iterator[Section | InputError]:
        lines = LINE_END.split(self._read_units())
        units = {n: _UNIT.fullmatch(line) for n, line in enumerate(lines, 1) if line.strip()}
        expected = "expected `(pid=ID) text` or `ID<TAB>text`"
        if not any(units.values()):
            raise InputError(f"{expected} on each line")
        for number, unit in units.items():
            if unit is None:
                yield InputError(f"line {number}: {expected}")
                continue
            text, n_bytes = unit[3].rstrip(), self.size // len(units)
            id = unit[1] or unit[2]
            yield Section(self, text, [whole(text)], n_bytes, record_line=number, id=id)

    def _read_units(self) -> str:
        data = self._read(MAX_TEXT_BYTES)
        if self.encoding in ("utf_8", "gb18030"):
            return read_damaged(data, self.encoding)
        try:
            return read_bytes(data, self.encoding).text
        except InputError as error:
            raise InputError(f"{error}, or give --encoding utf-8 to read past damage") from error
