"""The spaCy components."""

from .components import GrammarDiagnoser, SpellingDetector

__all__ = ["GrammarDiagnoser", "SpellingDetector"]
