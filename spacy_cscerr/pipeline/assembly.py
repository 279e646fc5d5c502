"""Join trained components into what gets shipped: a pipeline, or the bundled weights."""

from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.language import Language

from ..errors import ModelError
from ..models.lattice import LatticeChecker
from ..runtime.folders import same_tables, write_networks
from ..runtime.weights import Weights
from .loading import error_pipes, load_pipeline


def assemble_pipeline(models: Sequence[str], name: str, average: bool = False) -> Language:
    """One pipeline with every component of `models`, its lattice weights rounded to int8.

    With `average`, components of one name become one, with the mean of their weights.
    """
    sources = [load_pipeline(model) for model in models]
    nlp = spacy.blank("zh", config={"nlp": {"tokenizer": sources[0].config["nlp"]["tokenizer"]}})
    nlp.tokenizer = sources[0].tokenizer
    nlp.meta.update(
        name=name, description="Finds spelling and grammar errors in Chinese text.", performance={}
    )
    for source in sources:
        for pipe_name in source.pipe_names:
            if pipe_name not in nlp.pipe_names:
                nlp.add_pipe(pipe_name, source=source)
            elif not average:
                raise ModelError(f"More than one of the pipelines has a {pipe_name}.")
        nlp.meta["performance"] |= source.meta.get("performance", {})
    for task, pipe in error_pipes(nlp).items():
        copies = [pipes[task].checker for pipes in map(error_pipes, sources) if task in pipes]
        if all(isinstance(copy, LatticeChecker) for copy in copies):
            pipe.checker.set_weights(_mean([copy.get_weights() for copy in copies]).compact())
        elif len(copies) > 1:
            raise ModelError(f"Only the default architectures can be averaged, not {pipe.name}'s.")
    return nlp


def _mean(weights: Sequence[Weights]) -> Weights:
    if not same_tables(weights):
        raise ModelError("These models started from different encoders, so can't be averaged.")
    return weights[0].average(weights[1:])


def bundle_weights(model: str, folder: Path) -> None:
    """Write a pipeline's lattice weights as the files that the package ships."""
    checkers = {task: pipe.checker for task, pipe in error_pipes(load_pipeline(model)).items()}
    if len(checkers) < 2 or not all(isinstance(c, LatticeChecker) for c in checkers.values()):
        raise ModelError(f"{model} needs both components, with the default architectures.")
    for checker in checkers.values():
        checker.set_weights(checker.get_weights().compact())
    write_networks(folder, {task: checker.export() for task, checker in checkers.items()})
