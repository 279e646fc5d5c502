"""One JSON object a line for each error."""

import json
import re

from ..documents.document import Section
from .report import Report

_CONTROL = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")  # json leaves these


def as_json(value: object, indent: int | None = None) -> str:
    encoded = json.dumps(value, ensure_ascii=False, indent=indent)
    return _CONTROL.sub(lambda m: f"\\u{ord(m[0]):04x}", encoded)


class JsonReport(Report):
    def add(self, section: Section) -> None:
        for error in section.errors:
            line, column = section.position(error.start_char)
            where = section.place(error.start_char)
            record = {
                "path": section.document.name,
                "line": line,
                "column": column,
                **({"place": where.name(self.lang)} if where else {}),
                "text": section.text[error.start_char : error.end_char],
            } | error.to_dict()
            self.output.write(as_json(record) + "\n")
