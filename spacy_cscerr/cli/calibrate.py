"""`spacy-cscerr calibrate`: make a pipeline's scores probabilities."""

from pathlib import Path
from typing import Annotated

import typer

N_LINES = 60_000


def calibrate(
    model: Annotated[str, typer.Argument(help="A trained pipeline.")],
    folder: Annotated[Path, typer.Argument(help="Holds spelling/*.jsonl and grammar/*.jsonl.")],
    output: Annotated[Path, typer.Argument(help="The pipeline folder to write.")],
    text: Annotated[
        Path | None, typer.Option(help="Correct text, to tell rare words from damaged ones.")
    ] = None,
    tables: Annotated[
        Path | None, typer.Option(help="Error tables to take counts from; else the bundled ones.")
    ] = None,
) -> None:
    """Fit a pipeline's scores to sets that it wasn't trained on, such as corpus/dev."""
    from ..corpus.plain_text import sample_passages
    from ..corpus.stream import read_sets
    from ..noise import ErrorTables
    from ..pipeline.calibration import calibrate_component
    from ..pipeline.loading import error_pipes, load_pipeline

    lines = sample_passages(text, N_LINES) if text else []
    counts = ErrorTables.from_disk(tables) if tables else ErrorTables.bundled()
    nlp = load_pipeline(model)
    for task in error_pipes(nlp):
        sets = list(read_sets(folder / task).values())
        calibrate_component(nlp, task, sets, lines, counts)
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)
    typer.echo(f"Wrote {output}, calibrated on {folder}")
