"""Choose the command's language, and make Typer speak it."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..messages import set_language, translated
from ..messages.locales import locale_language
from ..project.file_names import FILE_NAMES
from ..types import LANGUAGES, Language

TRANSLATED = "check", "filter", "lsp", "serve"
RICH_WORDS = (
    *("ARGUMENTS_PANEL_TITLE", "OPTIONS_PANEL_TITLE", "COMMANDS_PANEL_TITLE", "ERRORS_PANEL_TITLE"),
    *("DEFAULT_STRING", "ENVVAR_STRING", "REQUIRED_LONG_STRING", "RICH_HELP", "ABORTED_TEXT"),
)


@contextmanager
def speaking(group: Any, args: Sequence[str]) -> Iterator[None]:
    """The line is read before Typer parses it, since help and complaints come during that."""
    words = list(takewhile(lambda word: word != "--", args))
    name = next((word for word in words if word in group.commands), None)
    with ExitStack() as stack:
        stack.callback(set_language, "en")
        if name in (None, *TRANSLATED):
            config = _value(words, "--config")
            lang = _known(_value(words, "--lang"))
            choose_language(lang, Path(), Path(config) if config else None, "--isolated" in words)
            for command in filter(None, [group, group.commands.get(name)]):
                command.get_usage = partial(_usage, command.get_usage, stack)
        yield


def choose_language(
    lang: Language | None, path: Path, config: Path | None, is_isolated: bool
) -> None:
    """The option, else the settings that hold for `path`, else the locale."""
    lang = lang or (None if is_isolated else _settings_language(path, config)) or locale_language()
    set_language(lang)
    for stream in (sys.stdout, sys.stderr):
        # As reports are: a file may get both, and the system's encoding may have no Chinese.
        if lang != "en" and isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def translating_complaints() -> Iterator[None]:
    """Typer's, about a bad command line."""
    try:
        yield
    except Exception as error:
        if hasattr(error, "format_message"):
            message = translated(error.format_message())
            error.format_message = lambda: message
        raise


def _value(words: list[str], option: str) -> str | None:
    """The last one given."""
    split = [part for w in words for part in (w.split("=", 1) if w.startswith("--") else [w])]
    return dict(pairwise(split)).get(option)


def _known(name: object) -> Language | None:
    return next((lang for lang in LANGUAGES if lang == name), None)


def _settings_language(path: Path, config: Path | None) -> Language | None:
    """Only that key is read, so that it holds for complaints about the others."""
    with suppress(InputError, OSError, ValueError):  # the command itself reports these
        start = Path(os.path.abspath(path))  # noqa: PTH100  (as `Projects` does)
        folders = [start, *start.parents]
        files = [config] if config else [folder / name for folder in folders for name in FILE_NAMES]
        for file in filter(Path.is_file, files):
            from ..project.settings_file import read_table

            if (table := read_table(file)) is not None:
                return _known(table.get("lang"))
    return None


def _usage(english: Any, stack: ExitStack, ctx: Any) -> str:
    """Each help and complaint starts with this line, so other runs needn't load Rich."""
    from typer import rich_utils

    changes: dict[str, Any] = {name: translated(getattr(rich_utils, name)) for name in RICH_WORDS}
    changes["highlighter"] = partial(_folding, rich_utils.highlighter)
    for name, value in changes.items():
        stack.callback(setattr, rich_utils, name, getattr(rich_utils, name))
        setattr(rich_utils, name, value)
    command = ctx.command
    for part in [command, *command.get_params(ctx), *getattr(command, "commands", {}).values()]:
        for key in ("help", "rich_help_panel"):
            if isinstance(text := getattr(part, key, None), str):
                setattr(part, key, "\n\n".join(map(translated, text.split("\n\n"))))
    return english(ctx).replace("Usage:", translated("Usage:"), 1).replace("： ", "：", 1)


def _folding(highlight: Any, text: Any) -> Any:
    """Chinese has no spaces to break a line at, and a table would cut off the rest."""
    text = highlight(text)
    text.overflow = "fold"
    return text
