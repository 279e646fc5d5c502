"""`spacy-cscerr corrupt`: write synthetic errors into correct text."""

import re
import sys
from contextlib import nullcontext
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from ..documents.saving import writing
from ..text.decode import read_text
from ..types import DEFAULT_GRAMMAR_RATE, DEFAULT_TYPO_RATE
from .outputs import refuse_inputs

_LINES_PER_BATCH = 2000


class Style(Enum):
    learner = "learner"
    native = "native"
    editing = "editing"


def corrupt(
    file: Annotated[Path, typer.Argument(help="Correct text, a passage a line.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same errors.")] = 0,
    typo_rate: Annotated[float, typer.Option(help="Typos per Han character.")] = DEFAULT_TYPO_RATE,
    grammar_rate: Annotated[
        float, typer.Option(help="Grammar errors per Han character.")
    ] = DEFAULT_GRAMMAR_RATE,
    style: Annotated[Style, typer.Option(help="Whose errors to imitate.")] = Style.learner,
    shapes_only: Annotated[
        bool, typer.Option("--shapes-only", help="Make every typo a look-alike, as OCR does.")
    ] = False,
    tables: Annotated[
        Path | None, typer.Option(help="From `error-tables`; the bundled ones by default.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(help="FILE's; detected by default.")] = None,
) -> None:
    """Write a wrong<TAB>right pair, in UTF-8, for each line of FILE that isn't blank."""
    from ..noise import ErrorGenerator, ErrorTables

    generator = ErrorGenerator(
        ErrorTables.from_disk(tables) if tables else None,
        seed=seed,
        typo_rate=typo_rate,
        grammar_rate=grammar_rate,
        style=style.value,
        shapes_only=shapes_only,
    )
    # A tab in the text would read as the separator.
    text = read_text(file, encoding).replace("\t", " ")
    lines = [line for line in re.split("[\r\n]", text) if line.strip()]
    refuse_inputs(output, [file, tables])
    with writing(output) if output else nullcontext(sys.stdout.buffer) as sink:
        for start in range(0, len(lines), _LINES_PER_BATCH):
            passages = generator.corrupt(lines[start : start + _LINES_PER_BATCH])
            sink.write("".join(f"{p.text}\t{p.correction}\n" for p in passages).encode())
