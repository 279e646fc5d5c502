"""Count error tables from correct text and, where there are any, labelled passages."""

from .assemble import build_tables

__all__ = ["build_tables"]
