"""Join trained components into what gets shipped: a pipeline, or the bundled weights."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language

from ..errors import ModelError
from ..models.lattice import LatticeChecker
from ..models.networks import with_graphs
from ..runtime.folders import is_table, write_folder
from ..runtime.weights import Weights
from ..types import TASKS
from .loading import add_component, error_pipes, load_pipeline


def assemble_pipeline(models: Sequence[str], name: str, average: bool = False) -> Language:
    """One pipeline with every component of `models`, its lattice weights rounded to int8.

    With `average`, components of one name become one, with the mean of their weights. A network
    that was trained for both tasks also serves the component that `models` lack.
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
            weights = with_graphs(_mean([copy.get_weights() for copy in copies]).compact())
            pipe.checker.set_weights(weights)
            for other in {*weights.meta["tasks"]} - error_pipes(nlp).keys():
                add_component(nlp, other, weights)
        elif len(copies) > 1:
            raise ModelError(f"Only the default architectures can be averaged, not {pipe.name}'s.")
    return nlp


def _mean(weights: Sequence[Weights]) -> Weights:
    first, *others = weights
    for name in filter(is_table, first.arrays):
        if not all(
            np.array_equal(first.arrays[name], other.arrays.get(name, ())) for other in others
        ):
            raise ModelError("These models started from different encoders, so can't be averaged.")
    return first.average(others) if others else first


def lattice_checkers(nlp: Language) -> list[list[LatticeChecker]]:
    """The components' models, in groups that have the same weights."""
    groups: dict[int, list[LatticeChecker]] = {}
    for pipe in error_pipes(nlp).values():
        if not isinstance(checker := pipe.checker, LatticeChecker):
            raise ModelError(f"This takes the default architectures, not {pipe.name}'s.")
        groups.setdefault(checker.get_weights().checksum, []).append(checker)
    return [*groups.values()]


def bundle_weights(model: str, folder: Path) -> None:
    """Write a pipeline's weights as the files that the package ships."""
    first, *_ = lattice_checkers(load_pipeline(model))
    if len(first) < len(TASKS):
        raise ModelError(
            f"{model} needs both components, with one network that was trained for both."
        )
    write_folder(folder, with_graphs(first[0].get_weights().compact()))
