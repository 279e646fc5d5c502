"""`spacy-cscerr check`: proofread files."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..documents.file_types import FileType
from ..errors import InputError
from ..messages.locales import locale_language
from ..types import THOROUGH, FailOn, Language, Task
from . import options as shared
from .arguments import expand_wildcards
from .language import choose_language
from .outputs import refuse_inputs
from .signals import unwinding_on_sigterm

Format = Literal["text", "json", "html", "docx", "csv", "sarif", "github", "sighan", "cged"]
SUBMISSION_TASKS: dict[str, Task] = {"sighan": "spelling", "cged": "grammar"}
OUTPUT_FORMATS: dict[str, Format] = {
    ".html": "html",
    ".htm": "html",
    ".json": "json",
    ".jsonl": "json",
    ".docx": "docx",
    ".csv": "csv",
    ".sarif": "sarif",
}
FOR_PROGRAMS = "sarif", *SUBMISSION_TASKS  # the same in every locale
CONFLICTS = {
    "--review": ("--fix", "--diff", "--format", "--output"),
    "--update-baseline": ("--fix", "--diff", "--review", "--format", "--output", "--changed-since"),
    "--no-baseline": ("--baseline", "--update-baseline"),
    "--isolated": ("--config",),
}
NEED_FILES = "--review", "--baseline", "--update-baseline", "--changed-since"
_input = partial(typer.Option, rich_help_panel="Input")
_output = partial(typer.Option, rich_help_panel="Output")
_project = partial(typer.Option, rich_help_panel="Repositories")


def check(
    paths: Annotated[
        list[Path],
        typer.Argument(readable=False, help="Files, folders, or - for standard input."),
    ],
    file_type: Annotated[
        FileType | None,
        _input("--type", metavar="TYPE", help="Such as markdown; else by suffix."),
    ] = None,
    field: Annotated[str | None, _input(metavar="KEY", help="Of JSON lines; else text.")] = None,
    encoding: shared.Encoding = None,
    exclude: Annotated[
        list[str] | None, _input(metavar="GLOB", help="Skip such files and folders.")
    ] = None,
    ignore: shared.Ignore = None,
    replacements: shared.Replacements = None,
    profile: shared.Profile = None,
    thorough: shared.Thorough = False,
    verifier: shared.Verifier = None,
    only: shared.Only = None,
    disable: shared.Disable = None,
    enable: shared.Enable = None,
    rules: shared.Rules = None,
    threshold: shared.Threshold = None,
    model: shared.Model = None,
    jobs: shared.Jobs = None,
    format: Annotated[
        Format | None,
        _output(metavar="NAME", help="text, json, html, docx, csv, sarif, github..."),
    ] = None,
    output: Annotated[
        Path | None, _output("--output", "-o", metavar="FILE", help="Its suffix implies a format.")
    ] = None,
    lang: Annotated[Language | None, _output(metavar="NAME", help=shared.LANG_HELP)] = None,
    track_changes: Annotated[
        bool, _output("--track-changes", help="Suggest as tracked changes, in docx.")
    ] = False,
    hide_answers: Annotated[
        bool, _output("--hide-answers", help="Mark only the places, in html or docx.")
    ] = False,
    diff: Annotated[bool, _output("--diff", help="Show what --fix would change.")] = False,
    fix: Annotated[bool, _output("--fix", help="Apply the confident corrections.")] = False,
    review: Annotated[bool, _output("--review", help="Decide on each finding in turn.")] = False,
    fail_on: Annotated[
        FailOn | None, _project(metavar="LEVEL", help="error, warning (default), hint or never.")
    ] = None,
    changed_since: Annotated[
        str | None, _project(metavar="REV", help="Only the lines changed since then.")
    ] = None,
    baseline: Annotated[
        Path | None, _project(metavar="FILE", help="Known findings, not to be reported.")
    ] = None,
    update_baseline: Annotated[
        bool, _project("--update-baseline", help="Take all findings into the baseline.")
    ] = False,
    config: Annotated[
        Path | None, _project(metavar="FILE", help="Else the nearest cscerr.toml.")
    ] = None,
    no_cache: Annotated[
        bool,
        _project(
            "--no-cache", envvar="CSCERR_NO_CACHE", show_envvar=False, help="Check everything anew."
        ),
    ] = False,
    no_baseline: Annotated[bool, _project("--no-baseline", hidden=True)] = False,
    no_thorough: Annotated[bool, _project("--no-thorough", hidden=True)] = False,
    isolated: Annotated[bool, _project("--isolated", hidden=True)] = False,
) -> None:
    """Find errors in text, Markdown, web pages, Word, PDF and more.

    The exit status is 0 for nothing but hints, 1 for errors or warnings, and 2 for trouble.
    """
    from ..cache.documents import opened_cache
    from ..documents.document import STANDARD_INPUT
    from ..documents.finding import find_documents
    from ..documents.text import prose_finder
    from ..project.projects import Projects
    from ..proofreading.checker import Checker
    from ..proofreading.formats import make_report
    from ..proofreading.run import proofread
    from ..proofreading.sieve import BaselineUpdate, Sieve
    from ..reports.destination import is_report, opened, require_replaceable
    from ..reports.streams import say
    from ..text.decode import codec_name

    choose_language(lang, paths[0], config, isolated)
    output = None if output == STANDARD_INPUT else output
    given = {
        "--diff": diff,
        "--fix": fix,
        "--review": review,
        "--format": format,
        "--output": output,
        "--update-baseline": update_baseline,
        "--changed-since": changed_since is not None,
        "--baseline": baseline,
        "--no-baseline": no_baseline,
        "--isolated": isolated,
        "--config": config,
    }
    _refuse_conflicts({name for name, value in given.items() if value}, STANDARD_INPUT in paths)
    implied = OUTPUT_FORMATS.get(output.suffix.lower(), "text") if output else "text"
    style = "diff" if diff else format or implied
    if task := SUBMISSION_TASKS.get(style):
        if only not in (None, task):
            raise InputError(f"--format {style} is for {task}; leave out --only")
        only, file_type = task, "task"
    if (fix or diff or review) and (file_type == "task" or style == "docx"):
        raise InputError("--fix and --diff can't rewrite a Word file or a shared task's input")
    if track_changes and (style != "docx" or hide_answers):
        raise InputError("--track-changes needs --format docx, and no --hide-answers")
    if hide_answers and style not in ("html", "docx"):
        raise InputError("--hide-answers needs --format html or docx")
    if baseline and not (update_baseline or review or baseline.exists()):
        raise InputError(f"there is no baseline {baseline}; make it with --update-baseline")

    paths = [Path(name) for name in expand_wildcards(paths)]
    options = shared.as_settings(
        profile=profile,
        only=only,
        verifier="" if no_thorough else verifier or (THOROUGH if thorough else None),
        model=model,
        lang=lang,
        fail_on=fail_on,
        baseline=baseline,
        threshold=threshold,
        ignore=ignore,
        replacements=replacements,
        rules=rules,
        disable=disable,
        enable=enable,
    )
    projects = Projects(
        options,
        config,
        is_isolated=isolated or (bool(task) and not config),
        default_lang="en" if style in FOR_PROGRAMS else locale_language(),
    )
    sieve = (
        BaselineUpdate(projects)
        if update_baseline
        else Sieve(projects, changed_since, uses_baseline=not no_baseline)
    )
    with unwinding_on_sigterm(), opened_cache(not no_cache and paths != [STANDARD_INPUT]) as cache:
        found = find_documents(
            paths,
            file_type=file_type,
            encoding=codec_name(encoding) if encoding else None,
            field=field,
            exclude=exclude or (),
            spared=[*options.files, *filter(None, [output, baseline])],
            is_report=is_report,
            is_left_out=projects.leaves_out,
            prose_finder=cache.prose_finder if cache else prose_finder,
        )
        if output and not output.is_dir():
            inputs = [*paths, *options.files, *(document.path for document in found.documents)]
            refuse_inputs(output, inputs)
            require_replaceable(output, by_results=bool(task))
        found = sieve.choose(found)
        checker = Checker(
            found.documents, projects, cache, file_type=file_type, jobs=jobs, settles=fix or diff
        )
        first = found.documents[0].path if found.documents else paths[0]
        lang = projects.settings_for(first).lang or "en"
        with opened(None if style == "docx" else output) as stream:
            if review:
                from ..proofreading.review import Review

                tally = proofread(found, checker, sieve, findings := Review(stream, lang, sieve))
                findings.conduct(tally)
            else:
                asked = {"track_changes": track_changes, "hide_answers": hide_answers}
                extras = {name: True for name, is_on in asked.items() if is_on}
                report = make_report(style, stream, lang, output, found.documents, **extras)
                tally = proofread(found, checker, sieve, report, fix=fix, diff=diff)
            if tally.unread_line:
                say(tally.unread_line)
            if tally.n_problems and not tally.n_files and not tally.n_errors:
                raise typer.Exit(2)  # an earlier report is worth more than an empty one
    say(str(tally))
    # In a result file, errors are the point.
    raise typer.Exit(0 if task and not tally.n_problems else tally.exit_status)


def _refuse_conflicts(given: set[str], reads_pipe: bool) -> None:
    if "--diff" in given and given & {"--fix", "--format"}:
        raise InputError("--diff goes with neither --fix nor --format; choose one")
    for option, others in CONFLICTS.items():
        if option in given and (both := sorted(given.intersection(others))):
            raise InputError(f"{option} doesn't go with {both[0]}; choose one")
    if reads_pipe and "--fix" in given:
        raise InputError("--fix needs files; for standard input, use --diff")
    if reads_pipe and (others_given := sorted(given.intersection(NEED_FILES))):
        raise InputError(f"{others_given[0]} needs files, not standard input")
