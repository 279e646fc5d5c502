"""`spacy-cscerr assemble` and `bundle`: get trained components ready to ship."""

from pathlib import Path
from typing import Annotated

import typer

from .arguments import expand_wildcards
from .outputs import refuse_inputs

MAX_COUNTED = 200_000  # passages; many more would replace the counts that it was calibrated with


def assemble(
    output: Annotated[Path, typer.Argument(help="The pipeline folder to write.")],
    models: Annotated[list[str], typer.Argument(help="Trained pipelines, or a network's folder.")],
    name: Annotated[str, typer.Option(help="It will install as zh_NAME.")] = "cscerr",
    average: Annotated[
        bool, typer.Option("--average", help="Average the weights of components of one name.")
    ] = False,
    text: Annotated[
        Path | None, typer.Option(help="Correct text whose n-grams to add to the model's counts.")
    ] = None,
) -> None:
    """Join trained components into one compact pipeline, ready for `spacy package`."""
    from ..pipeline.assembly import assemble_pipeline
    from ..pipeline.calibration import count_text

    refuse_inputs(output, models := expand_wildcards(models))
    nlp = assemble_pipeline(models, name, average)
    if text:
        count_text(nlp, text, MAX_COUNTED)
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)
    typer.echo(f"Wrote {output} with {', '.join(nlp.pipe_names)}")


def bundle(
    model: Annotated[str, typer.Argument(help="A pipeline with both components.")],
    folder: Annotated[Path, typer.Argument(help="Usually spacy_cscerr/weights.")],
) -> None:
    """Make a pipeline's weights the ones that ship with the package."""
    from ..pipeline.assembly import bundle_weights

    bundle_weights(model, folder)
    typer.echo(f"Wrote the weights to {folder}")
