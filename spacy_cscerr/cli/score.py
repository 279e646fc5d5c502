"""`spacy-cscerr score`: score a shared task's result file."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..errors import InputError


def score(
    result: Annotated[Path, typer.Argument(help="From `check --format sighan` or `cged`.")],
    truth: Annotated[Path, typer.Argument(help="The task's answers.")],
    format: Annotated[Literal["sighan", "cged"], typer.Option(help="The format of both.")],
    encoding: Annotated[str, typer.Option(help="A CGED TRUTH's; gb18030 for 2020.")] = "utf-8",
) -> None:
    """Print the official scores of a SIGHAN or CGED result file, as JSON."""
    from ..corpus.results import read_cged_results, read_sighan_results
    from ..corpus.skipped import Skipped
    from ..metrics.cged import score_grammar
    from ..metrics.spelling import score_spelling
    from ..text.decode import codec_name

    skipped: Skipped = []
    if format == "sighan":
        found, gold = (read_sighan_results(path, skipped) for path in (result, truth))
    else:
        found = read_cged_results(result, skipped)
        gold = read_cged_results(truth, skipped, encoding=codec_name(encoding))
    if not found.keys() & gold.keys():
        raise InputError(f"{result} and {truth} share no id; are both in the {format} format?")
    for row in skipped:
        typer.echo(f"Skipped {row}", err=True)
    if missing := gold.keys() - found.keys():
        typer.echo(f"{len(missing):,} units have no result, and count as unflagged.", err=True)
    if extra := found.keys() - gold.keys():
        typer.echo(f"{len(extra):,} units have no truth, and aren't scored.", err=True)
    pairs = [(errors, found.get(id, [])) for id, errors in gold.items()]
    scores = score_spelling(pairs) if format == "sighan" else score_grammar(pairs)
    typer.echo(json.dumps({name: round(value, 4) for name, value in scores.items()}, indent=2))
