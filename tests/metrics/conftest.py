import os
from pathlib import Path

import pytest


@pytest.fixture
def toy_pairs():
    """The (gold, predicted) pairs of two official example files in the mirror."""
    if not (mirror := os.environ.get("CSCERR_MIRROR")):
        pytest.skip("CSCERR_MIRROR is not set")

    def read_pairs(read, *names):
        skipped = []
        truth, result = (read(next(Path(mirror).rglob(name)), skipped) for name in names)
        assert not skipped and truth.keys() == result.keys()
        return [(truth[id], result[id]) for id in truth]

    return read_pairs
