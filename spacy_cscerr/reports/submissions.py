"""Result files for the shared tasks, which count characters from 1 and include a span's end."""

from ..documents.document import Section
from ..types import MISSING, SELECTION
from .report import Report

MAX_CGED_ANSWERS = 3


class SighanReport(Report):
    def add(self, section: Section) -> None:
        fields = []
        for error in section.errors:
            written = section.text[error.start_char : error.end_char]
            right = error.suggestions[0] if error.suggestions else ""
            # The task has only substitutions, a character at a time.
            if len(right) == len(written):
                for position, (old, new) in enumerate(zip(written, right, strict=True)):
                    fields += [str(error.start_char + position + 1), new] if old != new else []
            else:
                fields += [str(error.start_char + 1), right[:1] or written[:1]]
        self.output.write(", ".join([section.id, *(fields or ["0"])]) + "\n")


class CgedReport(Report):
    def add(self, section: Section) -> None:
        if not section.errors:
            self.output.write(f"{section.id}, correct\n")
        for error in section.errors:
            first, last = error.start_char + 1, max(error.end_char, error.start_char + 1)
            answers = error.suggestions if error.label in (MISSING, SELECTION) else []
            answers = [text for text in answers if text and "," not in text][:MAX_CGED_ANSWERS]
            fields = [section.id, str(first), str(last), error.label, *answers]
            self.output.write(", ".join(fields) + "\n")
