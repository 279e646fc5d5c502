"""The page that a teacher hands back: the text with its errors marked, and notes beside it."""

from .page import HtmlReport, render

__all__ = ["HtmlReport", "render"]
