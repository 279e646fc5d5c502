"""`spacy-cscerr error-tables`: count the tables that synthetic errors are drawn from."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from .outputs import refuse_inputs


def error_tables(
    text: Annotated[
        Path, typer.Argument(help="Correct text, a passage a line: a file, or a folder of .txt.")
    ],
    output: Annotated[Path, typer.Argument(help="The file to write, such as tables.zip.")],
    learner: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Learners' labelled errors, as JSON lines; repeatable."),
    ] = None,
    native: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Native writers' labelled errors; repeatable."),
    ] = None,
    strokes: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Lines of character<TAB>stroke digits.")
    ] = None,
    shapes: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Lines of character,look-alikes.")
    ] = None,
) -> None:
    """Build error tables from correct text and, if you have them, labelled training errors."""
    # Imported here so that the other commands start without them.
    from ..corpus.jsonl import read_passages
    from ..corpus.plain_text import find_text_files, stream_passages
    from ..noise import build_tables

    texts = find_text_files(text, nested=True).values()
    refuse_inputs(output, [*texts, *(learner or []), *(native or []), strokes, shapes])
    output.parent.mkdir(parents=True, exist_ok=True)
    tables = build_tables(
        stream_passages(text),
        learner=[passage for path in learner or [] for passage in read_passages(path)],
        native=[passage for path in native or [] for passage in read_passages(path)],
        strokes=_read_char_table(strokes, "\t") if strokes else None,
        similar_shapes=_read_char_table(shapes, ",") if shapes else None,
    )
    tables.to_disk(output)
    typer.echo(
        f"Wrote {output}: {len(tables.word_counts):,} words, look-alikes for "
        f"{len(tables.similar_shapes):,} characters, counted typos for {len(tables.confusions):,} "
        "characters and words."
    )


def _read_char_table(path: Path, separator: str) -> dict[str, str]:
    from ..text.decode import read_text

    rows = (line.strip().partition(separator) for line in read_text(path).splitlines())
    table = {char: value for char, _, value in rows if len(char) == 1 and value}
    if not table:
        raise InputError(f"{path}: expected lines of one character, {separator!r} and its entry")
    return table
