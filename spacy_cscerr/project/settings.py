"""How to check a document, in layers: the settings file, its overrides, and then the options."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from ..rules.catalog import built_in_rules, read_definitions
from ..text.term_files import read_ignore, read_replacements
from ..types import CUSTOM, Component, FailOn, Language, ProfileSetting, Task


@dataclass(frozen=True, eq=False)
class Settings:
    """None leaves a value to the layers below.

    Attributes:
        verifier: "" switches the thorough mode off.
        definitions: Of the user's own rules.
        files: Those that the terms and rules were read from.
    """

    profile: ProfileSetting | None = None
    only: Component | None = None
    verifier: str | None = None
    model: str | None = None
    lang: Language | None = None
    fail_on: FailOn | None = None
    baseline: Path | None = None
    thresholds: Mapping[Task, float] = field(default_factory=dict)
    ignore: tuple[str, ...] = ()
    replacements: Mapping[str, str] = field(default_factory=dict)
    disable: tuple[str, ...] = ()
    enable: tuple[str, ...] = ()
    definitions: tuple[dict[str, Any], ...] = ()
    files: tuple[Path, ...] = ()

    def with_files(
        self, ignore: Iterable[Path], replacements: Iterable[Path], rules: Iterable[Path]
    ) -> Settings:
        ignore, replacements, rules = list(ignore), list(replacements), list(rules)
        return replace(
            self,
            ignore=(*(term for path in ignore for term in read_ignore(path)), *self.ignore),
            replacements={**read_replacements(*replacements), **self.replacements},
            definitions=(*read_definitions(rules), *self.definitions),
            files=(*self.files, *ignore, *replacements, *rules),
        )

    def overlaid(self, top: Settings) -> Settings:
        """Lists and tables add up, and where the two disagree, `top` wins."""
        values = {f.name: getattr(top, f.name) for f in fields(top) if f.default is None}
        redefined, switched = {rule["id"] for rule in top.definitions}, {*top.disable, *top.enable}
        groups = dict.fromkeys((rule["id"] for rule in self.definitions), CUSTOM)
        groups |= {rule.id: rule.group for rule in built_in_rules() if switched}

        def standing(names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(name for name in names if switched.isdisjoint((name, groups.get(name))))

        return replace(
            self,
            **{name: value for name, value in values.items() if value is not None},
            thresholds={**self.thresholds, **top.thresholds},
            ignore=self.ignore + top.ignore,
            replacements={**self.replacements, **top.replacements},
            disable=standing(self.disable) + top.disable,
            enable=standing(self.enable) + top.enable,
            definitions=tuple(rule for rule in self.definitions if rule["id"] not in redefined)
            + top.definitions,
            files=self.files + top.files,
        )
