"""The settings of a stage of training, and the clock that ends it."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from confection import Config, ConfigValidationError
from tqdm import tqdm

from ..errors import InputError, ModelError
from ..pretraining.settings import Schedule
from ..text.decode import read_text
from ..types import Task

N_REPORTS = 4

Item = TypeVar("Item")


@dataclass(frozen=True)
class Stage:
    """
    Attributes:
        positions: The stage ends after this many, padding included.
        minutes: Or after this long, unless 0.
        dropout: In the layers that train.
        adversary: For tuning a teacher: the size of an adversarial push, unless 0.
        optimizer: For a student: "muon" or "adamw".
        sources: The mixture, as for `spacy_cscerr.Mixture.v1`.
    """

    positions: float
    batch_positions: int
    learn_rate: float
    minutes: float = 0
    seed: int = 0
    dropout: float = 0.1
    adversary: float = 0.03
    optimizer: str = "muon"
    sources: dict[str, dict[str, Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name in ("positions", "batch_positions", "learn_rate"):
            if not isinstance(value := getattr(self, name), int | float) or value <= 0:
                raise InputError(f"{name} must be a number above 0, not {value!r}.")
        for name in ("dropout", "adversary"):
            if not isinstance(value := getattr(self, name), int | float) or not 0 <= value < 1:
                raise InputError(f"{name} must be a number from 0 to below 1, not {value!r}.")
        if self.optimizer not in ("muon", "adamw"):
            raise InputError(f"optimizer must be 'muon' or 'adamw', not {self.optimizer!r}.")

    def pace(
        self,
        items: Iterable[Item],
        size_of: Callable[[Item], int],
        report: Callable[[], Mapping[str, float]],
    ) -> Iterator[tuple[Item, float, float]]:
        """Each step's item, learning rate and share done, with `report` printed now and then."""
        schedule = Schedule(self.learn_rate, self.positions, self.minutes * 60 or math.inf)
        n_positions, done, start = 0, 0.0, None
        for item in items:
            start = start or time.monotonic()  # once the workers are up
            yield item, schedule.rate_at(done), done
            n_positions, seconds = n_positions + size_of(item), time.monotonic() - start
            earlier, done = done, schedule.share_done(n_positions, seconds)
            if int(done * N_REPORTS) > int(earlier * N_REPORTS):
                values = report()
                if not all(map(math.isfinite, values.values())):
                    raise ModelError("The loss is no longer finite. Lower the learning rate.")
                shown = " ".join(f"{name}={value:.4f}" for name, value in values.items())
                tqdm.write(f"{n_positions / 1e6:6.1f}M positions {seconds:5.0f} s  {shown}")
            if done >= 1:
                return


def read_stage(path: Path, name: str, overrides: Mapping[str, Any]) -> tuple[Task, Stage]:
    """The task of a config file, and its section `name`. Overrides that are None don't count."""
    given = {key: value for key, value in overrides.items() if value is not None}
    try:
        settings = Config().from_str(read_text(path))[name] | given
        task = settings.pop("task")
        stage = Stage(**settings)
    except (ConfigValidationError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} needs a [{name}] like distil_spelling.cfg's: {error}") from error
    if task not in ("spelling", "grammar"):
        raise InputError(f"The task in {path} must be 'spelling' or 'grammar', not {task!r}.")
    return task, stage
