"""Open the pipeline that a command was asked to use."""

from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..errors import ModelError
from ..runtime.folders import read_bundled, read_folder
from ..runtime.weights import Weights
from ..types import TASKS, Task
from .base import ErrorPipe

COMPONENT_NAMES = {"spelling": "spelling_detector", "grammar": "grammar_diagnoser"}
SIZES = ("tower_width", "tower_depth", "top_width", "top_depth")  # that an architecture takes
MAX_CAUSE = 160  # characters


def load_pipeline(model: str | None = None) -> Language:
    """A trained pipeline by name or folder; or both components with a network's folder, or else
    with the bundled weights."""
    if not model or any(Path(model).glob("*.safetensors")):
        weights = read_folder(Path(model)) if model else read_bundled()
        nlp = spacy.blank("zh")
        for task in TASKS:
            add_component(nlp, task, weights)
        return nlp
    if not Path(model).is_dir() and not spacy.util.is_package(model):
        raise ModelError(f"{model} is neither a pipeline's folder nor an installed one.")
    try:
        nlp = spacy.load(model)
    except ModelError as error:
        raise ModelError(f"{model}: {error}") from error
    except Exception as error:  # damage shows as nearly anything, from any of spaCy's readers
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:MAX_CAUSE]
        raise ModelError(f"{model} is damaged, or not a pipeline ({cause}).") from error
    if not error_pipes(nlp):
        raise ModelError(f"{model} has neither a spelling_detector nor a grammar_diagnoser.")
    return nlp


def add_component(nlp: Language, task: Task, weights: Weights) -> None:
    model = {name: size for name, size in weights.meta.get("sizes", {}).items() if name in SIZES}
    pipe: Any = nlp.add_pipe(COMPONENT_NAMES[task], config={"model": model})
    pipe.checker.set_weights(weights)


def error_pipes(nlp: Language) -> dict[Task, ErrorPipe]:
    return {pipe.task: pipe for _, pipe in nlp.pipeline if isinstance(pipe, ErrorPipe)}
