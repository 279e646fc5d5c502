"""Error records onto tokens and spans, and back.

Each error is kept as a plain list on its first token, with offsets relative to that token. So it
suits msgpack, and follows the token through `Doc.from_docs` and `Span.as_doc`. A seventh
item, where there is one, maps the record's other fields and the language of its message.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np
from spacy.attrs import IDX
from spacy.tokens import Doc, Span

from ..errors import InputError
from ..text.merging import without_repeats
from ..types import GRAMMAR_LABELS, MISSING, SPELLING, Component, Gold, Task, TextError

SPANS_KEY = {"spelling": "spelling", "grammar": "cged", "rules": "rules"}
STORE = {"spelling": "cscerr_spelling", "grammar": "cscerr_grammar", "rules": "cscerr_rules"}
IS_ERROR = "is_error"


def get_errors(doc: Doc, task: Component) -> list[TextError]:
    """As they are stored: a model's have no message yet."""
    return sorted(error for error, _ in _records(doc, task))


def get_explained_errors(doc: Doc, task: Component, lang: str | None = None) -> list[TextError]:
    """Messages are made here, so that a pipeline pays only for those that are read.

    `lang` overrules the component's.
    """
    if not (records := list(_records(doc, task))):
        return []
    from ..explanations.messages import explain

    text = doc.text if not all(error.rule for error, _ in records) else ""
    errors = sorted(explain(text, [error], lang or own)[0] for error, own in records)
    if lang and task == "rules":
        from ..rules.rule_set import in_language

        return in_language(doc.text, errors, lang)
    return errors


def _records(doc: Doc, task: Component) -> Iterator[tuple[TextError, str]]:
    length = doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0
    for key in _keys(doc, STORE[task]):
        for start, end, label, score, suggestions, confident, *rest in doc.user_data[key] or ():
            # `Span.as_doc` also copies the values of the tokens outside the span.
            if 0 <= key[2] < length and key[2] + end <= length:
                others = dict(*rest)
                lang, place = others.pop("lang", "en"), (key[2] + start, key[2] + end)
                yield TextError(*place, label, score, list(suggestions), confident, **others), lang


def set_errors(doc: Doc, errors: Iterable[TextError], task: Component, lang: str = "en") -> None:
    """Replace all that `doc` holds for `task`."""
    for key in _keys(doc, STORE[task], *([IS_ERROR] if task == "spelling" else [])):
        del doc.user_data[key]
    errors = sorted(errors)
    token_starts = doc.to_array(IDX) if errors else None
    spans = []
    for error in errors:
        first, last = _tokens_of(doc, token_starts, error)
        origin = doc[first].idx
        offsets = error.start_char - origin, error.end_char - origin
        record = [*offsets, error.label, error.score, list(error.suggestions), error.confident]
        if error.rule or error.message:
            record.append({name: getattr(error, name) for name in ("rule", "message", "severity")})
        elif lang != "en":
            record.append({"lang": lang})
        doc.user_data.setdefault(_key(STORE[task], origin), []).append(record)
        spans.append((first, last + 1, error.label))
    if task == "spelling":
        tokens = sorted({i for first, end, _ in spans for i in range(first, end)})
        doc.user_data.update({_key(IS_ERROR, doc[i].idx): True for i in tokens})
        spans = [(i, i + 1, SPELLING) for i in tokens]
    doc.spans[SPANS_KEY[task]] = [Span(doc, first, end, label) for first, end, label in spans]


def get_gold(doc: Doc, task: Task, wanted: Iterable[Task]) -> Gold:
    """A reference document as a row of training data, for those tasks that it is annotated for."""
    found = {own: get_gold_errors(doc, own) for own in wanted}
    tasks = tuple(own for own in found if found[own] or SPANS_KEY[own] in doc.spans) or (task,)
    return Gold(doc.text, without_repeats(chain(*found.values())), tasks)


def get_gold_errors(doc: Doc, task: Task) -> list[TextError]:
    """The records of a reference document or, if it has none, what its spans and tokens mark."""
    if errors := get_errors(doc, task):
        return errors
    spans = list(doc.spans.get(SPANS_KEY[task], []))
    if task == "spelling":
        spans += [
            span
            for key in _keys(doc, IS_ERROR)
            if doc.user_data[key]
            and (span := doc.char_span(key[2], key[2] + 1, alignment_mode="expand"))
        ]
        return sorted({TextError(span.start_char, span.end_char, SPELLING) for span in spans})
    for span in spans:
        if span.label_ not in GRAMMAR_LABELS:
            raise InputError(f'doc.spans["cged"] has the label {span.label_!r}; use M, R, S or W.')
    return sorted(
        TextError(s.start_char, s.start_char if s.label_ == MISSING else s.end_char, s.label_)
        for s in spans
    )


def _key(name: str, token_start: int) -> Any:
    """Where spaCy keeps a token's extension value."""
    return "._.", name, token_start, None


def _keys(doc: Doc, *names: str) -> list[Any]:
    """Where tokens hold these extensions; far quicker than asking each token."""
    return [
        key
        for key in doc.user_data
        if isinstance(key, tuple) and len(key) == 4 and key[0] == "._." and key[1] in names
    ]


def _tokens_of(doc: Doc, token_starts: Any, error: TextError) -> tuple[int, int]:
    """The first and last token of an error. A space belongs to the token before it, and a gap
    to the character after it."""
    ends = error.start_char, max(error.start_char, error.end_char - 1)
    first, last = np.searchsorted(token_starts, np.array(ends, np.uint64), "right") - 1
    if first < 0:
        raise InputError("An empty document can't hold an error.")
    return int(first), int(last)
