"""One run of the command: report, fix, and keep count."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

from tqdm import tqdm

from ..documents.document import Document, Section
from ..documents.fixing import Splice, find_splices, fix_file
from ..errors import InputError
from ..reports.report import Report
from ..reports.wording import one_line
from .checking import FindErrors, Problem, check_documents

PROGRESS_DELAY = 2  # seconds before the bar appears


@dataclass
class Tally:
    n_files: int = 0
    n_errors: int = 0
    n_fixed: int = 0
    n_problems: int = 0

    @property
    def exit_status(self) -> int:
        return 2 if self.n_problems else 1 if self.n_errors else 0

    def __str__(self) -> str:
        errors = _count(self.n_errors, "error") if self.n_errors else "No errors"
        fixed = f", {self.n_fixed:,} fixed" if self.n_fixed else ""
        problems = f"; {_count(self.n_problems, 'problem')}" if self.n_problems else ""
        return f"{errors} in {_count(self.n_files, 'file')}{fixed}{problems}."


def _count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def proofread(
    documents: Sequence[Document], find_errors: FindErrors, report: Report, *, fix: bool = False
) -> Tally:
    """Trouble with one document is a line on standard error, and the others go on."""
    tally = Tally()
    splices: dict[Document, list[Splice]] = {}
    refused = None
    total = sum(document.size for document in documents) or None
    bar = tqdm(
        total=total,
        miniters=0,
        mininterval=0,
        unit="B",
        unit_scale=True,
        delay=PROGRESS_DELAY,
        leave=False,
        disable=None,
    )

    def say(document: Document, message: str) -> None:
        bar.clear()
        print(one_line(f"{document.name}: {message}"), file=sys.stderr)

    def complain(document: Document, cause: Exception, consequence: str = "") -> None:
        tally.n_problems += 1
        say(document, consequence + str(getattr(cause, "strerror", None) or cause))

    def advance(n_bytes: float) -> None:
        bar.update(int(n_bytes))

    with bar:
        for outcome in check_documents(documents, find_errors, advance):
            if isinstance(outcome, Problem):
                complain(outcome.document, outcome.cause)
            elif isinstance(outcome, Section):
                document = outcome.document
                tally.n_errors += len(outcome.errors)
                if outcome.errors and report.output.isatty():
                    bar.clear()
                try:
                    report.add(outcome)
                except InputError as error:
                    if document is not refused:
                        complain(refused := document, error)
                if fix and document.reading:
                    splices.setdefault(document, []).extend(find_splices(outcome))
                elif fix and outcome.errors:
                    say(document, "not fixed: for a copy with comments, use --format docx")
            else:
                tally.n_files += 1
                if own := splices.pop(outcome, None):
                    try:
                        fix_file(outcome, own)
                    except (InputError, OSError) as error:
                        complain(outcome, error, "not fixed: ")
                    else:
                        tally.n_fixed += len(own)
                        say(outcome, f"fixed {_count(len(own), 'error')}")
    report.close()
    return tally
