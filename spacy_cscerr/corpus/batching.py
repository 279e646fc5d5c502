"""Batches of similar lengths, in random order."""

import random
from collections.abc import Callable, Iterable
from typing import Any

from spacy import registry
from spacy.training.batchers import minibatch_by_padded_size


@registry.batchers("spacy_cscerr.ShuffledBatches.v1")
def build_shuffled_batches_v1(size: int) -> Callable[[Iterable[Any]], list[list[Any]]]:
    """Cuts a finite corpus into batches that pad to `size` tokens at most, and shuffles them.

    spaCy's own batcher goes from short to long, so a model drifts towards whichever corpus has the
    longest texts.
    """

    def batch(examples: Iterable[Any]) -> list[list[Any]]:
        examples = list(examples)
        batches = list(minibatch_by_padded_size(examples, size, buffer=max(1, len(examples))))
        random.shuffle(batches)
        return batches

    return batch
