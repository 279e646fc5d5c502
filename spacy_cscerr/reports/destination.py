"""Where a report goes, and what it may replace."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TextIO

from ..documents.saving import open_descriptor, writing
from ..errors import InputError
from .recognition import EDITED, report_format


def require_replaceable(output: Path, *, by_results: bool) -> None:
    """Raise unless writing there loses nothing but an earlier report."""
    if not output.is_file() or not output.stat().st_size or open_descriptor(output) is not None:
        return
    earlier = report_format(output)
    # A shared task's answers look just like its results, so other reports leave both alone.
    if earlier in (None, EDITED) or (earlier == "results" and not by_results):
        raise InputError(
            f"{output} exists and isn't an earlier report, or has been edited; "
            "name another --output, or remove it"
        )


def is_report(path: Path) -> bool | Literal["edited"]:
    """An earlier one, or the one that the shell is saving now."""
    if path.is_file() and open_descriptor(path) in (1, 2):
        return True
    return "edited" if (name := report_format(path)) == EDITED else name is not None


@contextmanager
def opened(path: Path | None) -> Iterator[TextIO]:
    """That file or else standard output, in UTF-8 whatever the locale."""
    if path is None or open_descriptor(path) == 1:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
        yield sys.stdout
        sys.stdout.flush()
        return
    with writing(path) as file:
        stream = io.TextIOWrapper(file, "utf-8", "backslashreplace", "\n", write_through=True)
        try:
            yield stream
        finally:
            stream.detach()
