"""Fit a pipeline's scores to passages that it wasn't trained on."""

from collections.abc import Sequence

from spacy.language import Language

from ..errors import ModelError
from ..models.calibration import calibrate
from ..models.lattice import LatticeChecker
from ..noise import ErrorTables
from ..types import Passage, Task
from .loading import error_pipes


def calibrate_component(
    nlp: Language,
    task: Task,
    sets: Sequence[Sequence[Passage]],
    text: Sequence[str],
    tables: ErrorTables,
) -> None:
    pipe = error_pipes(nlp)[task]
    if not isinstance(pipe.checker, LatticeChecker):
        raise ModelError(f"Only the default architectures can be calibrated, not {pipe.name}'s.")
    pipe.checker.set_weights(calibrate(pipe.checker.detector, sets, text, tables))
