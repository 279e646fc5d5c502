"""One run of the command: report, fix, and keep count."""

from contextlib import AbstractContextManager, nullcontext

from tqdm import tqdm

from ..documents.document import Document, Section
from ..documents.finding import Found
from ..documents.fixing import Splice, find_splices, fix_file
from ..errors import InputError
from ..reports.report import Report
from ..reports.streams import outliving_reader, say
from .checker import Checker
from .checking import Problem
from .directives import mistakes
from .sieve import Sieve
from .tally import Tally, count

PROGRESS_DELAY = 2  # seconds before the bar appears


def proofread(
    found: Found,
    checker: Checker,
    sieve: Sieve,
    report: Report,
    *,
    fix: bool = False,
    diff: bool = False,
) -> Tally:
    """Trouble with one document is a line on standard error, and the others go on."""
    documents, tally = found.documents, Tally(found.unread)
    splices: dict[Document, list[Splice]] = {}
    refused = None
    unread = dict.fromkeys(map(str, found.unsupported))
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

    def remark(document: Document, message: str) -> None:
        bar.clear()
        say(f"{document.name}: {message}")

    def complain(document: Document, cause: Exception, consequence: str = "") -> None:
        tally.n_problems += 1
        remark(document, consequence + str(getattr(cause, "strerror", None) or cause))

    def reporting() -> AbstractContextManager[None]:
        """Where files are written, the work goes on though nobody reads the report."""
        return outliving_reader(report.output) if fix or report.writes_files else nullcontext()

    def advance(n_bytes: float) -> None:
        bar.update(int(n_bytes))

    with bar:
        for outcome in checker(advance):
            if isinstance(outcome, Problem):
                complain(outcome.document, outcome.cause)
                unread[outcome.document.name] = None
            elif isinstance(outcome, Section):
                document = outcome.document
                for directive, mistake in mistakes(outcome, checker.finder(document)):
                    line, _ = outcome.position(directive.start_char)
                    remark(document, f"line {line}: comment: {mistake}")
                sieve.sift(outcome)
                tally.add(outcome)
                tally.n_failing += sum(sieve.fails(document, error) for error in outcome.errors)
                if outcome.errors and report.output.isatty():
                    bar.clear()
                try:
                    with reporting():
                        if note := report.add(outcome):
                            remark(document, note)
                except InputError as error:
                    if document is not refused:
                        complain(refused := document, error)
                if fix and document.reading:
                    splices.setdefault(document, []).extend(find_splices(outcome))
                elif (fix or diff) and outcome.errors and not document.reading:
                    remark(document, "not fixed: for a copy with comments, use --format docx")
            else:
                tally.n_files += 1
                sieve.finish_document(outcome)
                if own := splices.pop(outcome, None):
                    try:
                        fix_file(outcome, own)
                    except (InputError, OSError) as error:
                        complain(outcome, error, "not fixed: ")
                    else:
                        tally.n_fixed += len(own)
                        remark(outcome, f"fixed {count(len(own), 'error')}")
    for saved in sieve.finish():
        say(saved)
    tally.n_known = sieve.n_known
    with reporting():
        for name in unread:
            report.add_unread(name)
        report.close()
    return tally
