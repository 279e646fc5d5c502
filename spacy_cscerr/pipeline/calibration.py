"""Give a pipeline's models their counts and their profiles."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from spacy.language import Language

from ..corpus.plain_text import stream_passages
from ..models.calibration import DevSet, calibrate, with_counts, with_statistics
from ..noise import ErrorTables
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
) -> None:
    count_text(nlp, text)
    for first, *others in lattice_checkers(nlp):
        first.set_weights(with_statistics(first.export(), tables))
        weights = calibrate(first.detector, [checker.task for checker in (first, *others)], sets)
        for checker in (first, *others):
            checker.set_weights(weights)
