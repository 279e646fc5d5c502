"""`spacy-cscerr compare`: a pipeline's scores beside those of the one that it started from."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from .outputs import pipeline_files, refuse_inputs, write_scores

SHOWN = {
    "spelling": ("char_p", "char_r", "char_f", "fpr"),
    "grammar": ("identification_f", "position_f", "fpr"),
}


def compare(
    folder: Annotated[Path, typer.Argument(help="Holds spelling/*.jsonl and grammar/*.jsonl.")],
    model: Annotated[str, typer.Argument(help="The new pipeline.")],
    before: Annotated[str, typer.Option(help="The old one; else the bundled weights.")] = "",
    output: Annotated[Path | None, typer.Option(help="Write every score here, as JSON.")] = None,
) -> None:
    """Score two pipelines on the sets in a folder, such as corpus/adapt/dev."""
    from ..corpus.jsonl import read_task_sets
    from ..pipeline.evaluation import evaluate_passages
    from ..pipeline.loading import error_pipes, load_pipeline

    refuse_inputs(output, [*folder.glob("*/*.jsonl"), *pipeline_files(model, before)])
    old, new = load_pipeline(before), load_pipeline(model)
    report = {}
    tasks = [task for task in error_pipes(new) if task in error_pipes(old)]
    for task, stem, passages in read_task_sets(folder, tasks):
        name = f"{task}/{stem}"
        [was], [now] = (evaluate_passages(nlp, task, passages).values() for nlp in (old, new))
        report[name] = {"before": was, "after": now}
        shown = "  ".join(f"{key} {was[key]:.3f} -> {now[key]:.3f}" for key in SHOWN[task])
        typer.echo(f"{name:<19} {shown}")
    if not report:
        raise InputError(f"{folder} has no spelling/*.jsonl or grammar/*.jsonl for both pipelines.")
    write_scores(output, report)
