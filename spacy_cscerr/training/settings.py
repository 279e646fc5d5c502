"""The config of a run: its data, and its stages."""

import configparser
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from confection import Config, ConfigValidationError

from ..errors import InputError
from ..text.decode import read_text

BUNDLED, NEW = "bundled", "new"
RANKS = ("tower_rank", "top_rank")
WARM_UP, PLATEAU_END = 0.02, 0.3  # as shares of a stage


@dataclass(frozen=True)
class Stage:
    """A section of `[stages]`; docs/training.md explains each setting."""

    sources: dict[str, dict[str, Any]]
    positions: float
    learn_rate: float
    batch_positions: int = 0
    start: str = BUNDLED
    bert: str = ""
    sizes: dict[str, int] = field(default_factory=dict)
    teachers: list[str] = field(default_factory=list)
    minutes: float = 0
    dropout: float = 0.0
    adversary: float = 0.0
    optimizer: str = "muon"
    frozen_tables: bool = False

    def __post_init__(self) -> None:
        for name in ("positions", "learn_rate"):
            if not isinstance(value := getattr(self, name), int | float) or value <= 0:
                raise ValueError(f"{name} must be a number above 0, not {value!r}")
        for name, limit in (
            ("dropout", 1),
            ("adversary", 1),
            ("minutes", math.inf),
            ("batch_positions", math.inf),
        ):
            if not isinstance(value := getattr(self, name), int | float) or not 0 <= value < limit:
                raise ValueError(f"{name} must be a number from 0 to below {limit}, not {value!r}")
        if self.optimizer not in ("muon", "adamw"):
            raise ValueError(f'optimizer must be "muon" or "adamw", not {self.optimizer!r}')
        if self.sizes.keys() - RANKS and self.start != NEW:
            raise ValueError(
                f"a network keeps its sizes, but for {' and '.join(RANKS)}: "
                f'give the others only with start = "{NEW}"'
            )
        if not all(isinstance(size, int) for size in self.sizes.values()):
            raise ValueError(f"sizes must be whole numbers, not {self.sizes!r}")

    def share_done(self, positions: int, seconds: float) -> float:
        return min(1.0, max(positions / self.positions, seconds / (60 * self.minutes or math.inf)))

    def rate_at(self, done: float) -> float:
        """A rise, a plateau and a linear fall."""
        return self.learn_rate * max(0.01, min(done / WARM_UP, 1, (1 - done) / (1 - PLATEAU_END)))


@dataclass(frozen=True)
class Run:
    """The section `[run]`, with the stages in order."""

    stages: dict[str, Stage]
    corpus: str = ""
    text: str = ""
    dev: str = ""
    tables: str = ""
    seed: int = 0
    checkpoint_minutes: float = 10

    def __post_init__(self) -> None:
        if bool(self.corpus) == bool(self.text):
            raise ValueError("give either run.corpus or run.text")


def read_config(path: Path, overrides: Mapping[str, Any]) -> Run:
    try:
        config = Config().from_str(read_text(path), overrides=dict(overrides))
        stages = {}
        for name, settings in config["stages"].items():
            sources = {k: v for section in settings["sources"] for k, v in config[section].items()}
            stages[name] = Stage(**settings | {"sources": sources})
        needed = {*([config["run"].pop("goal")] if "goal" in config["run"] else stages)}
        for name in reversed(stages):
            needed |= {stages[name].start, *stages[name].teachers} if name in needed else set()
        if not (stages := {name: stage for name, stage in stages.items() if name in needed}):
            raise ValueError("run.goal must name a stage")
        return Run(stages, **config["run"])
    except KeyError as error:
        raise InputError(f"{path} lacks {error}; compare it with configs/pretrain.cfg.") from error
    except (configparser.Error, ConfigValidationError, TypeError, ValueError) as error:
        raise InputError(f"{path}: {' '.join(str(error).split())}") from error
