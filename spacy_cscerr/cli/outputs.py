"""No command writes over what it reads."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..documents.saving import writing
from ..errors import InputError


def refuse_inputs(output: Path | None, inputs: Iterable[Path | str | None]) -> None:
    """Raise if `output` is one of these files or folders, under any name."""
    if output and (output.is_file() or output.is_dir()):
        for path in filter(None, inputs):
            with suppress(OSError):
                if os.path.samefile(path, output):  # noqa: PTH121
                    raise InputError(f"{output} is one of the inputs; name another output")


def pipeline_files(*models: str) -> list[Path]:
    """Those that spaCy reads. Scores may be kept beside them."""
    patterns = "config.cfg", "meta.json", "tokenizer", "*/**/*"
    return [file for model in models if model for p in patterns for file in Path(model).glob(p)]


def write_scores(output: Path | None, scores: object) -> None:
    if output:
        with writing(output) as file:
            file.write(f"{json.dumps(scores, indent=2)}\n".encode())
