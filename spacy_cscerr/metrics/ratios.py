"""The arithmetic that the two scorers share."""

from collections.abc import Iterable, Sequence

from ..types import TextError

# The gold errors and the predicted errors of each unit.
Pairs = Iterable[tuple[Sequence[TextError], Sequence[TextError]]]


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def prf(name: str, n_hits: int, n_predicted: int, n_gold: int) -> dict[str, float]:
    return {
        f"{name}_p": ratio(n_hits, n_predicted),
        f"{name}_r": ratio(n_hits, n_gold),
        f"{name}_f": ratio(2 * n_hits, n_predicted + n_gold),
    }
