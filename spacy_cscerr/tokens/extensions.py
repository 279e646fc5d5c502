"""The `._.` attributes. Importing this module registers them."""

from functools import partial
from typing import Any

from spacy.tokens import Doc, Token

from ..text.edits import apply_edits, choose_edits
from ..text.merging import without_repeats
from ..types import COMPONENTS, TextError
from .annotate import IS_ERROR, STORE, get_errors, get_explained_errors, set_errors

ATTRIBUTES = {"spelling": "spelling_errors", "grammar": "grammar_errors", "rules": "rule_errors"}


def get_corrected(doc: Doc) -> str:
    errors = (error for task in COMPONENTS for error in get_errors(doc, task))
    return apply_edits(doc.text, choose_edits(errors))


def get_findings(doc: Doc, lang: str | None = None) -> list[TextError]:
    return without_repeats(e for task in COMPONENTS for e in get_explained_errors(doc, task, lang))


def get_findings_json(doc: Doc) -> list[dict[str, Any]]:
    return [error.to_dict() for error in get_findings(doc)]


def register_extensions() -> None:
    Token.set_extension(IS_ERROR, default=False, force=True)
    Doc.set_extension("corrected", getter=get_corrected, force=True)
    Doc.set_extension("findings", getter=get_findings, force=True)
    Doc.set_extension("findings_json", getter=get_findings_json, force=True)
    for task in COMPONENTS:
        Token.set_extension(STORE[task], default=None, force=True)
        getter, setter = partial(get_explained_errors, task=task), partial(set_errors, task=task)
        Doc.set_extension(ATTRIBUTES[task], getter=getter, setter=setter, force=True)


register_extensions()
