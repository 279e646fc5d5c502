"""Give a pipeline's models their counts and their profiles."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from spacy.language import Language

from ..corpus.plain_text import stream_passages
from ..detection.detector import Detector
from ..models.calibration import DevSet, calibrate, calibrate_verifier, with_counts, with_statistics
from ..noise import ErrorTables
from ..verifiers.store import load_verifier
from .assembly import lattice_checkers


def count_text(nlp: Language, text: Path | None, n_passages: int | None = None) -> None:
    for checkers in lattice_checkers(nlp):
        passages = islice(stream_passages(text), n_passages) if text else None
        weights = with_counts(checkers[0].export(), passages)
        for checker in checkers:
            checker.set_weights(weights)


def calibrate_pipeline(
    nlp: Language,
    sets: Sequence[DevSet],
    tables: ErrorTables,
    text: Path | None,
    verifier: str | None = None,
) -> None:
    """With a `verifier`, for that too."""
    masked = load_verifier(verifier) if verifier else None  # before the long work, as it may fail
    count_text(nlp, text)
    for first, *others in lattice_checkers(nlp):
        first.set_weights(with_statistics(first.export(), tables))
        weights = calibrate(first.detector, [checker.task for checker in (first, *others)], sets)
        if masked:
            weights = calibrate_verifier(Detector(weights, first.detector.run), masked, sets)
        for checker in (first, *others):
            checker.set_weights(weights)
