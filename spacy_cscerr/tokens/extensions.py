"""The `._.` attributes. Importing this module registers them."""

from functools import partial

from spacy.tokens import Doc, Token

from ..text.edits import apply_edits, choose_edits
from .annotate import IS_ERROR, STORE, get_errors, set_errors


def get_corrected(doc: Doc) -> str:
    errors = get_errors(doc, "spelling") + get_errors(doc, "grammar")
    return apply_edits(doc.text, choose_edits(errors))


def register_extensions() -> None:
    Token.set_extension(IS_ERROR, default=False, force=True)
    Doc.set_extension("corrected", getter=get_corrected, force=True)
    for task in ("spelling", "grammar"):
        Token.set_extension(STORE[task], default=None, force=True)
        getter, setter = partial(get_errors, task=task), partial(set_errors, task=task)
        Doc.set_extension(f"{task}_errors", getter=getter, setter=setter, force=True)


register_extensions()
