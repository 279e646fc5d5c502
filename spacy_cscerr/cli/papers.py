"""The commands that only the two papers' models need."""

from functools import cache, partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..errors import InputError, ModelError
from .outputs import pipeline_files, refuse_inputs, write_scores

Paper = Literal["fl-lstm-crf", "bilstm"]


def convert_paper(
    paper: Annotated[Paper, typer.Argument(help="Whose model the data is for.")],
    assets_dir: Annotated[Path, typer.Argument(help="The corpora, usually assets/corpora.")],
    output_dir: Annotated[Path, typer.Argument(help="Gets sighan/, or tocfl/ and hsk/.")],
    tagger: Annotated[str, typer.Option(help="Gives the Bi-LSTM its words.")] = "zh_core_web_sm",
    project: Annotated[Path, typer.Option(help="Lists the checksums.")] = Path("project.yml"),
) -> None:
    """Write a paper's training, dev and test sets, without training text that its test set has."""
    from ..baselines.data import convert_cged16, convert_sighan
    from ..corpus.assets import verify_assets
    from ..corpus.catalog import read_corpus

    verify_assets(assets_dir, project)
    corpus = cache(partial(read_corpus, root=assets_dir))
    if paper == "fl-lstm-crf":
        convert_sighan(corpus, output_dir, typer.echo)
    else:
        convert_cged16(corpus, output_dir, tagger, typer.echo)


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
        raise InputError(f"{file} is not a file; give one like test/spelling/sighan15.jsonl.")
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
