"""Fit a pipeline's scores to passages that it wasn't trained on."""

from collections.abc import Sequence

from spacy.language import Language

from ..errors import ModelError
from ..models.lattice import LatticeChecker
from ..types import Passage, Task
from .loading import error_pipes


def calibrate_component(
    nlp: Language, task: Task, sets: Sequence[Sequence[Passage]], text: Sequence[str] = ()
) -> None:
    pipe = error_pipes(nlp)[task]
    if not isinstance(pipe.checker, LatticeChecker):
        raise ModelError(f"Only the default architectures can be calibrated, not {pipe.name}'s.")
    pipe.checker.calibrate(sets, text)
