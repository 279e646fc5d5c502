"""`spacy-cscerr add-tagger`: make a trained Bi-LSTM diagnoser read plain text."""

from pathlib import Path
from typing import Annotated

import typer

from .outputs import refuse_inputs


def add_tagger(
    model: Annotated[str, typer.Argument(help="A pipeline trained on tagged documents.")],
    output_dir: Annotated[Path, typer.Argument(help="Gets the whole pipeline.")],
    tagger: Annotated[str, typer.Option(help="The one that tagged them.")] = "zh_core_web_sm",
) -> None:
    """Put a word segmenter and a part-of-speech tagger before a pipeline's error components."""
    from ..baselines.tagger import load_tagger
    from ..pipeline.loading import error_pipes, load_pipeline

    refuse_inputs(output_dir, [model, tagger])
    trained, nlp = load_pipeline(model), load_tagger(tagger)
    for pipe in error_pipes(trained).values():
        nlp.add_pipe(pipe.name, source=trained)
    # The tagger's name, author and scores don't describe the result; its sources still do.
    credits = {key: nlp.meta[key] for key in ("sources",) if key in nlp.meta}
    nlp.meta = trained.meta | credits
    output_dir.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output_dir)
    typer.echo(f"Wrote {output_dir}: {', '.join(nlp.pipe_names)}")
