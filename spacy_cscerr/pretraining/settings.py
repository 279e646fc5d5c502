"""What a pretraining run is asked to do."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Recipe:
    """What a run keeps from its start to its end, however often it is resumed.

    Attributes:
        start: An encoder to continue from, whose vocabulary and sizes stay.
        tables: Error tables; the bundled ones by default.
        sizes: Fields of `Sizes`. `n_chars` and `n_words` are upper limits.
        batch_positions: Positions in a step, padding included.
    """

    batch_positions: int
    start: Path | None = None
    tables: Path | None = None
    sizes: dict[str, int] = field(default_factory=dict)
    optimizer: str = "muon"
    seed: int = 0


@dataclass(frozen=True)
class Schedule:
    """When a run ends, and its learning rate until then: a rise, a plateau and a linear fall."""

    learn_rate: float
    positions: float
    seconds: float = float("inf")

    WARM_UP = 0.02
    PLATEAU_END = 0.3

    def share_done(self, positions: int, seconds: float) -> float:
        return min(1.0, max(positions / self.positions, seconds / self.seconds))

    def rate_at(self, done: float) -> float:
        factor = min(done / self.WARM_UP, 1, (1 - done) / (1 - self.PLATEAU_END))
        return self.learn_rate * max(factor, 0.01)


@dataclass
class Progress:
    """How far a run has come. The next step takes batch `batch` of pool `pool`."""

    steps: int = 0
    positions: int = 0
    seconds: float = 0.0
    pool: int = 0
    batch: int = 0
