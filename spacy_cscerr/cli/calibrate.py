"""`spacy-cscerr calibrate`: make a pipeline's scores probabilities, under each profile."""

from pathlib import Path
from typing import Annotated

import typer

from ..types import TASKS, Passage

LEARNER_SETS = ("sighan14", "cged17", "tocfl")


def calibrate(
    model: Annotated[str, typer.Argument(help="A trained pipeline.")],
    folder: Annotated[Path, typer.Argument(help="Holds spelling/, grammar/ and perhaps text/.")],
    output: Annotated[Path, typer.Argument(help="The pipeline folder to write.")],
    text: Annotated[
        str, typer.Option(metavar="DIR", help="Correct text whose n-grams to count.")
    ] = "",
    tables: Annotated[
        str,
        typer.Option(metavar="FILE", help="Error tables to take counts from; else the bundled."),
    ] = "",
    learner: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another set that learners wrote; repeatable."),
    ] = None,
    verifier: Annotated[
        str,
        typer.Option(metavar="NAME", help="Also for this verifier; else for the pipeline's own."),
    ] = "",
) -> None:
    """Fit a pipeline's scores to sets that it wasn't trained on, such as corpus/dev."""
    from ..corpus.jsonl import read_task_sets
    from ..corpus.mixture import read_tables
    from ..corpus.plain_text import stream_passages
    from ..models.calibration import DevSet, with_slips
    from ..pipeline.calibration import calibrate_pipeline
    from ..pipeline.loading import error_pipes, load_pipeline

    sets = []
    for task, name, passages in read_task_sets(folder):
        kind = "learner" if name in (*LEARNER_SETS, *(learner or ())) else "native"
        sets.append(
            DevSet(kind if any(p.errors for p in passages) else "correct", [task], passages)
        )
    if any(folder.glob("text/*")):
        correct = [*map(Passage, stream_passages(folder / "text"))]
        sets += DevSet("correct", TASKS, correct), with_slips(correct, read_tables(tables))
    nlp = load_pipeline(model)
    own = (pipe.verifier for pipe in error_pipes(nlp).values() if pipe.verifier)
    verifier = verifier or next(own, "")
    calibrate_pipeline(nlp, sets, read_tables(tables), Path(text) if text else None, verifier)
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)
    typer.echo(f"Wrote {output}, calibrated on {folder}")
