"""Training options, for a config's `[initialize.after_init]`."""

from collections.abc import Callable

from spacy import registry
from spacy.language import Language

from ..errors import ModelError
from ..models.lattice import LatticeChecker
from .loading import error_pipes


@registry.callbacks("spacy_cscerr.Adversarial.v1")
def build_adversarial_v1(size: float) -> Callable[[Language], Language]:
    """Also train on each batch with its input vectors moved, by this part of their norm, in the
    direction that hurts most. A step takes twice as long."""

    def set_size(nlp: Language) -> Language:
        for pipe in error_pipes(nlp).values():
            if not isinstance(pipe.checker, LatticeChecker):
                raise ModelError(
                    f"Adversarial training needs a default architecture in {pipe.name}."
                )
            pipe.checker.adversary_size = size
        return nlp

    return set_size
