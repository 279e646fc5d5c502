"""The corrections that `--fix` would make, as a unified diff."""

import re
from difflib import unified_diff
from itertools import islice

from ..documents.document import Document, Section
from ..documents.fixing import stored_edits
from ..text.edits import apply_edits
from .report import Report
from .terminal import paint
from .wording import one_line, printable

_LINE = re.compile(r"[^\n]*\n|[^\n]+")  # as `patch` counts them
_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


class DiffReport(Report):
    _document: Document | None = None

    def add(self, section: Section) -> None:
        stored, edits = stored_edits(section)
        if not edits:
            return
        if section.document is not self._document:
            self._document = section.document
            name = one_line(section.document.name)
            self.output.write(paint(self.output, f"--- {name}\n+++ {name}", bold=True) + "\n")
        old, new = _LINE.findall(stored), _LINE.findall(apply_edits(stored, edits))
        reading = section.document.reading
        if reading and 0 < section.first_byte == reading.n_mark_bytes and old and new:
            old[0], new[0] = "\ufeff" + old[0], "\ufeff" + new[0]
        for line in islice(unified_diff(old, new), 2, None):
            if section.record_line and line.startswith("@@"):
                line = f"@@ -{section.record_line} +{section.record_line} @@\n"
            shown = line.removesuffix("\n")
            # Only a pipe or a file gets the exact characters, which `patch` needs.
            if self.output.isatty():
                shown = paint(self.output, printable(shown.rstrip("\r")), _COLOURS.get(line[0]))
            ending = "\n" if line.endswith("\n") else "\n\\ No newline at end of file\n"
            self.output.write(shown + ending)
