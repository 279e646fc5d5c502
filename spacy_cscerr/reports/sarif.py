"""SARIF 2.1.0, for code scanning services and editors."""

import os
import re
from typing import Any, TextIO
from urllib.parse import quote

from ..about import __version__
from ..documents.document import Section
from ..types import TextError
from .github import path_in_checkout
from .json_lines import as_json
from .report import Report
from .wording import describe, wording

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
LEVELS = {"error": "error", "warning": "warning", "hint": "note"}


class SarifReport(Report):
    def __init__(self, output: TextIO, lang: str = "en") -> None:
        super().__init__(output, lang)
        self._rules: dict[str, str] = {}
        self._results: list[dict[str, Any]] = []

    def add(self, section: Section) -> None:
        if not section.errors:
            return
        path = path_in_checkout(section.document.path)
        uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
        for error in section.errors:
            self._rules.setdefault(error.rule, wording(self.lang)[error.label])
            self._results.append(self._result(section, error, {"uri": uri}))

    def _result(self, section: Section, error: TextError, file: dict[str, str]) -> dict[str, Any]:
        names = "startLine", "startColumn", "endLine", "endColumn"
        places = *section.position(error.start_char), *section.position(error.end_char)
        region = dict(zip(names, places, strict=True))
        message = describe(section.text, error, self.lang)
        if place := section.place(error.start_char):
            message += f" ({place.name(self.lang)})"
        location: dict[str, Any] = {"artifactLocation": file}
        result: dict[str, Any] = {
            "ruleId": error.rule,
            "level": LEVELS[error.severity],
            "message": {"text": re.sub(r"[][\\]", r"\\\g<0>", message)},  # else they make links
            "locations": [{"physicalLocation": location}],
            "properties": {"score": error.score, "suggestions": error.suggestions},
        }
        # A Word file has no lines, and a record's columns count within its field.
        if section.record_line:
            location["region"] = {"startLine": section.record_line}
        elif section.document.reading:
            location["region"] = region
            if error.confident and error.suggestions:
                [stored] = section.as_stored([error])[1]
                edit = {"deletedRegion": region, "insertedContent": {"text": stored.suggestions[0]}}
                change = {"artifactLocation": file, "replacements": [edit]}
                result["fixes"] = [{"artifactChanges": [change]}]
        return result

    def close(self) -> None:
        rules = [
            {"id": rule, "shortDescription": {"text": f"{kind} ({rule})"}}
            for rule, kind in sorted(self._rules.items())
        ]
        run = {
            "tool": {"driver": {"name": "spacy-cscerr", "version": __version__, "rules": rules}},
            "columnKind": "unicodeCodePoints",
            "results": self._results,
        }
        self.output.write(as_json({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, 2) + "\n")
