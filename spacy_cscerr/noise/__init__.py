"""Synthetic spelling and grammar errors, with exact labels, for any correct text."""

from .building import build_tables
from .generator import ErrorGenerator
from .tables import ErrorTables

__all__ = ["ErrorGenerator", "ErrorTables", "build_tables"]
