"""`spacy-cscerr hard-examples`: collect the correct sentences that a model wrongly suspects."""

from pathlib import Path
from typing import Annotated

import typer

from ..documents.saving import writing
from .outputs import pipeline_files, refuse_inputs


def hard_examples(
    text: Annotated[Path, typer.Argument(help="Correct text: a folder or a file.")],
    output: Annotated[Path, typer.Argument(help="The file to write, a sentence a line.")],
    model: Annotated[str, typer.Option(help="A trained pipeline; else the bundled weights.")] = "",
    threshold: Annotated[float, typer.Option(min=0, max=1, help="The faintest alarm.")] = 0.05,
    lines: Annotated[int, typer.Option(min=1, help="Read a sample of this many.")] = 250_000,
) -> None:
    """Write the sentences of correct text in which a model raises false alarms, to train on."""
    from ..corpus.hard_examples import false_alarms
    from ..corpus.plain_text import find_text_files, sample_passages
    from ..pipeline.loading import error_pipes, load_pipeline
    from ..tokens.annotate import get_errors
    from ..types import Passage

    refuse_inputs(output, [*find_text_files(text, nested=True).values(), *pipeline_files(model)])
    sample = sample_passages(text, lines)
    nlp = load_pipeline(model)
    pipes = error_pipes(nlp)
    for pipe in pipes.values():
        pipe.threshold = threshold
    sentences = [
        sentence
        for doc in nlp.pipe(sample)
        for sentence in false_alarms(
            Passage(doc.text, sorted(e for task in pipes for e in get_errors(doc, task)))
        )
    ]
    with writing(output) as file:
        file.write("".join(f"{sentence}\n" for sentence in sentences).encode())
    typer.echo(f"Wrote {len(sentences):,} sentences from {len(sample):,} lines to {output}")
