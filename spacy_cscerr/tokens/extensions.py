"""The `._.` attributes. Importing this module registers them."""

from functools import partial
from typing import Any

from spacy.tokens import Doc, Token

from ..text.edits import apply_edits, choose_edits
from ..text.merging import without_repeats
from ..types import TextError
from .annotate import IS_ERROR, STORE, get_errors, set_errors


def get_corrected(doc: Doc) -> str:
    return apply_edits(doc.text, choose_edits(_every_error(doc)))


def get_findings(doc: Doc) -> list[TextError]:
    return without_repeats(_every_error(doc))


def get_findings_json(doc: Doc) -> list[dict[str, Any]]:
    return [error.to_dict() for error in get_findings(doc)]


def _every_error(doc: Doc) -> list[TextError]:
    return get_errors(doc, "spelling") + get_errors(doc, "grammar")


def register_extensions() -> None:
    Token.set_extension(IS_ERROR, default=False, force=True)
    Doc.set_extension("corrected", getter=get_corrected, force=True)
    Doc.set_extension("findings", getter=get_findings, force=True)
    Doc.set_extension("findings_json", getter=get_findings_json, force=True)
    for task in ("spelling", "grammar"):
        Token.set_extension(STORE[task], default=None, force=True)
        getter, setter = partial(get_errors, task=task), partial(set_errors, task=task)
        Doc.set_extension(f"{task}_errors", getter=getter, setter=setter, force=True)


register_extensions()
