"""The registered builders of the default models."""

from spacy import registry
from thinc.api import Model

from .checker import wrap
from .grammar import LatticeGrammar
from .spelling import LatticeSpelling


@registry.architectures("spacy_cscerr.LatticeSpelling.v1")
def build_lattice_spelling_v1(
    *, tower_width: int = 384, tower_depth: int = 2, top_width: int = 512, top_depth: int = 2
) -> Model:
    """The lattice encoder with a detection and a replacement head. The sizes are its weights'."""
    return wrap(LatticeSpelling(**locals()))


@registry.architectures("spacy_cscerr.LatticeGrammar.v1")
def build_lattice_grammar_v1(
    *, tower_width: int = 384, tower_depth: int = 2, top_width: int = 512, top_depth: int = 2
) -> Model:
    """The lattice encoder with span and suggestion heads. The sizes are its weights'."""
    return wrap(LatticeGrammar(**locals()))
