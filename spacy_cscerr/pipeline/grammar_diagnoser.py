"""The `grammar_diagnoser` component."""

from collections.abc import Callable

from spacy.language import Language
from thinc.api import Model

from ..types import GRAMMAR_LABELS
from . import callbacks, scorers  # noqa: F401  (they register functions for configs)
from .base import ErrorPipe
from .term_settings import IgnoreSetting, ReplacementsSetting
from .tokenizer import speed_up_tokenizer


class GrammarDiagnoser(ErrorPipe):
    """Finds missing (M), redundant (R), wrongly chosen (S) and misordered (W) words.

    Sets `doc._.grammar_errors` and `doc.spans["cged"]`. As in the CGED tasks, a typo is an S.
    """

    task = "grammar"
    labels = GRAMMAR_LABELS


@Language.factory(
    "grammar_diagnoser",
    assigns=["doc.spans", "doc._.grammar_errors"],
    default_config={
        "threshold": 0.16,
        "ignore": None,
        "replacements": None,
        "model": {"@architectures": "spacy_cscerr.LatticeGrammar.v1"},
        "scorer": {"@scorers": "spacy_cscerr.GrammarScorer.v1"},
    },
    default_score_weights={"cged_position_f": 1.0, "cged_identification_f": 0.0, "cged_fpr": 0.0},
)
def make_grammar_diagnoser(
    nlp: Language,
    name: str,
    model: Model,
    threshold: float,
    scorer: Callable | None,
    ignore: IgnoreSetting,
    replacements: ReplacementsSetting,
) -> GrammarDiagnoser:
    speed_up_tokenizer(nlp)
    return GrammarDiagnoser(
        nlp.vocab,
        model,
        name,
        threshold=threshold,
        scorer=scorer,
        ignore=ignore,
        replacements=replacements,
    )
