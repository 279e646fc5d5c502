"""Open the pipeline that a command was asked to use."""

import spacy
from spacy.language import Language

from ..errors import ModelError
from ..types import Task
from .base import ErrorPipe


def load_pipeline(model: str | None = None) -> Language:
    """A trained pipeline by name or folder, or else both components with the bundled weights."""
    if not model:
        nlp = spacy.blank("zh")
        nlp.add_pipe("spelling_detector")
        nlp.add_pipe("grammar_diagnoser")
        return nlp
    try:
        nlp = spacy.load(model)
    except OSError as error:
        raise ModelError(f"{model} is neither a pipeline's folder nor an installed one.") from error
    if not error_pipes(nlp):
        raise ModelError(f"{model} has neither a spelling_detector nor a grammar_diagnoser.")
    return nlp


def error_pipes(nlp: Language) -> dict[Task, ErrorPipe]:
    return {pipe.task: pipe for _, pipe in nlp.pipeline if isinstance(pipe, ErrorPipe)}
