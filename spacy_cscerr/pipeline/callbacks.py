"""Training options, for a config's `[initialize.after_init]`."""

from collections.abc import Callable

from spacy import registry
from spacy.language import Language

from ..errors import ModelError
from ..models.lattice import LatticeChecker
from .base import ErrorPipe


@registry.callbacks("spacy_cscerr.Adversarial.v1")
def build_adversarial_v1(size: float) -> Callable[[Language], Language]:
    """Also train on each batch with its input vectors moved, by this part of their norm, in the
    direction that hurts most. A step takes twice as long."""

    def set_size(nlp: Language) -> Language:
        # `spacy train` disables sourced components while it initializes, so `pipeline` lacks them.
        for pipe in (pipe for _, pipe in nlp.components if isinstance(pipe, ErrorPipe)):
            if not isinstance(pipe.checker, LatticeChecker):
                raise ModelError(
                    f"Adversarial training needs a default architecture in {pipe.name}."
                )
            pipe.checker.adversary_size = size
        return nlp

    return set_size
