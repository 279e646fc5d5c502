"""The registered builders of the default models."""

from spacy import registry
from thinc.api import Model

from .checker import wrap
from .lattice import LatticeChecker


@registry.architectures("spacy_cscerr.LatticeSpelling.v1")
def build_lattice_spelling_v1(
    *, tower_width: int = 384, tower_depth: int = 2, top_width: int = 512, top_depth: int = 2
) -> Model:
    """The lattice network, asked for typos. The sizes are its weights'."""
    return wrap(LatticeChecker("spelling", **locals()))


@registry.architectures("spacy_cscerr.LatticeGrammar.v1")
def build_lattice_grammar_v1(
    *, tower_width: int = 384, tower_depth: int = 2, top_width: int = 512, top_depth: int = 2
) -> Model:
    """The lattice network, asked for grammar errors. The sizes are its weights'."""
    return wrap(LatticeChecker("grammar", **locals()))
