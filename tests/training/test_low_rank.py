import numpy as np
import pytest
import torch

from spacy_cscerr.detection.batches import Batch
from spacy_cscerr.models.networks import build_network, with_graphs
from spacy_cscerr.models.torch_runner import TensorRunner
from spacy_cscerr.noise import ErrorGenerator
from spacy_cscerr.pipeline.loading import load_pipeline
from spacy_cscerr.runtime.folders import read_folder, vocabulary_of
from spacy_cscerr.runtime.int8 import Int8Runner
from spacy_cscerr.text.windows import split_windows
from spacy_cscerr.training.low_rank import Moments, with_ranks
from spacy_cscerr.training.targets import encode_rows
from spacy_cscerr.types import TASKS, Gold

CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def start(tiny_folder):
    return read_folder(tiny_folder)


@pytest.fixture(scope="module")
def reduced(start, lines):
    passages = ErrorGenerator(typo_rate=0.05, grammar_rate=0.03).corrupt(lines)
    rows = [Gold(passage.text, passage.errors, TASKS) for passage in passages]
    batches = list(encode_rows(rows, vocabulary_of(start), 512))
    return lambda weights, **ranks: with_ranks(weights, ranks, batches, CPU)


@pytest.fixture(scope="module")
def inputs(start, lines):
    batch = Batch([split_windows(line)[0] for line in lines[:7]], vocabulary_of(start))
    return [*map(torch.tensor, batch.inputs)]


def distance(network, weights, inputs):
    """Between the tag logits, on average."""
    with torch.no_grad():
        gaps = network(*inputs)[0] - build_network(weights).eval()(*inputs)[0]
    return float(gaps[inputs[3][..., 0] > 0].abs().mean())


def test_the_direction_that_the_loss_needs_is_kept_over_one_that_varies_more():
    torch.manual_seed(0)
    x = torch.randn(2000, 2) * torch.tensor([10.0, 1.0]) + 3
    moments = Moments()
    moments.add(x, torch.randn(2000, 1) * torch.tensor([0.0, 1.0]))
    down, up, mean = moments.projection(1)
    restored = mean + (x - mean) @ down.T @ up.T
    assert (restored - x)[:, 1].abs().max() < 0.01 and (restored - x)[:, 0].std() > 9


def test_the_full_rank_loses_nothing_and_lower_ones_lose_more_and_more(start, reduced, inputs):
    weights, distances = start, []
    for rank in (24, 20, 4):  # each is made from the one before
        weights = reduced(weights, tower_rank=rank, top_rank=rank + 8)
        assert weights.arrays["encoder.top.0.lstm.readers.1.weight_ih_l0"].shape[1] == rank + 8
        distances.append(distance(build_network(start).eval(), weights, inputs))
    assert distances[0] < 1e-3 < distances[1] < distances[2] / 3
    assert reduced(weights, tower_rank=4) is weights


@pytest.mark.parametrize("n_threads", [1, 3])
def test_an_int8_teacher_answers_as_its_network_does(
    start, reduced, inputs, monkeypatch, n_threads
):
    monkeypatch.setattr(torch, "get_num_threads", lambda: n_threads)
    weights = reduced(start, top_rank=24)
    assert distance(TensorRunner(Int8Runner(with_graphs(weights))), weights, inputs) < 0.1


def test_a_stage_lowers_the_ranks_and_later_ones_keep_them(train, tiny_folder, tmp_path):
    small = {"sizes": {"tower_rank": 20, "top_rank": 24}, "teachers": [str(tiny_folder)]}
    train("out", small=small | {"learn_rate": 1e-4}, more={"start": "small", "learn_rate": 1e-5})
    arrays = read_folder(tmp_path / "out/more").arrays
    assert np.shape(arrays["encoder.leftward.layers.0.reduce.weight"]) == (20, 24)
    doc = load_pipeline(str(tmp_path / "out/more"))("老师己经去医院检查身体。")
    assert doc._.corrected == "老师已经去医院检查身体。"


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        ({"top_rank": 33}, "top_rank must be from 1 to 32"),
        ({"tower_rank": -1}, "tower_rank must be from 1 to 24"),
        ({"top_rank": "few"}, "whole numbers"),
        ({"top_width": 16}, "keeps its sizes"),
    ],
)
def test_other_sizes_are_refused(train, sizes, message):
    assert message in train("out", net={"sizes": sizes}, status=2)
