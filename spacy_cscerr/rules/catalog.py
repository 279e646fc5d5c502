"""The built-in rules, and users' own from their files."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from math import prod
from os import PathLike
from pathlib import Path
from typing import Any, get_args

from ..errors import InputError
from ..text.decode import read_text
from ..types import CUSTOM, LANGUAGES, RULE_LABELS, Severity
from .page import Page
from .rule import Rule

RuleSource = str | PathLike[str] | Mapping[str, Any]
MAX_REPEATS = 100_000  # `regex` writes out the least number of repeats when it compiles
_ID = re.compile(r"\w[\w.-]*")
_LEAST_REPEATS = re.compile(r"\{(\d{1,20})(?:,\d*)?\}")
_KEYS: dict[str, tuple[Any, str]] = {
    "id": (str, "a string"),
    "pattern": (str, "a string"),
    "message": (str | dict, "a string, or a table by language"),
    "severity": (str, "a string"),
    "confident": (bool, "true or false"),
    "default": (bool, "true or false"),
    **dict.fromkeys(("suggestions", "wrong", "right"), (list, "a list of strings")),
}


@cache
def built_in_rules() -> tuple[Rule, ...]:
    folder = Path(__file__).parent / "data"
    return tuple(
        Rule(group=group, **fields)
        for group in RULE_LABELS
        if group != CUSTOM
        for fields in tomllib.loads((folder / f"{group}.toml").read_text("utf-8"))["rule"]
    )


def read_definitions(sources: RuleSource | Iterable[RuleSource] | None) -> list[dict[str, Any]]:
    """The checked tables of users' rules, from TOML files or as given."""
    definitions = []
    for source in [sources] if isinstance(sources, str | PathLike | Mapping) else sources or ():
        name = "rules" if isinstance(source, Mapping) else str(source)
        for number, fields in enumerate([source] if isinstance(source, Mapping) else _read(name)):
            try:
                _check(fields)
            except InputError as error:
                raise InputError(f"{name}: rule {fields.get('id', number + 1)}: {error}") from error
            definitions.append(dict(fields))
    return definitions


def users_rule(fields: Mapping[str, Any]) -> Rule:
    message = fields["message"]
    return Rule(**{**fields, "message": {"en": message} if isinstance(message, str) else message})


def _read(path: str) -> list[dict[str, Any]]:
    try:
        tables = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        hint = "; a pattern goes in 'single quotes'" if "\\" in str(error) else ""
        raise InputError(f"{path} isn't TOML: {error}{hint}") from error
    rules = tables.pop("rule", [])
    if tables or not isinstance(rules, list) or not all(isinstance(rule, dict) for rule in rules):
        raise InputError(f"{path}: each rule must stand under a line [[rule]]")
    return rules


def _check(fields: Mapping[str, Any]) -> None:
    import regex

    for key, value in fields.items():
        if key not in _KEYS:
            raise InputError(f"unknown key {key!r}; the keys are {', '.join(_KEYS)}")
        kind, wanted = _KEYS[key]
        items = value.values() if isinstance(value, dict) else value if kind is list else ()
        if not isinstance(value, kind) or not all(isinstance(item, str) for item in items):
            raise InputError(f"{key} must be {wanted}")
    if missing := [key for key in ("id", "pattern", "message") if not fields.get(key)]:
        raise InputError(f"it has no {missing[0]}")
    rule = users_rule(fields)
    if not _ID.fullmatch(rule.id):
        raise InputError("an id has only letters, digits, dots, dashes and underscores")
    if rule.severity not in get_args(Severity):
        raise InputError("severity must be error, warning or hint")
    if rule.message.keys() - set(LANGUAGES):
        raise InputError(f"the languages of a message are {', '.join(LANGUAGES)}")
    if prod(max(1, int(n)) for n in _LEAST_REPEATS.findall(rule.pattern)) > MAX_REPEATS:
        raise InputError(f"its counted repeats multiply to more than {MAX_REPEATS:,}")
    try:
        rule.patterns  # noqa: B018  (compiles it)
    except (regex.error, RecursionError) as error:
        raise InputError(f"bad pattern: {error}") from error
    for example in (*rule.wrong, *rule.right):
        if any(rule.hits(Page(example))) != (example in rule.wrong):
            if example in rule.wrong:
                raise InputError(f"it misses its example {example}")
            raise InputError(f"it flags its example {example}")
