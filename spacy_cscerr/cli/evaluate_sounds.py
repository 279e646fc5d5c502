"""`spacy-cscerr evaluate-sounds`: score a spelling detector on each kind of typo."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError, ModelError
from .outputs import pipeline_files, refuse_inputs, write_scores


def evaluate_sounds(
    file: Annotated[Path, typer.Argument(help="A spelling set, as converted to JSON lines.")],
    model: Annotated[str, typer.Option(help="A trained pipeline; else the bundled weights.")] = "",
    output: Annotated[Path | None, typer.Option(help="Write the scores here, as JSON.")] = None,
) -> None:
    """Score a spelling detector on homophones, near-homophones and other typos."""
    from ..baselines.sound_kinds import score_by_kind, sound_kinds
    from ..corpus.jsonl import read_passages
    from ..pipeline.loading import error_pipes, load_pipeline
    from ..tokens.annotate import get_errors

    if not file.is_file():
        raise InputError(
            f"{file} is not a file; give one like corpus/test/spelling/sighan15.jsonl."
        )
    refuse_inputs(output, [file, *pipeline_files(model)])
    nlp = load_pipeline(model)
    pipes = error_pipes(nlp)
    if not pipes.pop("spelling", None):
        raise ModelError(f"{model} has no spelling_detector.")
    passages = [passage for passage in read_passages(file) if passage.errors]
    docs = nlp.pipe((p.text for p in passages), disable=[pipe.name for pipe in pipes.values()])
    found = (get_errors(doc, "spelling") for doc in docs)
    report = score_by_kind(zip(map(sound_kinds, passages), found, strict=True))
    for kind, scores in report.items():
        shown = " ".join(f"{key}={scores[key]:.3f}" for key in ("char_p", "char_r", "char_f"))
        typer.echo(f"{kind:<15} typos={scores['n_gold']:<5} {shown}")
    write_scores(output, report)
