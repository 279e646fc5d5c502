"""The batched layers against plain transcriptions of their equations, and against enumeration."""

import runpy
from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest
import torch
from torch.testing import assert_close

from spacy_cscerr.baselines.nn.crf import CRF
from spacy_cscerr.baselines.nn.fusion_lattice import FusionLattice, FusionLatticeShape
from spacy_cscerr.baselines.nn.window_bilstm import WindowBiLSTM, WindowBiLSTMShape

TRANSCRIPTION = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "lattice_batching.py")
N_IDS = 9


def randomised(module, seed):
    """In double precision, and without the zeros that some parameters start from."""
    torch.manual_seed(seed)
    for parameter in module.double().parameters():
        torch.nn.init.normal_(parameter, std=0.7)
    return module


def random_lengths(random, longest):
    lengths = torch.tensor([random.randint(1, longest) for _ in range(random.randint(1, 4))])
    return lengths, torch.arange(lengths.max())[:, None] < lengths


def assert_same_gradients(module, first, second):
    parameters = dict(module.named_parameters())
    gradients = (
        torch.autograd.grad(x, parameters, materialize_grads=True) for x in (first, second)
    )
    assert_close(*gradients)


@pytest.mark.parametrize("seed", range(24))
def test_the_batched_lattice_equals_the_equations_for_one_sentence(seed):
    random = Random(seed)
    shape = FusionLatticeShape(3, 4, 5, 6, use_pinyin=seed % 3 > 0)
    network = randomised(FusionLattice(shape, N_IDS, N_IDS, N_IDS), seed)
    lengths, mask = random_lengths(random, 9)
    density = (0, 0.15, 0.4, 1)[seed % 4]
    spans = [
        (row, *pair)
        for row, length in enumerate(lengths)
        for pair in combinations(range(length), 2)
        if random.random() < density
    ]
    random.shuffle(spans)
    spans = torch.tensor(spans, dtype=torch.long).view(-1, 3)
    chars, syllables = torch.randint(N_IDS, (2, *mask.shape))
    words, labels = torch.randint(N_IDS, (len(spans),)), torch.randint(2, mask.shape)

    emissions = network(chars, syllables, lengths, words, spans)
    batched = network.crf.log_likelihood(emissions, mask, labels)

    plain = []
    for row, length in enumerate(lengths):
        at, own = (slice(length), row), spans[:, 0] == row
        inputs = chars[at], syllables[at], words[own], spans[own, 1:]
        expected = TRANSCRIPTION["sentence_emissions"](network, *inputs)
        assert_close(emissions[at], expected)
        plain.append(TRANSCRIPTION["sentence_log_likelihood"](network.crf, expected, labels[at]))
    assert_close(batched, torch.stack(plain))
    assert_same_gradients(network, batched.sum(), sum(plain))


@pytest.mark.parametrize("seed", range(12))
def test_the_crf_equals_enumeration(seed):
    n_labels = 2 + seed % 2
    crf = randomised(CRF(n_labels), seed)
    lengths, mask = random_lengths(Random(seed), 9 - 2 * (n_labels - 1))
    emissions = 2 * torch.randn(*mask.shape, n_labels, dtype=torch.double)
    labels = torch.randint(n_labels, mask.shape)
    likelihoods = crf.log_likelihood(emissions, mask, labels)
    with torch.inference_mode():
        marginals, best = crf.marginals(emissions, mask), crf.viterbi(emissions, mask)

    for row, length in enumerate(lengths.tolist()):
        paths = torch.tensor(list(product(range(n_labels), repeat=length)))
        scores = crf.start[paths[:, 0]] + crf.transitions[paths[:, :-1], paths[:, 1:]].sum(1)
        p = (scores + emissions[torch.arange(length), row, paths].sum(1)).softmax(0)
        assert_close(likelihoods[row].exp(), p[(paths == labels[:length, row]).all(1)][0])
        assert best[:length, row].tolist() == paths[p.argmax()].tolist()
        expected = (p[:, None, None] * torch.nn.functional.one_hot(paths, n_labels)).sum(0)
        assert_close(marginals[:length, row], expected)


def peephole_states(lstms, direction, tagger, inputs):
    """Equation 3."""
    at = direction, tagger
    W_xi, W_xf, W_xc, W_xo = lstms.input[direction, :, tagger].chunk(4, 1)
    W_hi, W_hf, W_hc, W_ho = lstms.recurrent[at].chunk(4, 1)
    b_i, b_f, b_c, b_o = lstms.bias[at].chunk(4)
    (W_ci, W_cf), W_co = lstms.early_peepholes[at].chunk(2, 1), lstms.output_peephole[at]
    h = c = torch.zeros_like(b_i)
    for x in inputs:
        i = torch.sigmoid(x @ W_xi + h @ W_hi + c @ W_ci + b_i)
        f = torch.sigmoid(x @ W_xf + h @ W_hf + c @ W_cf + b_f)
        c = f * c + i * torch.tanh(x @ W_xc + h @ W_hc + b_c)
        h = torch.sigmoid(x @ W_xo + h @ W_ho + c @ W_co + b_o) * torch.tanh(c)
        yield h


@pytest.mark.parametrize("seed", range(6))
def test_the_batched_taggers_equal_the_equations_for_one_sentence(seed):
    window, n_taggers = (7, 3, 1)[seed % 3], 3 + seed % 2
    shape = WindowBiLSTMShape(window, 3, 2, 4, 5)
    network = randomised(WindowBiLSTM(shape, N_IDS, N_IDS, n_taggers), seed)
    lengths, mask = random_lengths(Random(seed), 6)
    words, tags = torch.randint(N_IDS, (2, len(mask) + window - 1, len(lengths)))

    logits = network(words, tags, lengths)

    total = 0
    for (row, length), tagger in product(enumerate(lengths), range(n_taggers)):
        embedded = torch.cat([network.words(words[:, row]), network.tags(tags[:, row])], 1)
        x = [embedded[i : i + window].flatten() for i in range(length)]
        forward = torch.stack([*peephole_states(network.lstms, 0, tagger, x)])
        backward = torch.stack([*peephole_states(network.lstms, 1, tagger, x[::-1])][::-1])
        dense, _, output = network.heads[tagger]
        expected = output(torch.sigmoid(dense(torch.cat([forward, backward], 1))))[:, 0]
        assert_close(logits[:length, row, tagger], expected)
        total += expected.square().sum()
    assert_same_gradients(network, logits[mask].square().sum(), total)
