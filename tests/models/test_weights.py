import numpy as np
import pytest

from spacy_cscerr import ModelError
from spacy_cscerr.runtime import weights as weights_module
from spacy_cscerr.runtime.folders import read_folder, write_folder
from spacy_cscerr.runtime.weights import Weights

MATRIX = np.random.default_rng(0).normal(size=(32, 8)).astype(np.float32)


def test_bytes_hold_arrays_and_meta_exactly():
    loaded = Weights.from_bytes(Weights({"w": MATRIX.T}, {"task": "spelling"}).to_bytes())
    assert loaded.meta == {"task": "spelling"} and np.array_equal(loaded.arrays["w"], MATRIX.T)


def test_rounding_is_close_and_cannot_overflow_avx2():
    compact = Weights({"w": MATRIX}).compact()
    assert compact.arrays["w"].dtype == np.int8
    assert 2 * 255 * int(np.abs(compact.arrays["w"]).max()) < 2**15
    assert np.abs(compact.floats("w") - MATRIX).max() <= np.abs(MATRIX).max() / 126


def test_a_newer_format_asks_for_an_upgrade(monkeypatch):
    with monkeypatch.context() as future:
        future.setattr(weights_module, "FORMAT_VERSION", 99)
        data = Weights({"w": MATRIX}).to_bytes()
    with pytest.raises(ModelError, match="format 99.*Upgrade"):
        Weights.from_bytes(data)


@pytest.mark.parametrize(
    "data", [b"", b"\x80\x04N.", Weights({"w": MATRIX}).to_bytes()[:-9]], ids=range(3)
)
def test_damaged_or_pickled_weights_are_refused(data):
    with pytest.raises(ModelError, match="Damaged"):
        Weights.from_bytes(data)


def test_one_task_cannot_take_the_others_weights(load_tiny):
    checker = load_tiny().get_pipe("spelling_detector").checker
    with pytest.raises(ModelError, match="for spelling"):
        checker.set_weights(checker.get_weights() | Weights({}, {"tasks": ["grammar"]}))


def test_a_folder_holds_one_network_and_nothing_of_an_earlier_one(tiny_folder, tmp_path):
    with pytest.raises(ModelError, match="one network, not 0"):
        read_folder(tmp_path)
    write_folder(tmp_path, read_folder(tiny_folder))
    write_folder(tmp_path, Weights({"w": MATRIX, "vocab.chars": np.arange(4)}, {"tasks": []}))
    assert read_folder(tmp_path).arrays.keys() == {"w", "vocab.chars"}
