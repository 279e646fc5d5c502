"""Join trained components into what gets shipped: a pipeline, or the bundled weights."""

from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.language import Language

from ..errors import ModelError
from ..models.folders import write_networks
from ..models.lattice import LatticeChecker
from .loading import error_pipes, load_pipeline


def assemble_pipeline(models: Sequence[str], name: str) -> Language:
    """One pipeline with every component of `models`, its lattice weights rounded to int8."""
    sources = [load_pipeline(model) for model in models]
    nlp = spacy.blank("zh", config={"nlp": {"tokenizer": sources[0].config["nlp"]["tokenizer"]}})
    nlp.tokenizer = sources[0].tokenizer
    nlp.meta.update(
        name=name, description="Finds spelling and grammar errors in Chinese text.", performance={}
    )
    for source in sources:
        for pipe_name in source.pipe_names:
            if pipe_name in nlp.pipe_names:
                raise ModelError(f"More than one of the pipelines has a {pipe_name}.")
            nlp.add_pipe(pipe_name, source=source)
        nlp.meta["performance"] |= source.meta.get("performance", {})
    for pipe in error_pipes(nlp).values():
        if isinstance(pipe.checker, LatticeChecker):
            pipe.checker.set_weights(pipe.checker.get_weights().compact())
    return nlp


def bundle_weights(model: str, folder: Path) -> None:
    """Write a pipeline's lattice weights as the files that the package ships."""
    checkers = {task: pipe.checker for task, pipe in error_pipes(load_pipeline(model)).items()}
    if len(checkers) < 2 or not all(isinstance(c, LatticeChecker) for c in checkers.values()):
        raise ModelError(f"{model} needs both components, with the default architectures.")
    write_networks(folder, {task: checker.get_weights() for task, checker in checkers.items()})
