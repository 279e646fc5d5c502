"""`spacy-cscerr check`: proofread files."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TextIO

import typer

from ..documents.file_types import FileType
from ..errors import InputError
from ..types import THOROUGH, Component, Language, ProfileSetting, Task
from .arguments import expand_wildcards
from .outputs import refuse_inputs

if TYPE_CHECKING:
    from ..documents.document import Document
    from ..reports.report import Report

Format = Literal["text", "json", "html", "docx", "sighan", "cged"]
SUBMISSION_TASKS: dict[str, Task] = {"sighan": "spelling", "cged": "grammar"}
OUTPUT_FORMATS: dict[str, Format] = {
    ".html": "html",
    ".htm": "html",
    ".json": "json",
    ".jsonl": "json",
    ".docx": "docx",
}
_input = partial(typer.Option, rich_help_panel="Input")
_checking = partial(typer.Option, rich_help_panel="Checking")
_output = partial(typer.Option, rich_help_panel="Output")


def check(
    paths: Annotated[
        list[Path],
        typer.Argument(readable=False, help="Files, folders, or - for standard input."),
    ],
    file_type: Annotated[
        FileType | None,
        _input("--type", metavar="TYPE", help="Such as text, markdown or jsonl; else by suffix."),
    ] = None,
    field: Annotated[
        str | None, _input(metavar="KEY", help="The field of JSON lines to check; else `text`.")
    ] = None,
    encoding: Annotated[
        str | None, _input(metavar="NAME", help="Such as gbk or big5; detected by default.")
    ] = None,
    exclude: Annotated[
        list[str] | None, _input(metavar="GLOB", help="Skip such files and folders; repeatable.")
    ] = None,
    ignore: Annotated[
        list[Path] | None, _checking(metavar="FILE", help="Terms never to flag; repeatable.")
    ] = None,
    replacements: Annotated[
        list[Path] | None,
        _checking(metavar="FILE", help="Wrong → right pairs always to flag; repeatable."),
    ] = None,
    profile: Annotated[
        ProfileSetting | None,
        _checking(metavar="NAME", help="published, draft or learner; else auto, from each text."),
    ] = None,
    thorough: Annotated[
        bool, _checking("--thorough", help="Find more, slowly, with BERT; downloads 412 MB once.")
    ] = False,
    verifier: Annotated[
        str | None, _checking(metavar="NAME", help="Thorough, with this folder or hub model.")
    ] = None,
    only: Annotated[
        Component | None, _checking(metavar="NAME", help="Only spelling, grammar or rules.")
    ] = None,
    disable: Annotated[
        list[str] | None,
        _checking(metavar="IDS", help="Switch off rules or groups, such as de-particle."),
    ] = None,
    enable: Annotated[
        list[str] | None, _checking(metavar="IDS", help="Switch on rules or groups, such as style.")
    ] = None,
    rules: Annotated[
        list[Path] | None, _checking(metavar="FILE", help="Your own rules, in TOML; repeatable.")
    ] = None,
    threshold: Annotated[
        float | None, _checking(min=0, max=1, metavar="SCORE", help="The lowest score to report.")
    ] = None,
    model: Annotated[
        str | None, _checking(metavar="NAME", help="A trained pipeline; else the bundled weights.")
    ] = None,
    jobs: Annotated[
        int | None,
        _checking(
            "--jobs",
            "-j",
            min=1,
            metavar="N",
            help="Processes of one core each; else one, on all cores.",
        ),
    ] = None,
    format: Annotated[
        Format | None, _output(help="By default text, or what the name of --output implies.")
    ] = None,
    output: Annotated[
        Path | None, _output("--output", "-o", help="Write here, not to standard output.")
    ] = None,
    lang: Annotated[Language, _output(help="The report's language.")] = "en",
    diff: Annotated[bool, _output("--diff", help="Show what --fix would change.")] = False,
    fix: Annotated[bool, _output("--fix", help="Apply the confident corrections.")] = False,
) -> None:
    """Find errors in text, Markdown, subtitles, Word files and JSON lines.

    The exit status is 0 if there are none, 1 if there are some, and 2 for trouble.
    """
    from ..documents.document import STANDARD_INPUT
    from ..documents.finding import find_documents
    from ..proofreading.finder import Finder
    from ..proofreading.run import proofread
    from ..reports.destination import is_report, opened, require_replaceable
    from ..reports.streams import say
    from ..rules.catalog import read_definitions
    from ..rules.rule_set import as_names
    from ..text.decode import codec_name
    from ..text.term_files import read_ignore, read_replacements
    from ..text.terms import Terms

    if diff and (fix or format):
        raise InputError("--diff goes with neither --fix nor --format; choose one")
    if fix and STANDARD_INPUT in paths:
        raise InputError("--fix needs files; for standard input, use --diff")
    output = None if output == STANDARD_INPUT else output
    implied = OUTPUT_FORMATS.get(output.suffix.lower(), "text") if output else "text"
    style = "diff" if diff else format or implied
    if task := SUBMISSION_TASKS.get(style):
        if only not in (None, task):
            raise InputError(f"--format {style} is for {task}; leave out --only")
        only, file_type = task, "task"
    if (fix or diff) and (file_type == "task" or style == "docx"):
        raise InputError("--fix and --diff can't rewrite a Word file or a shared task's input")

    term_files = [*(ignore or []), *(replacements or []), *(rules or [])]
    paths = [Path(name) for name in expand_wildcards(paths)]
    terms = Terms(
        [term for path in ignore or [] for term in read_ignore(path)],
        read_replacements(*replacements or []),
    )
    finder = Finder(
        model,
        only,
        threshold,
        terms,
        n_threads=1 if jobs else None,
        settles=fix or diff,
        profile=profile,
        disable=as_names(disable),
        enable=as_names(enable),
        definitions=read_definitions(rules),
        lang=lang,
        verifier=verifier or (THOROUGH if thorough else None),
    )
    found = find_documents(
        paths,
        file_type=file_type,
        encoding=codec_name(encoding) if encoding else None,
        field=field,
        exclude=exclude or (),
        spared=[*term_files, *([output] if output else [])],
        is_report=is_report,
    )
    if output and not output.is_dir():
        refuse_inputs(output, [*paths, *term_files, *(d.path for d in found.documents)])
        require_replaceable(output, by_results=bool(task))

    with _unwinding_on_sigterm(), opened(None if style == "docx" else output) as stream:
        report = _report(style, stream, lang, output, found.documents)
        find = (
            partial(finder.in_processes, jobs=jobs) if jobs and jobs > 1 else partial(map, finder)
        )
        tally = proofread(found, find, report, fix=fix, diff=diff)
        if tally.unread_line:
            say(tally.unread_line)
        if tally.n_problems and not tally.n_files and not tally.n_errors:
            raise typer.Exit(2)  # an earlier report is worth more than an empty one
    say(str(tally))
    # In a result file, errors are the point.
    raise typer.Exit(0 if task and not tally.n_problems else tally.exit_status)


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    """So that a kill removes drafts and ends the workers, as Ctrl-C does."""
    earlier = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)


def _report(
    style: str, stream: TextIO, lang: str, output: Path | None, documents: Sequence[Document]
) -> Report:
    from ..reports import diff, html, json_lines, submissions, terminal

    if style == "docx":
        from ..reports.word import WordReport

        return WordReport(stream, lang, output, documents)
    return {
        "text": terminal.TerminalReport,
        "json": json_lines.JsonReport,
        "html": html.HtmlReport,
        "diff": diff.DiffReport,
        "sighan": submissions.SighanReport,
        "cged": submissions.CgedReport,
    }[style](stream, lang)
