import numpy as np
import pytest
import torch

from spacy_cscerr.detection.grammar.tags import INSIDE, PIVOT, STARTS, TYPO
from spacy_cscerr.models.networks import build_network
from spacy_cscerr.runtime.folders import read_folder, vocabulary_of
from spacy_cscerr.text.vocab import PAD
from spacy_cscerr.training.losses import WEIGHTS, Objective
from spacy_cscerr.training.targets import encode_rows
from spacy_cscerr.types import TASKS, Gold, TextError


def error(start, end, label, suggestion):
    return TextError(start, end, label, suggestions=[suggestion])


TEXT = "我门在在图看书认真"
ERRORS = [
    error(1, 2, "spelling", "们"),
    error(2, 3, "R", ""),
    error(5, 5, "M", "书馆"),
    error(5, 9, "W", "认真看书"),
]


@pytest.fixture(scope="module")
def weights(tiny_folder):
    return read_folder(tiny_folder)


@pytest.fixture(scope="module")
def encode(weights):
    return lambda *rows: next(encode_rows(rows, vocabulary_of(weights), 4096))


def test_targets_stand_where_the_errors_are(encode, weights):
    batch, decode = encode(Gold(TEXT, ERRORS, TASKS)), vocabulary_of(weights).decode

    def places(values):
        return (np.flatnonzero(values[:, 0]) - 1).tolist()

    starts = {label: places(batch.tags[..., column]) for label, column in STARTS.items()}
    assert starts == {"S": [1], "R": [2], "M": [5], "W": [5]}
    assert places(batch.tags[..., TYPO]) == places(batch.replacement) == [1]
    assert places(batch.tags[..., INSIDE["W"]]) == [5, 6, 7, 8]
    assert places(batch.tags[..., PIVOT]) == [7] and places(batch.insertion) == [5]
    answers = batch.replacement[2, 0], batch.insertion[6, 0], batch.phrases[0, -1]
    assert decode(answers) == "们书馆" and batch.phrases[1, -1] == PAD
    assert decode(batch.right[[1, 2, 4], 0]) == "我们在" and batch.right[3, 0] == PAD


def test_a_row_counts_only_for_its_own_tasks(encode):
    spelling = encode(Gold(TEXT, ERRORS[:1], ("spelling",)))
    assert spelling.counted[1:-1, 0, TYPO].all() and not spelling.counted[..., :TYPO].any()
    assert not encode(Gold(TEXT, ERRORS, ())).counted.any()
    # A wrong word of the CGED scheme may or may not be a typo.
    grammar = encode(Gold(TEXT, [error(1, 2, "S", "们")], ("grammar",)))
    assert grammar.counted[1:4, 0, TYPO].tolist() == [True, False, True]


@pytest.mark.parametrize("tells", [False, True])
def test_particles_count_only_in_a_source_that_tells_them_apart(encode, tells):
    batch = encode(Gold("认真的看书", [], TASKS, tells))
    assert batch.counted[2:5, 0, TYPO].tolist() == [True, tells, True]


def test_traditional_errors_are_learnt_in_simplified_script(encode, weights):
    batch = encode(Gold("我 門在圖書館", [error(2, 3, "spelling", "們")], TASKS))
    assert vocabulary_of(weights).decode(batch.right[1:-1, 0]) == "我们在图书馆"


def test_padding_adds_no_loss(encode, weights):
    network, rows = (
        build_network(weights).eval(),
        [Gold(TEXT, ERRORS, TASKS), Gold("看书", [], TASKS)],
    )

    def losses(*own):
        return Objective(encode(*own), torch.device("cpu")).losses(network)

    torch.testing.assert_close(losses(*rows), sum(map(losses, rows)), rtol=1e-4, atol=1e-4)


def test_every_loss_can_be_learnt(encode, weights):
    torch.manual_seed(0)
    errors = [error(1, 2, "spelling", "家"), *ERRORS[1:]]
    objective = Objective(encode(Gold(TEXT, errors, TASKS)), torch.device("cpu"))
    network = build_network(weights)
    optimizer, history = torch.optim.Adam(network.parameters(), 0.01), []
    for _ in range(60):
        optimizer.zero_grad()
        (losses := objective.losses(network)).sum().backward()
        optimizer.step()
        history.append(dict(zip(WEIGHTS, losses.tolist(), strict=True)))
    assert [name for name in WEIGHTS if history[-1][name] >= history[0][name] / 4] == []
