"""What a Unix shell does to arguments, for where Windows has done none of it."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path


def unquoted(argument: str) -> str:
    """On Windows, Weasel passes on the quotes of project.yml, and cmd.exe single quotes."""
    is_quoted = len(argument) > 1 and argument[0] == argument[-1] and argument[0] in "'\""
    if is_quoted and not os.path.lexists(argument):
        argument = argument[1:-1]
    is_in_home = argument.startswith(("~/", "~\\"))
    return os.path.expanduser(argument) if is_in_home else argument  # noqa: PTH111


def expand_wildcards(paths: Iterable[Path | str]) -> list[str]:
    """Only * and ? are wild, as in cmd.exe, and only if no file has that very name."""
    expanded = []
    for name in map(str, paths):
        pattern = name.replace("[", "[[]")
        matches = [] if os.path.lexists(name) else glob.glob(pattern, recursive=True)  # noqa: PTH207
        expanded += sorted(matches) or [name]
    return expanded
