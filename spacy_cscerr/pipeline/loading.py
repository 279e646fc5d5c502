"""Open the pipeline that a command was asked to use."""

from pathlib import Path

import spacy
from spacy.language import Language

from ..errors import ModelError
from ..types import Task
from .base import ErrorPipe

MAX_CAUSE = 160  # characters


def load_pipeline(model: str | None = None) -> Language:
    """A trained pipeline by name or folder, or else both components with the bundled weights."""
    if not model:
        nlp = spacy.blank("zh")
        nlp.add_pipe("spelling_detector")
        nlp.add_pipe("grammar_diagnoser")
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


def error_pipes(nlp: Language) -> dict[Task, ErrorPipe]:
    return {pipe.task: pipe for _, pipe in nlp.pipeline if isinstance(pipe, ErrorPipe)}
