"""The class summary for a spreadsheet: a row for each document."""

import csv
from collections import Counter, defaultdict
from pathlib import PurePath
from typing import TextIO

from ..documents.document import Section
from ..documents.file_types import SUFFIXES
from ..types import LANGUAGES
from .readable import readable
from .report import Report
from .summary import KINDS, ClassSummary
from .wording import wording

N_COMMONEST = 3
_COLUMNS = ("file", "characters", "errors", "rate", "hints", *KINDS, "commonest", "remark")
_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads the system's own encoding
# Spelt out, since converting to Traditional script would load a dictionary at import.
_TRADITIONAL = (
    "檔案,字數,錯誤數,每千字錯誤,其中提示,錯別字,缺詞,多詞,用詞不當,語序不當,"
    "標點,字符,數字,病句,體例,自定規則,常見錯誤,備註"
)
HEADERS = tuple(
    _TRADITIONAL if lang == "zh-hant" else ",".join(wording(lang)[key] for key in _COLUMNS)
    for lang in LANGUAGES
)


class CsvReport(Report):
    def __init__(self, output: TextIO, lang: str = "en") -> None:
        super().__init__(output, lang)
        self._summary = ClassSummary(lang)

    def add(self, section: Section) -> None:
        self._summary.add(readable(section))

    def add_unread(self, name: str) -> None:
        self._summary.add_unread(name)

    def close(self) -> None:
        words, commonest = wording(self.lang), self._commonest()
        self.output.write(f"{_BYTE_ORDER_MARK}{HEADERS[LANGUAGES.index(self.lang)]}\r\n")
        writer = csv.writer(self.output, quoting=csv.QUOTE_STRINGS)
        for name, row in self._summary.rows().items():
            remark = words["unread" if row.is_unread else "partly read"]
            figures = [
                row.n_characters,
                row.counts.total(),
                None if row.rate is None else round(row.rate, 1),
                row.n_hints,
                *(row.counts[kind] for kind in KINDS),
            ]
            writer.writerow(
                [
                    _as_text(row.name),
                    # A zero would pass for a faultless essay, and lower the class's mean.
                    *(None if row.is_unread else figure for figure in figures),
                    commonest.get(name),
                    remark if row.is_partly_read else None,
                ]
            )

    def _commonest(self) -> dict[str, str]:
        """Each starts with a word of ours, so none can be taken for a formula."""
        words, own = wording(self.lang), defaultdict[str, Counter[str]](Counter)
        for mistake in self._summary.mistakes():
            # Where the list separator is a semicolon, Excel would start a cell at one.
            text = words[mistake.label] + words["colon"] + mistake.advice.replace(";", "；")
            for name, n in mistake.counts.items():
                own[name][text] += n
        return {
            name: " | ".join(f"{text} ×{n}" for text, n in counts.most_common(N_COMMONEST))
            for name, counts in own.items()
        }


def _as_text(name: str) -> str:
    """With an apostrophe in front, if it might be read as a formula, number, date or truth."""
    may_be_value = any(map(str.isdigit, name)) or name.strip().casefold() in ("true", "false")
    has_suffix = PurePath(name).suffix.lower() in SUFFIXES
    return name if name[:1].isalnum() and (has_suffix or not may_be_value) else f"'{name}"
