"""Read `cscerr.toml`, or `[tool.spacy-cscerr]` in `pyproject.toml`."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple, get_args

from ..errors import CscerrError, InputError
from ..rules.catalog import read_definitions
from ..rules.rule_set import RuleSet, as_names
from ..text.decode import read_text
from ..text.term_files import as_replacements
from ..types import COMPONENTS, LANGUAGES, TASKS, THOROUGH, FailOn, ProfileSetting, Task
from .file_names import PYPROJECT
from .settings import Settings

TOOL = "spacy-cscerr"
_OUR_TABLE = re.compile(r"^\s*\[+\s*tool\s*\.\s*[\"']?spacy[-_]cscerr", re.MULTILINE)
_CHOICES = {
    "profile": get_args(ProfileSetting),
    "only": COMPONENTS,
    "lang": LANGUAGES,
    "fail-on": get_args(FailOn),
}
_FILE_LISTS = "ignore-files", "replacement-files", "rule-files"
_BY_PATH = (
    *("profile", "only", "threshold", "thorough", "fail-on", "disable", "enable", "rule"),
    *("ignore", "replacements", *_FILE_LISTS),
)
KEYS = (*_BY_PATH, "exclude", "lang", "baseline", "overrides")
OVERRIDE_KEYS = ("paths", *_BY_PATH)


class Patterns:
    """As in `.gitignore`."""

    def __init__(self, lines: list[str]) -> None:
        self._spec = None
        if lines:
            from pathspec import GitIgnoreSpec

            if slanted := [line for line in lines if re.search(r"\\(?![][!#?* ])", line)]:
                raise InputError(f"write the path {slanted[0]} with /, on Windows too")
            try:
                self._spec = GitIgnoreSpec.from_lines(re.sub(r"^(!?)\./", r"\1/", x) for x in lines)
            except (ValueError, re.error) as error:
                raise InputError(f"bad pattern: {error}") from error

    def match(self, name: str) -> bool:
        return bool(self._spec and self._spec.match_file(name))


class SettingsFile(NamedTuple):
    settings: Settings
    exclude: Patterns
    overrides: list[tuple[Patterns, Settings]]


def read_table(path: Path) -> dict[str, Any] | None:
    """None for a `pyproject.toml` that has nothing for us, even if it is broken."""
    text = read_text(path)
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        if path.name == PYPROJECT and not _OUR_TABLE.search(text):
            return None
        is_wide = re.search(r"(?m)^[^#\"'\n]*[“”‘’，＝【】\u3000\xa0]|[\"']\s*[，、]\s*[\"']", text)
        hint = (
            "; TOML's quotes, commas and spaces are the plain, half-width ones" if is_wide else ""
        )
        if re.search(r"(?m)(?:^|[{,])\s*[\u3400-\u9fff]+\s*=", text):
            hint = '; a Chinese key goes in "quotes"'
        raise InputError(f"{path} isn't TOML: {error}{hint}") from error
    tools = table["tool"] if isinstance(table.get("tool"), dict) else {}
    if "spacy_cscerr" in tools:
        raise InputError(f"{path}: the table is called [tool.{TOOL}]")
    if path.name != PYPROJECT:
        if TOOL in tools:
            raise InputError(f"{path}: [tool.{TOOL}] is for {PYPROJECT}; leave that line out here")
        return table
    if not isinstance(tools.get(TOOL, {}), dict):
        raise InputError(f"{path}: tool.{TOOL} must be a table")
    return tools.get(TOOL)


def parse_settings(path: Path, table: dict[str, Any], options: Settings) -> SettingsFile:
    """The `options` may bring rules that the file switches."""

    def require_known_rules(settings: Settings) -> None:
        if not options.model:  # which has rules of its own
            known = settings.overlaid(Settings(definitions=options.definitions)).definitions
            RuleSet(settings.disable, settings.enable, known)

    with _naming(str(path)):
        settings = _settings(table, KEYS, path.parent)
        require_known_rules(settings)
        overrides = []
        for number, own in enumerate(_tables(table, "overrides"), 1):
            with _naming(f"override {number}"):
                override = _settings(own, OVERRIDE_KEYS, path.parent)
                require_known_rules(settings.overlaid(override))
                if not (paths := _strings(own, "paths")):
                    raise InputError('it needs paths, such as paths = ["blog/"]')
                overrides.append((Patterns(paths), override))
        return SettingsFile(settings, Patterns(_strings(table, "exclude")), overrides)


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except CscerrError as error:
        raise InputError(f"{place}: {error}") from error


def _settings(table: Mapping[str, Any], keys: Collection[str], folder: Path) -> Settings:
    _require_known(table, keys)
    for key, choices in _CHOICES.items():
        if key in table and table[key] not in choices:
            raise InputError(f"{key} must be one of {', '.join(choices)}; not {table[key]!r}")
    thorough = _value(table, "thorough", bool, "true or false")
    baseline = _value(table, "baseline", str, "a file's name")
    pairs = _value(table, "replacements", dict, 'a table, such as { "己经" = "已经" }') or {}
    if misplaced := [key for key in pairs if key in KEYS]:
        raise InputError(f"{misplaced[0]} must stand above the line [replacements]")
    ignore = _strings(table, "ignore")
    if files := [term for term in ignore if re.search(r"\.(txt|[ct]sv)$", term)]:
        raise InputError(f"ignore lists terms; the file {files[0]} goes in ignore-files")
    return Settings(
        profile=table.get("profile"),
        only=table.get("only"),
        verifier=None if thorough is None else THOROUGH if thorough else "",
        lang=table.get("lang"),
        fail_on=table.get("fail-on"),
        baseline=folder / baseline if baseline else None,
        thresholds=_thresholds(table.get("threshold", {})),
        ignore=tuple(ignore),
        replacements=as_replacements(pairs),
        disable=as_names(_strings(table, "disable")),
        enable=as_names(_strings(table, "enable")),
        definitions=tuple(read_definitions(_tables(table, "rule"))),
    ).with_files(*([folder / name for name in _strings(table, key)] for key in _FILE_LISTS))


def _require_known(table: Mapping[str, Any], keys: Collection[str], prefix: str = "") -> None:
    for key in table:
        if key in KEYS and key not in keys:
            raise InputError(f"{prefix}{key} can't stand here; move it above the first [table]")
        if key not in keys:
            close = get_close_matches(key.lower(), keys, 1)
            advice = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(keys)}"
            raise InputError(f"unknown key {prefix + key!r}; {advice}")


def _value(table: Mapping[str, Any], key: str, kind: type, wanted: str) -> Any:
    if key in table and not isinstance(table[key], kind):
        raise InputError(f"{key} must be {wanted}")
    return table.get(key)


def _list_of(kind: type, table: Mapping[str, Any], key: str, wanted: str) -> list[Any]:
    items = _value(table, key, list, wanted) or []
    if not all(isinstance(item, kind) for item in items):
        raise InputError(f"{key} must be {wanted}")
    return items


def _strings(table: Mapping[str, Any], key: str) -> list[str]:
    return _list_of(str, table, key, f'a list of strings, as in {key} = ["..."]')


def _tables(table: Mapping[str, Any], key: str) -> list[dict[str, Any]]:
    return _list_of(dict, table, key, f"tables, each under a line [[{key}]]")


def _thresholds(value: Any) -> dict[Task, float]:
    by_task = value if isinstance(value, dict) else dict.fromkeys(TASKS, value)
    _require_known(by_task, TASKS, "threshold.")
    for score in by_task.values():
        if type(score) not in (int, float) or not 0 <= score <= 1:
            raise InputError(f"a threshold must be a number from 0 to 1, not {score!r}")
    return by_task
