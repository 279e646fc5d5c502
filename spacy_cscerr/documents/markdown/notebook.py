"""The Markdown cells of a Jupyter notebook."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...errors import InputError
from ..escapes import WrittenOut, is_escaped_json
from ..markup.strings import JsonString, load_json, unquote_json
from ..places import Landmark, Place
from ..prose import Part, Prose
from .reader import find_markdown_prose

_ADVICE = "open it in Jupyter and save it again"


def find_notebook_prose(source: str) -> Iterator[Part | Landmark]:
    if source.isascii() and is_escaped_json(source):
        written_out = WrittenOut(source)
        return map(written_out.in_stored, _parts(written_out.text))
    return _parts(source)


def _parts(source: str) -> Iterator[Part | Landmark]:
    for number, cell in enumerate(_cells(source) if source.strip() else (), 1):
        if cell.get("cell_type") != "markdown":
            continue
        content = cell.get("source") or []
        strings = content if isinstance(content, list) else [content]
        if not all(isinstance(string, JsonString) for string in strings):
            raise InputError(f"cell {number} is damaged; {_ADVICE}")
        if strings:
            yield Landmark(strings[0].span[0], Place("cell", number))
            markdown = unquote_json(source, strings)
            for part in markdown.in_source(find_markdown_prose(markdown.text)):
                yield (
                    replace(part, reserved=part.reserved + '"\t')
                    if isinstance(part, Prose)
                    else part
                )


def _cells(source: str) -> list[dict[str, Any]]:
    try:
        notebook, end = load_json(source)
        if source[end:].strip():
            raise json.JSONDecodeError("Extra data", source, end)
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON at line {error.lineno} ({error.msg}); mend it") from error
    except (ValueError, RecursionError) as error:
        raise InputError("too deeply nested, or not a notebook") from error
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not (isinstance(cells, list) and all(isinstance(cell, dict) for cell in cells)):
        raise InputError(f"not a notebook of format 4; {_ADVICE}")
    return cells
