"""Workflow commands, which GitHub Actions shows beside the lines of a pull request."""

import os
from pathlib import Path

from ..documents.document import Section
from .report import Report
from .wording import describe, printable

LEVELS = {"error": "error", "warning": "warning", "hint": "notice"}
_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def path_in_checkout(path: Path) -> Path:
    """From the top of the repository, as code hosts want it, or else from the working folder."""
    full, here = Path(os.path.abspath(path)), Path.cwd()  # noqa: PTH100
    root = next((f for f in (here, *here.parents) if os.path.lexists(f / ".git")), here)
    return full.relative_to(root) if full.is_relative_to(root) else full


class GithubReport(Report):
    def add(self, section: Section) -> None:
        name = path_in_checkout(section.document.path).as_posix() if section.errors else ""
        for error in section.errors:
            line, column = section.position(error.start_char)
            end_line, end_column = section.position(max(error.start_char, error.end_char - 1))
            properties: dict[str, object] = {"title": f"cscerr ({error.rule})", "file": name}
            properties |= {"line": line, "endLine": end_line}
            if line == end_line:  # GitHub refuses columns across lines
                properties |= {"col": column, "endColumn": end_column}
            listed = ",".join(f"{k}={str(v).translate(_PROPERTY)}" for k, v in properties.items())
            # The log shows only the message, so that names the place too.
            message = f"{name}:{line}:{column}: {describe(section.text, error, self.lang)}"
            command = f"::{LEVELS[error.severity]} {listed}::{message.translate(_MESSAGE)}"
            self.output.write(printable(command) + "\n")
