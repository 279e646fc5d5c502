"""How much faster the batched fusion lattice LSTM-CRF trains than one sentence at a time.

    python benchmarks/lattice_batching.py papers/corpus/sighan/train.jsonl

The functions below are the paper's equations as printed, for one sentence. The tests hold the
batched network's outputs and gradients equal to theirs.
"""

import argparse
import random
import time
from collections.abc import Callable, Sequence

import spacy
import torch
from torch import Tensor

from spacy_cscerr.baselines.architectures import build_fusion_lattice_lstm_crf_v1
from spacy_cscerr.baselines.nn.crf import CRF
from spacy_cscerr.baselines.nn.fusion_lattice import FusionLattice
from spacy_cscerr.baselines.nn.lattice_lstm import LatticeLSTM
from spacy_cscerr.corpus.jsonl import read_passages
from spacy_cscerr.detection.batches import group_by_length
from spacy_cscerr.models.checker import unwrap

BATCH_POSITIONS = 2048  # as in papers/configs/fl_lstm_crf.cfg

Word = tuple[int, int, Tensor]  # its first position, its last one, and its embedding


def sentence_emissions(
    network: FusionLattice, chars: Tensor, syllables: Tensor, words: Tensor, spans: Tensor
) -> Tensor:
    """Equations 1 to 5 and 11: (characters, 2). `spans` has each word's first and last position."""
    x = network.dropout(network.chars(chars))
    if network.use_pinyin:
        x_p = network.dropout(network.syllables(syllables))
        g_c, g_p = torch.sigmoid(network.char_gate(x)), torch.sigmoid(network.pinyin_gate(x_p))
        x = torch.cat([g_c * x, g_p * x_p], 1)
    x_w = network.dropout(network.words(words))
    lattice = [(b, e, word) for (b, e), word in zip(spans.tolist(), x_w, strict=True)]
    mirrored = [(len(x) - 1 - e, len(x) - 1 - b, word) for b, e, word in lattice]
    forward = lattice_states(network.lstm, 0, x, lattice)
    backward = lattice_states(network.lstm, 1, x.flip(0), mirrored).flip(0)
    return network.emit(torch.cat([forward, backward], 1))


def lattice_states(lstm: LatticeLSTM, direction: int, x: Tensor, words: list[Word]) -> Tensor:
    """Equations 6 to 10, for one direction."""
    (W, bias), (W_w, bias_w), (W_g, bias_g) = (
        (torch.cat([gates.input[direction], gates.recurrent[direction]]), gates.bias[direction, 0])
        for gates in (lstm.chars, lstm.words, lstm.links)
    )
    h = {-1: torch.zeros_like(bias_g)}
    c = {-1: torch.zeros_like(bias_g)}
    for e, x_e in enumerate(x):
        o, f, new = (torch.cat([x_e, h[e - 1]]) @ W + bias).chunk(3)
        o, f, new = torch.sigmoid(o), torch.sigmoid(f), torch.tanh(new)
        gates, cells = [1 - f], [new]
        for b, end, x_w in words:
            if end == e:
                i_w, f_w, new_w = (torch.cat([x_w, h[b]]) @ W_w + bias_w).chunk(3)
                c_w = torch.sigmoid(f_w) * c[b] + torch.sigmoid(i_w) * torch.tanh(new_w)
                gates.append(torch.sigmoid(torch.cat([x_e, c_w]) @ W_g + bias_g))
                cells.append(c_w)
        if len(cells) > 1:
            c[e] = (torch.stack(gates).softmax(0) * torch.stack(cells)).sum(0)
        else:
            c[e] = f * c[e - 1] + (1 - f) * new
        h[e] = o * torch.tanh(c[e])
    return torch.stack([h[e] for e in range(len(x))])


def sentence_log_likelihood(crf: CRF, emissions: Tensor, labels: Tensor) -> Tensor:
    """Equation 12, by the forward algorithm."""
    score = crf.start[labels[0]] + crf.transitions[labels[:-1], labels[1:]].sum()
    score = score + emissions.gather(1, labels[:, None]).sum()
    paths = crf.start + emissions[0]
    for emission in emissions[1:]:
        paths = (paths[:, None] + crf.transitions).logsumexp(0) + emission
    return score - paths.logsumexp(0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("passages", help="Training sentences, as JSON lines.")
    parser.add_argument("--batches", type=int, default=15, help="How many to time.")
    args = parser.parse_args()
    torch.set_num_threads(1)
    nlp, checker = spacy.blank("zh"), unwrap(build_fusion_lattice_lstm_crf_v1())
    passages = list(read_passages(args.passages))
    docs = [nlp(passage.text) for passage in passages]
    checker.initialize(lambda: ((doc, []) for doc in docs), None)
    network = checker.network
    network.dropout.p = 0.5
    optimizer = torch.optim.Adam(network.parameters())
    rows = [(r, p.errors) for p, own in zip(passages, checker.read(docs), strict=True) for r in own]
    # As in training, the batches are cut from the whole corpus.
    groups = list(group_by_length([len(row) for row, _ in rows], BATCH_POSITIONS))
    random.Random(0).shuffle(groups)
    batches = [[rows[i] for i in group] for group in groups[: args.batches]]
    lengths = [len(row) for batch in batches for row, _ in batch]

    def batched(batch: Sequence) -> None:
        checker.batch_loss(*map(list, zip(*batch, strict=True))).backward()

    def transcribed(batch: Sequence) -> None:
        for row, errors in batch:
            chars, syllables, _, words, spans = checker.encode([row])
            emitted = sentence_emissions(network, chars[:, 0], syllables[:, 0], words, spans[:, 1:])
            labels = torch.as_tensor(checker.labels(row, errors))
            (-sentence_log_likelihood(network.crf, emitted, labels)).backward()

    def speed(add_gradients: Callable[[Sequence], None]) -> float:
        """Characters a CPU second. Both sides take one optimizer step a batch."""
        add_gradients(batches[0][:2])
        start = time.process_time()
        for batch in batches:
            optimizer.zero_grad()
            add_gradients(batch)
            optimizer.step()
        return sum(lengths) / (time.process_time() - start)

    fast, slow = speed(batched), speed(transcribed)
    print(f"{len(lengths):,} sentences, {sum(lengths):,} characters, {len(batches)} batches")
    print(f"batched      {fast:>8,.0f} characters a CPU second")
    print(f"transcribed  {slow:>8,.0f} characters a CPU second")
    print(f"ratio        {fast / slow:>8.1f}")


if __name__ == "__main__":
    main()
