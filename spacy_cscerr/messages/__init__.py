"""The command's messages in the user's language. Outside the command, they stay English."""

from collections.abc import Iterable

from ..types import Language

_language: Language = "en"


def current_language() -> Language:
    return _language


def set_language(lang: Language) -> None:
    global _language
    _language = lang


def translated(message: str) -> str:
    """A finished English message in the current language; an unknown one as it is."""
    if _language == "en":
        return message
    from .catalog import translate

    return translate(message, _language)


def filled(template: str, **fields: object) -> str:
    """For a template with too few words to be told from a user's text once it is filled in."""
    if _language != "en":
        from .catalog import translation_of

        template = translation_of(template, _language)
    return template.format(**fields)


def punctuated(clauses: Iterable[str], end: str = ".") -> str:
    if _language == "en":
        return "; ".join(clauses) + end
    return "；".join(clauses) + end.replace(".", "。")
