"""`spacy-cscerr filter`: rate the records of a corpus, and keep or drop them."""

import math
import signal
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..errors import InputError
from ..types import THOROUGH, Component, Language, ProfileSetting
from .arguments import expand_wildcards
from .outputs import pipeline_files

_input = partial(typer.Option, rich_help_panel="Input")
_keeping = partial(typer.Option, rich_help_panel="Keeping and output")
_checking = partial(typer.Option, rich_help_panel="Checking")
_Files = list[Path] | None


def filter(
    paths: Annotated[
        _Files,
        typer.Argument(readable=False, help="JSON lines, even compressed; else standard input."),
    ] = None,
    field: Annotated[
        str, _input(metavar="KEY", help="The field to check, or a path like messages.0.content.")
    ] = "text",
    text_type: Annotated[
        Literal["text", "markdown", "html"],
        _input("--type", metavar="TYPE", help="What the field holds: text, markdown or html."),
    ] = "text",
    encoding: Annotated[
        str | None, _input(metavar="NAME", help="Such as gbk or big5; detected by default.")
    ] = None,
    max_rate: Annotated[
        float | None,
        _keeping(metavar="N", help="Keep records with at most N errors per 1,000 characters."),
    ] = None,
    min_rate: Annotated[float, _keeping(metavar="N", help="Keep those with at least N.")] = 0,
    output: Annotated[
        Path | None,
        _keeping("--output", "-o", metavar="FILE", help="Write here, not to standard output."),
    ] = None,
    dropped: Annotated[
        Path | None, _keeping(metavar="FILE", help="Write the dropped records here.")
    ] = None,
    bad: Annotated[
        Path | None, _keeping(metavar="FILE", help="Write the lines that can't be checked here.")
    ] = None,
    into: Annotated[str, _keeping(metavar="KEY", help="The field for the results.")] = "cscerr",
    compress: Annotated[
        Literal["gzip", "bz2", "xz", "zstd"] | None,
        _keeping(metavar="NAME", help="gzip, bz2, xz or zstd; else by the output's suffix."),
    ] = None,
    overwrite: Annotated[bool, _keeping("--overwrite", help="Replace existing outputs.")] = False,
    lang: Annotated[
        Language, _keeping(metavar="NAME", help="Of the explanations: en, zh or zh-hant.")
    ] = "en",
    profile: Annotated[
        ProfileSetting | None,
        _checking(metavar="NAME", help="published, draft or learner; else auto, from each text."),
    ] = None,
    threshold: Annotated[
        float | None, _checking(min=0, max=1, metavar="SCORE", help="The lowest score to count.")
    ] = None,
    only: Annotated[
        Component | None, _checking(metavar="NAME", help="Only spelling, grammar or rules.")
    ] = None,
    ignore: Annotated[_Files, _checking(metavar="FILE", help="Terms never to flag.")] = None,
    replacements: Annotated[
        _Files, _checking(metavar="FILE", help="Wrong → right pairs always to flag.")
    ] = None,
    rules: Annotated[_Files, _checking(metavar="FILE", help="Your own rules, in TOML.")] = None,
    disable: Annotated[
        list[str] | None, _checking(metavar="IDS", help="Switch off rules or groups.")
    ] = None,
    enable: Annotated[
        list[str] | None, _checking(metavar="IDS", help="Switch on rules or groups.")
    ] = None,
    thorough: Annotated[
        bool, _checking("--thorough", help="Find more, slowly, with BERT; downloads 412 MB once.")
    ] = False,
    verifier: Annotated[
        str | None, _checking(metavar="NAME", help="Thorough, with this folder or hub model.")
    ] = None,
    model: Annotated[
        str | None, _checking(metavar="NAME", help="A trained pipeline; else the bundled weights.")
    ] = None,
    jobs: Annotated[
        int | None,
        _checking("--jobs", "-j", min=1, metavar="N", help="Processes of one core each."),
    ] = None,
) -> None:
    """Add errors, corrected text and an error rate to JSON lines, and keep or drop them by it.

    The exit status is 0 if every record was checked, 1 if some were bad, and 2 for trouble.
    """
    from ..documents.document import STANDARD_INPUT as STANDARD
    from ..filtering.outputs import opened, require_safe
    from ..filtering.run import Filter, Settings
    from ..proofreading.finder import Finder
    from ..proofreading.tally import count
    from ..reports.streams import say
    from ..rules.catalog import read_definitions
    from ..rules.rule_set import as_names
    from ..text.decode import codec_name
    from ..text.term_files import read_ignore, read_replacements
    from ..text.terms import Terms

    max_rate = math.inf if max_rate is None else max_rate
    if not 0 <= min_rate <= max_rate:
        raise InputError("no record could be kept; give 0 <= --min-rate <= --max-rate")
    if not paths and sys.stdin.isatty():
        raise InputError("name the files to read, or pipe JSON lines in")
    paths, output = list(map(Path, expand_wildcards(paths or [STANDARD]))), output or STANDARD
    for path in paths:
        if path != STANDARD and path.is_dir():
            raise InputError(f"{path} is a folder; name its files, as in {path / '*.jsonl'}")
        if path != STANDARD and not path.exists():
            raise InputError(f"{path}: no such file")
    also_read = [*(ignore or []), *(replacements or []), *(rules or [])]
    also_read += pipeline_files(model or "")
    outputs = [path for path in (output, dropped, bad) if path]
    require_safe(outputs, [*paths, *also_read], overwrite=overwrite)

    never = [term for path in ignore or [] for term in read_ignore(path)]
    finder = Finder(
        model=model,
        only=only,
        threshold=threshold,
        terms=Terms(never, read_replacements(*replacements or [])),
        n_threads=1 if jobs else None,
        profile=profile,
        disable=as_names(disable),
        enable=as_names(enable),
        definitions=read_definitions(rules),
        lang=lang,
        verifier=verifier or (THOROUGH if thorough else None),
    )
    find = partial(finder.in_processes, jobs=jobs) if jobs and jobs > 1 else partial(map, finder)
    encoding = codec_name(encoding) if encoding else None
    settings = Settings(field, text_type, encoding, into, min_rate, max_rate)

    with ExitStack() as stack:
        # So that a kill removes the drafts, as Ctrl-C does.
        earlier = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        stack.callback(signal.signal, signal.SIGTERM, earlier)
        kept = stack.enter_context(opened(output, compress))
        others = [stack.enter_context(opened(path)) if path else None for path in (dropped, bad)]
        counts = Filter(settings, kept, *others).run(paths, find)
        if counts.exit_status and not counts.n_kept + counts.n_dropped:
            raise InputError(f"no record could be checked, so nothing was saved. {counts}")
    if n := counts.n_renamed:
        say(f"{count(n, 'record')} had a field {into} already; see {into}_2, or choose --into.")
    say(str(counts))
    raise typer.Exit(counts.exit_status)
