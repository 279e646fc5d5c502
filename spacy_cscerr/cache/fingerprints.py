"""All that findings depend on, besides the text and the settings."""

import hashlib
import platform
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path

from ..about import __version__
from .store import Store, key_of

PACKAGE = Path(__file__).parents[1]
LIBRARIES = (
    *("docutils", "lxml", "markdown-it-py", "mdit-py-plugins", "numpy", "onnxruntime", "opencc"),
    *("pypdfium2", "pypinyin", "pyyaml", "regex", "rjieba", "spacy", "tokenizers", "torch"),
)


def package_fingerprint(store: Store) -> bytes:
    """By its code and weights too, since a checkout changes while its version stays."""
    system = sys.version_info[:2], platform.machine()
    return key_of(__version__, _contents(PACKAGE, store), system, *map(_version, LIBRARIES))


def model_fingerprint(name: str | None, store: Store) -> object:
    """Of a folder or an installed package. A model on the hub has only its name."""
    folders = [Path(name)] if name and Path(name).is_dir() else []
    if name and name.isidentifier() and (spec := find_spec(name)):
        folders += map(Path, spec.submodule_search_locations or ())
    return name, [_contents(folder, store) for folder in folders]


def _contents(folder: Path, store: Store) -> str:
    """Files are hashed again only if they were touched, so a new install keeps the cache."""
    files = sorted(_files(folder))
    stats = [(s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in map(Path.stat, files)]
    key = key_of("contents", [str(file.absolute()) for file in files], stats)
    if not (digest := store.get(key)):
        named = [(file.relative_to(folder).as_posix(), _hash(file)) for file in files]
        store.put(key, digest := key_of(named).hex())
    return digest


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in folder.walk(follow_symlinks=True):
        folders[:] = [name for name in folders if name not in ("__pycache__", ".git")]
        yield from filter(Path.is_file, (parent / name for name in names))


def _hash(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _version(library: str) -> str | None:
    with suppress(PackageNotFoundError):
        return version(library)
    return None
