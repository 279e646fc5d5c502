"""A request's `text`, or its `data`: text with markup that the client has already told apart."""

import re
from array import array

from pydantic import BaseModel, ValidationError

from ...documents.prose import STAND_IN, Prose, whole
from ...errors import InputError

_CODE_SPAN = re.compile("`[^`\n]+`")


class _Item(BaseModel):
    text: str | None = None
    markup: str | None = None
    interpretAs: str | None = None


class _Data(BaseModel):
    text: str | None = None
    annotation: list[_Item] | None = None


def read_text(text: str | None, data: str | None) -> tuple[str, Prose]:
    """The whole source, which offsets count in, and what there is to check of it."""
    items = None
    if data is not None and text is None:
        try:
            parsed = _Data.model_validate_json(data)
        except ValidationError as error:
            raise InputError("'data' must be JSON, with a 'text' or an 'annotation'.") from error
        text, items = parsed.text, parsed.annotation
    elif data is not None:
        text = None
    if (text is None) == (items is None):
        raise InputError("Give either 'text' or 'data', with one of 'text' and 'annotation'.")
    return _joined(items or []) if text is None else (text, whole(text))


def _joined(items: list[_Item]) -> tuple[str, Prose]:
    source, read, offsets, stand_ins, start = [], [], array("l"), set[int](), 0
    for item in items:
        if (item.text is None) == (item.markup is None):
            raise InputError("Each item of 'annotation' needs either 'text' or 'markup'.")
        written = item.text or item.markup or ""
        if item.text is not None:
            read.append(written)
            offsets.extend(range(start, start + len(written)))
        else:
            # Markdown's clients drop inline code, which would leave a word missing.
            meant = item.interpretAs or STAND_IN * bool(_CODE_SPAN.search(written))
            read.append(meant)
            stand_ins.update(range(len(offsets), len(offsets) + len(meant)))
            offsets.extend([start] * len(meant))
        source.append(written)
        start += len(written)
    return "".join(source), Prose("".join(read), offsets, stand_ins=frozenset(stand_ins))
