"""The options that `check`, `filter`, `serve` and `lsp` share."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..types import TASKS, Component, ProfileSetting

if TYPE_CHECKING:
    from ..project.settings import Settings

LANG_HELP = "en, zh or zh-hant; else by locale."
_checking = partial(typer.Option, rich_help_panel="Checking")

Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="Such as gbk or big5; else detected.", rich_help_panel="Input"
    ),
]
Ignore = Annotated[list[Path] | None, _checking(metavar="FILE", help="Terms never to flag.")]
Replacements = Annotated[
    list[Path] | None,
    _checking(metavar="FILE", help="Wrong → right pairs always to flag."),
]
Profile = Annotated[
    ProfileSetting | None,
    _checking(metavar="NAME", help="published, draft or learner; else auto."),
]
Thorough = Annotated[
    bool, _checking("--thorough", help="Find more, slowly; downloads 412 MB once.")
]
Verifier = Annotated[
    str | None, _checking(metavar="NAME", help="Thorough, with this folder or hub model.")
]
Only = Annotated[
    Component | None, _checking(metavar="NAME", help="Only spelling, grammar or rules.")
]
Disable = Annotated[
    list[str] | None,
    _checking(metavar="IDS", help="Switch off rules, such as de-particle."),
]
Enable = Annotated[
    list[str] | None, _checking(metavar="IDS", help="Switch on rules, such as style.")
]
Rules = Annotated[list[Path] | None, _checking(metavar="FILE", help="Your own rules, in TOML.")]
Threshold = Annotated[
    float | None, _checking(min=0, max=1, metavar="SCORE", help="The lowest score to report.")
]
Model = Annotated[str | None, _checking(metavar="NAME", help="A pipeline that you trained.")]
Jobs = Annotated[
    int | None,
    _checking(
        "--jobs",
        "-j",
        min=1,
        metavar="N",
        help="Processes of one core each.",
    ),
]


def as_settings(
    *,
    ignore: list[Path] | None,
    replacements: list[Path] | None,
    rules: list[Path] | None,
    disable: list[str] | None,
    enable: list[str] | None,
    threshold: float | None,
    **others: Any,
) -> Settings:
    """The checking options, with their files read. `others` are fields of `Settings`."""
    from ..project.settings import Settings
    from ..rules.rule_set import as_names

    return Settings(
        thresholds={} if threshold is None else dict.fromkeys(TASKS, threshold),
        disable=as_names(disable),
        enable=as_names(enable),
        **others,
    ).with_files(ignore or (), replacements or (), rules or ())
