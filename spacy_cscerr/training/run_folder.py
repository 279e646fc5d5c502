"""The folder of a run: a network's folder for each stage, and what resuming needs under `run/`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any
from zlib import crc32

from tqdm import tqdm

from ..corpus.jsonl import write_passages
from ..corpus.mixture import Lines, read_tables
from ..corpus.plain_text import find_text_files, stream_passages
from ..errors import InputError
from ..noise import ErrorGenerator
from ..runtime.weights import Weights
from .settings import Run, Stage
from .vocabulary import build_vocabulary

N_HELD_OUT, HELD_OUT_SHARE = 1000, 0.01
FREE_SETTINGS = ("positions", "minutes", "learn_rate")  # these may change on resuming


class RunFolder:
    """Opening one does whichever preparations an earlier start hasn't finished."""

    def __init__(self, path: Path, run: Run) -> None:
        self.path, self._run = path, run
        if not (path / "run").is_dir() and any(path.glob("*")):
            raise InputError(f"{path} holds files that aren't from a run; write elsewhere.")
        self.corpus = Path(run.corpus) if run.corpus else path / "run" / "corpus"
        self._text = self.corpus / "train" / "text" / "text.txt"
        if run.text:
            if path.resolve().is_relative_to(Path(run.text).resolve()):
                raise InputError(f"{path} lies in the text's folder; write elsewhere.")
            files = find_text_files(Path(run.text), nested=True)
            sizes = {name: file.stat().st_size for name, file in files.items()}
            is_started = any(path.glob("**/*.safetensors"))
            if _record(self.corpus, {"text": sizes}, is_started) or not self._text.exists():
                self._copy_text(Path(run.text))

    def work(self, name: str) -> Path:
        return self.path / "run" / "stages" / name

    def is_finished(self, name: str, stage: Stage) -> bool:
        """Refuses a stage that was started with other settings."""
        run, is_finished = self._run, (self.work(name) / "finished").exists()
        asked = asdict(stage) | {"corpus": run.corpus, "tables": run.tables, "seed": run.seed}
        fixed = {k: v for k, v in asked.items() if is_finished or k not in FREE_SETTINGS}
        _record(self.work(name), asked, (self.path / name).exists(), list(fixed))
        return is_finished

    def finish(self, name: str) -> None:
        (self.work(name) / "finished").touch()
        (self.work(name) / "checkpoint.safetensors").unlink(missing_ok=True)

    def new_vocabulary(self, stage: Stage) -> Weights:
        files = [Lines(file) for file in sorted(self._text.parent.glob("*.txt"))]
        return build_vocabulary(files, read_tables(self._run.tables), stage.sizes)

    def _copy_text(self, text: Path) -> None:
        """As one UTF-8 file, but for some lines to score on."""
        held_out: dict[str, None] = {}

        def rest() -> Iterator[str]:
            for line in tqdm(stream_passages(text), "Reading", leave=False, disable=None):
                # A line's hash decides, so none of its copies is trained on.
                if len(held_out) < N_HELD_OUT and crc32(line.encode()) < HELD_OUT_SHARE * 2**32:
                    held_out[line] = None
                elif line not in held_out:
                    yield f"{line}\n"

        self._text.parent.mkdir(parents=True, exist_ok=True)
        self._text.unlink(missing_ok=True)
        unfinished = self._text.with_suffix(".partial")
        with unfinished.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(rest())
        if not unfinished.stat().st_size:
            raise InputError("The text holds too little Chinese to train on.")
        typos = ErrorGenerator(read_tables(self._run.tables), grammar_rate=0).corrupt([*held_out])
        write_passages(self.corpus / "dev" / "spelling" / "held_out.jsonl", typos)
        unfinished.replace(self._text)


def _record(
    folder: Path, asked: dict[str, Any], is_started: bool, fixed: list[str] | None = None
) -> bool:
    """Keep the settings in `folder`. Returns whether they have changed, which a start forbids."""
    record = folder / "settings.json"
    earlier = json.loads(record.read_bytes()) if record.exists() else asked
    changed = [name for name in fixed or asked if earlier.get(name) != asked[name]]
    if changed and is_started:
        raise InputError(
            f"This folder holds a run that differs in {', '.join(changed)} (see {record}). "
            "Repeat its settings to resume it, or write to another folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    record.write_text(json.dumps(asked, indent=2), "utf-8")
    return bool(changed)
