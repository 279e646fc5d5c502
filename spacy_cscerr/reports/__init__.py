"""Errors as people and programs read them. No spaCy."""

from .html import render

__all__ = ["render"]
