"""The spaCy components."""

from .components import GrammarDiagnoser, SpellingDetector
from .rule_checker import RuleChecker

__all__ = ["GrammarDiagnoser", "RuleChecker", "SpellingDetector"]
