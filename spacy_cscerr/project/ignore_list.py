"""Add to a settings file's `ignore`, keeping its comments and layout."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from ..documents.saving import writing
from ..errors import InputError
from ..text.decode import read_bytes
from .file_names import PYPROJECT
from .settings_file import TOOL


def add_ignored(path: Path, terms: Iterable[str]) -> None:
    """The file is made if there is none."""
    data = path.read_bytes() if path.exists() else b""
    reading = read_bytes(data)
    try:
        document: Any = tomlkit.parse(reading.text.replace("\r\n", "\n"))
        table = document["tool"][TOOL] if path.name == PYPROJECT else document
        if "ignore" not in table:
            table["ignore"] = tomlkit.array().multiline(True)
        for term in terms:
            if term not in table["ignore"]:
                table["ignore"].append(term)
        text = tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in reading.text else "\n")
        new = data[: reading.n_mark_bytes] + text.encode(reading.encoding)
    except (TOMLKitError, UnicodeError, AttributeError, TypeError) as error:
        raise InputError(f"can't add to ignore in {path}: {error}") from error
    with writing(path) as file:
        file.write(new)
