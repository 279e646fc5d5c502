"""The two components."""

from ..types import GRAMMAR_LABELS, SPELLING
from .base import ErrorPipe


class SpellingDetector(ErrorPipe):
    """Finds misspelt Han characters, in either script and behind any tokenizer.

    Sets `doc._.spelling_errors`, `token._.is_error` and `doc.spans["spelling"]`.
    """

    task = "spelling"
    labels = (SPELLING,)


class GrammarDiagnoser(ErrorPipe):
    """Finds missing (M), redundant (R), wrongly chosen (S) and misordered (W) words.

    Sets `doc._.grammar_errors` and `doc.spans["cged"]`. As in the CGED tasks, a typo is an S.
    """

    task = "grammar"
    labels = GRAMMAR_LABELS


COMPONENTS = {component.task: component for component in (SpellingDetector, GrammarDiagnoser)}
