"""A folder of correct text: .txt or .txt.xz files with one passage a line."""

import lzma
from pathlib import Path

from ..errors import InputError
from ..text.decode import decode
from .source import numbered_lines


def find_text_files(folder: Path) -> dict[str, Path]:
    """The files by name, without their suffixes."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder; give a folder of .txt or .txt.xz files")
    files: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        name = Path(path.name.removesuffix(".xz"))
        if path.is_file() and name.suffix.lower() == ".txt" and not path.name.startswith("."):
            if name.stem in files:
                raise InputError(f"{files[name.stem]} and {path} have one name; rename either")
            files[name.stem] = path
    if not files:
        raise InputError(f"{folder} holds no .txt or .txt.xz file")
    return files


def read_text_lines(path: Path) -> list[str]:
    try:
        data = path.read_bytes()
        text, _ = decode(lzma.decompress(data) if path.suffix == ".xz" else data)
    except (InputError, OSError, lzma.LZMAError) as error:
        raise InputError(f"{path}: {error}") from error
    return [line.strip() for _, line in numbered_lines(text)]
