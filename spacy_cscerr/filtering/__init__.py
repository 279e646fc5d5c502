"""Rate the records of a corpus by their errors, and keep or drop them. No spaCy."""

from .assessment import Assessment, assess

__all__ = ["Assessment", "assess"]
