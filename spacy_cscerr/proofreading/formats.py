"""The command's reports, by name."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TextIO

from ..documents.document import Document
from ..reports.report import Report


def make_report(
    style: str,
    stream: TextIO,
    lang: str,
    output: Path | None,
    documents: Sequence[Document],
    **options: Any,
) -> Report:
    """`options` are the keywords of the HTML and the Word report."""
    from ..reports import csv, diff, github, html, json_lines, sarif, submissions, terminal

    if style == "docx":
        from ..reports.word import WordReport

        return WordReport(stream, lang, output, documents, **options)
    return {
        "text": terminal.TerminalReport,
        "json": json_lines.JsonReport,
        "html": html.HtmlReport,
        "csv": csv.CsvReport,
        "sarif": sarif.SarifReport,
        "github": github.GithubReport,
        "diff": diff.DiffReport,
        "sighan": submissions.SighanReport,
        "cged": submissions.CgedReport,
    }[style](stream, lang, **options)
