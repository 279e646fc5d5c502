"""`spacy-cscerr prepare-text`: the files that the adaptation configs train and score on."""

from pathlib import Path
from typing import Annotated

import typer


def prepare_text(
    text: Annotated[Path, typer.Argument(help="Correct text, a passage a line: folder or file.")],
    output: Annotated[Path, typer.Argument(help="Gets train/ and dev/; usually corpus/adapt.")],
    general: Annotated[
        str, typer.Option(metavar="DIR", help="Mix in and score on this output of `convert`.")
    ] = "",
    pairs: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Your wrong<TAB>right lines, only to score; repeatable."),
    ] = None,
    tables: Annotated[
        str, typer.Option(metavar="FILE", help="From `error-tables`; else the bundled ones.")
    ] = "",
    max_lines: Annotated[int, typer.Option(min=20, help="Sample a larger text.")] = 200_000,
) -> None:
    """Split your field's correct text into training lines and held-out ones with errors."""
    from ..corpus.field import prepare_field
    from ..noise import ErrorTables

    counts = prepare_field(
        text,
        output,
        max_lines=max_lines,
        general=Path(general) if general else None,
        pairs=[Path(path) for path in pairs or [] if path],
        tables=ErrorTables.from_disk(tables) if tables else None,
        log=typer.echo,
    )
    typer.echo(
        f"Wrote {output}: {counts['lines']:,} lines to train on, {counts['held_out']:,} held out, "
        f"{counts['overlapping']:,} dropped for overlapping what is scored, and "
        f"{counts['general']:,} general rows."
    )
    if general and not counts["general"]:
        typer.echo(
            f"Warning: {general} holds no training data, so the model will get worse outside your "
            "field. `spacy project run convert` writes it.",
            err=True,
        )
