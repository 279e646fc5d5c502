"""The user's cache of converted verifiers, and the download that fills it."""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from ..detection.verification.cloze import Verifier
from ..errors import ModelError
from ..messages import translated
from ..runtime.weights import Weights
from ..text.once import once
from ..types import THOROUGH

REVISIONS = {THOROUGH: "8f23c25b06e129b6c986331a13d8d025a92cf0ea"}
LAYOUT = 1  # of a converted file; a new one converts again
FILES = ("config.json", "model.safetensors", "vocab.txt")
FOLDER_ADVICE = (
    f"To do without the network, put its {', '.join(FILES)} in a folder, and give that as the "
    "verifier (--verifier FOLDER)."
)


def load_verifier(name: str, device: Any = None) -> Verifier:
    """A folder, or a model's name on the hub, perhaps with @revision. `device` is PyTorch's."""
    return _open(name, _cached_path(name), device)


@once
def _open(name: str, path: Path, device: Any) -> Verifier:
    try:
        weights = Weights.from_disk(path)
    except ModelError:  # not there yet, or damaged
        weights = _convert_once(name, path)
    if device is None:
        return Verifier(name, weights)
    from ..models.torch_runner import TorchRunner
    from ..nn.masked_lm import MaskedLM

    weights.load_into(network := MaskedLM(**weights.meta["sizes"]))
    return Verifier(name, weights, TorchRunner(network.to(device)))


def _cached_path(name: str) -> Path:
    source: object = name, REVISIONS.get(name)
    if Path(name).is_dir():
        stats = [(file.name, file.stat()) for file in _require_files(Path(name), name)]
        source = str(Path(name).resolve()), [(k, s.st_size, s.st_mtime_ns) for k, s in stats]
    key = hashlib.sha256(ascii((LAYOUT, source)).encode()).hexdigest()[:20]
    return user_cache_path("spacy-cscerr", False) / "verifiers" / f"{key}.safetensors"


def _require_files(folder: Path, name: str) -> list[Path]:
    files = [folder / file for file in FILES]
    if not files[-1].is_file() and (folder / "tokenizer.json").is_file():
        files[-1] = folder / "tokenizer.json"
    if missing := [file.name for file in files if not file.is_file()]:
        raise ModelError(
            f"The verifier {name} has no {' or '.join(missing)}. Pickled weights, such as "
            "pytorch_model.bin, are never loaded."
        )
    return files


def _convert_once(name: str, path: Path) -> Weights:
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):  # the system frees it if its holder is killed
        try:
            return Weights.from_disk(path)  # by another process, meanwhile
        except ModelError:
            folder = Path(name) if Path(name).is_dir() else _download(name)
        _require_files(folder, name)
        _say(f"Converting {name} to int8, once, in {path.parent}")
        from .conversion import convert

        weights = convert(folder, name)
        weights.to_disk(path)
        return weights


def _download(name: str) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    import huggingface_hub as hub

    repository, _, revision = name.partition("@")
    if repository.count("/") > 1 or repository.startswith((".", "/", "~")) or "\\" in repository:
        raise ModelError(f"The verifier {name} is not a folder.")
    asked: dict[str, Any] = {
        "revision": revision or REVISIONS.get(repository),
        "allow_patterns": [*FILES, "tokenizer.json"],
    }
    with suppress(OSError, ValueError):  # the hub's own cache may have it already
        folder = Path(hub.snapshot_download(repository, local_files_only=True, **asked))
        _require_files(folder, name)
        return folder
    try:
        with hub.utils.disable_progress_bars():
            planned = hub.snapshot_download(repository, dry_run=True, **asked)
        size = sum(file.file_size for file in planned if file.will_download)
        _say(f"Downloading {repository}, {size / 1e6:,.0f} MB, from {hub.constants.ENDPOINT}")
        return Path(hub.snapshot_download(repository, **asked))
    except Exception as error:  # the hub's client raises those of its HTTP library too
        cause = "offline mode is on" if hub.is_offline_mode() else str(error.__cause__ or error)
        cause = cause.strip().partition("\n")[0].rstrip(".")
        raise ModelError(f"Can't download the verifier {name}: {cause}. {FOLDER_ADVICE}") from error


def _say(line: str) -> None:
    print(translated(line), file=sys.stderr, flush=True)
