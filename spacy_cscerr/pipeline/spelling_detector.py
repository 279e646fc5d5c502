"""The `spelling_detector` component."""

from collections.abc import Callable

from spacy.language import Language
from thinc.api import Model

from ..types import SPELLING
from . import callbacks, scorers  # noqa: F401  (they register functions for configs)
from .base import ErrorPipe
from .term_settings import IgnoreSetting, ReplacementsSetting
from .tokenizer import speed_up_tokenizer


class SpellingDetector(ErrorPipe):
    """Finds misspelt Han characters, in either script and behind any tokenizer.

    Sets `doc._.spelling_errors`, `token._.is_error` and `doc.spans["spelling"]`.
    """

    task = "spelling"
    labels = (SPELLING,)


@Language.factory(
    "spelling_detector",
    assigns=["doc.spans", "doc._.spelling_errors", "token._.is_error"],
    default_config={
        "threshold": 0.35,
        "ignore": None,
        "replacements": None,
        "model": {"@architectures": "spacy_cscerr.LatticeSpelling.v1"},
        "scorer": {"@scorers": "spacy_cscerr.SpellingScorer.v1"},
    },
    default_score_weights={
        "spelling_char_f": 1.0,
        "spelling_char_p": 0.0,
        "spelling_char_r": 0.0,
        "spelling_fpr": 0.0,
    },
)
def make_spelling_detector(
    nlp: Language,
    name: str,
    model: Model,
    threshold: float,
    scorer: Callable | None,
    ignore: IgnoreSetting,
    replacements: ReplacementsSetting,
) -> SpellingDetector:
    speed_up_tokenizer(nlp)
    return SpellingDetector(
        nlp.vocab,
        model,
        name,
        threshold=threshold,
        scorer=scorer,
        ignore=ignore,
        replacements=replacements,
    )
