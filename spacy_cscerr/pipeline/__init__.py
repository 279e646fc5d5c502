"""The spaCy components."""

from .grammar_diagnoser import GrammarDiagnoser
from .spelling_detector import SpellingDetector

__all__ = ["GrammarDiagnoser", "SpellingDetector"]
