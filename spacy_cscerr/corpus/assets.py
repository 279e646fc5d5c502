"""Verify the downloaded corpora, since `spacy project assets` lets a wrong checksum pass."""

import hashlib
from pathlib import Path, PurePosixPath

import srsly

from ..errors import InputError
from ..text.decode import read_text

CORPORA_DEST = PurePosixPath("assets/corpora")


def read_checksums(project: Path) -> dict[str, str]:
    """The md5 that project.yml gives each corpus file, by its path below assets/corpora."""
    text = read_text(project)
    try:
        assets = srsly.yaml_loads(text)["assets"]
        checksums = {
            str(dest.relative_to(CORPORA_DEST)): str(asset["checksum"])
            for asset in assets
            if (dest := PurePosixPath(asset["dest"])).is_relative_to(CORPORA_DEST)
        }
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{project}: expected `assets`, each with a dest and checksum") from error
    if not checksums:
        raise InputError(f"{project} lists no asset under {CORPORA_DEST}")
    return checksums


def verify_assets(root: Path, project: Path) -> None:
    """Raises InputError, naming the files, unless `root` holds every corpus file unchanged."""
    problems = []
    for name, expected in read_checksums(project).items():
        if not (path := root / name).is_file():
            problems.append(f"{path} is missing")
        elif (md5 := hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest()) != expected:
            problems.append(f"{path} has the md5 {md5}, not {expected}; delete it")
    if problems:
        more = [f"... and {len(problems) - 10} more"] if len(problems) > 10 else []
        advice = "Run `spacy project assets` to fetch what is missing."
        raise InputError("\n".join([*problems[:10], *more, advice]))
