"""`spacy-cscerr evaluate`: score a pipeline on converted dev or test sets."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..types import ProfileSetting
from .outputs import pipeline_files, refuse_inputs, write_scores

SHOWN = {
    "spelling": ("char_p", "char_r", "char_f", "strict_correction_f", "fpr", "edit_p"),
    "grammar": ("detection_f", "identification_f", "position_f", "correction_f", "fpr", "edit_p"),
}


def evaluate(
    folder: Annotated[Path, typer.Argument(help="Holds spelling/*.jsonl and grammar/*.jsonl.")],
    model: Annotated[str, typer.Option(help="A trained pipeline; else the bundled weights.")] = "",
    threshold: Annotated[
        list[float] | None, typer.Option(min=0, max=1, help="Score at this one; repeatable.")
    ] = None,
    profile: Annotated[
        ProfileSetting | None,
        typer.Option(help="Else the pipeline's; auto takes a sentence for a draft."),
    ] = None,
    verifier: Annotated[
        str, typer.Option(metavar="NAME", help="Score the thorough mode, with this model.")
    ] = "",
    output: Annotated[Path | None, typer.Option(help="Write every score here, as JSON.")] = None,
) -> None:
    """Score a pipeline on the sets in a folder, such as corpus/dev."""
    from ..corpus.jsonl import read_task_sets
    from ..pipeline.evaluation import evaluate_passages
    from ..pipeline.loading import error_pipes, load_pipeline

    refuse_inputs(output, [*folder.glob("*/*.jsonl"), *pipeline_files(model)])
    nlp = load_pipeline(model)
    for pipe in error_pipes(nlp).values():
        pipe.profile = profile or pipe.profile
        pipe.verifier = verifier or pipe.verifier
    if not (sets := read_task_sets(folder, error_pipes(nlp))):
        raise InputError(f"{folder} has no spelling/*.jsonl or grammar/*.jsonl for this pipeline.")
    report = {}
    for task, stem, passages in sets:
        name = f"{task}/{stem}"
        report[name] = evaluate_passages(nlp, task, passages, threshold or ())
        for cut, scores in report[name].items():
            shown = " ".join(f"{key}={scores[key]:.3f}" for key in SHOWN[task])
            typer.echo(f"{name:<22} threshold={cut:<5} {shown}")
    write_scores(output, report)
