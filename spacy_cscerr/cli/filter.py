"""`spacy-cscerr filter`: rate the records of a corpus, and keep or drop them."""

import math
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..errors import InputError
from ..messages import current_language
from ..types import THOROUGH, Language
from . import options as shared
from .arguments import expand_wildcards
from .outputs import pipeline_files
from .signals import unwinding_on_sigterm

_input = partial(typer.Option, rich_help_panel="Input")
_keeping = partial(typer.Option, rich_help_panel="Keeping and output")


def filter(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(readable=False, help="JSON lines, even compressed; else standard input."),
    ] = None,
    field: Annotated[
        str, _input(metavar="KEY", help="The field to check, or a path like messages.0.content.")
    ] = "text",
    text_type: Annotated[
        Literal["text", "markdown", "html"],
        _input("--type", metavar="TYPE", help="What the field holds: text, markdown or html."),
    ] = "text",
    encoding: shared.Encoding = None,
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
    lang: Annotated[Language | None, _keeping(metavar="NAME", help=shared.LANG_HELP)] = None,
    profile: shared.Profile = None,
    threshold: shared.Threshold = None,
    only: shared.Only = None,
    ignore: shared.Ignore = None,
    replacements: shared.Replacements = None,
    rules: shared.Rules = None,
    disable: shared.Disable = None,
    enable: shared.Enable = None,
    thorough: shared.Thorough = False,
    verifier: shared.Verifier = None,
    model: shared.Model = None,
    jobs: shared.Jobs = None,
) -> None:
    """Add errors, corrected text and an error rate to JSON lines, and keep or drop them by it.

    The exit status is 0 if every record was checked, 1 if some were bad, and 2 for trouble.
    """
    from ..documents.document import STANDARD_INPUT as STANDARD
    from ..filtering.outputs import opened, require_safe
    from ..filtering.run import Filter, Settings
    from ..proofreading.checker import finder_for
    from ..proofreading.tally import count
    from ..reports.streams import say
    from ..text.decode import codec_name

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

    options = shared.as_settings(
        profile=profile,
        only=only,
        verifier=verifier or (THOROUGH if thorough else None),
        model=model,
        lang=lang or current_language(),
        threshold=threshold,
        ignore=ignore,
        replacements=replacements,
        rules=rules,
        disable=disable,
        enable=enable,
    )
    finder = finder_for(options, n_threads=1 if jobs else None)
    find = partial(finder.in_processes, jobs=jobs) if jobs and jobs > 1 else partial(map, finder)
    encoding = codec_name(encoding) if encoding else None
    settings = Settings(field, text_type, encoding, into, min_rate, max_rate)

    with unwinding_on_sigterm(), ExitStack() as stack:
        kept = stack.enter_context(opened(output, compress))
        others = [stack.enter_context(opened(path)) if path else None for path in (dropped, bad)]
        counts = Filter(settings, kept, *others).run(paths, find)
        if counts.exit_status and not counts.n_kept + counts.n_dropped:
            raise InputError(f"no record could be checked, so nothing was saved. {counts}")
    if n := counts.n_renamed:
        say(f"{count(n, 'record')} had a field {into} already; see {into}_2, or choose --into.")
    say(str(counts))
    raise typer.Exit(counts.exit_status)
