"""How well a network does on the dev sets, as it is in training."""

from pathlib import Path
from typing import Any

from torch import nn

from ..corpus.stream import read_sets
from ..detection.detector import Detector
from ..detection.engine import find_errors
from ..models.lattice import LatticeChecker
from ..models.torch_runner import TorchRunner
from ..pipeline.scorers import METRICS

MEASURES = {"spelling": "char_f", "grammar": "position_f"}
THRESHOLDS = {"spelling": (0.2, 0.3, 0.4, 0.5, 0.6), "grammar": (0.1, 0.13, 0.16, 0.2, 0.25)}


class DevScores:
    """Each set's best F1 at any of a few thresholds; for correct text, the middle one's alarms."""

    def __init__(self, checker: LatticeChecker, corpus: Path) -> None:
        self._checker = checker
        self._sets: dict[str, Any] = read_sets(corpus / "dev" / checker.task)

    def __call__(self, network: nn.Module) -> dict[str, float]:
        checker, was_training, scores = self._checker, network.training, {}
        detector = Detector(checker.get_weights(), TorchRunner(network))
        thresholds, measure = THRESHOLDS[checker.task], MEASURES[checker.task]
        for name, passages in self._sets.items():
            gold = [passage.errors for passage in passages]
            found = find_errors([p.text for p in passages], {detector: min(thresholds)})
            kept = ([[e for e in errors if e.score >= t] for errors in found] for t in thresholds)
            rows = [METRICS[checker.task](zip(gold, errors, strict=True)) for errors in kept]
            if any(gold):
                scores[f"{name}.{measure}"] = max(row[measure] for row in rows)
            else:
                scores[f"{name}.fpr"] = rows[len(rows) // 2]["fpr"]
        network.train(was_training)
        return scores
