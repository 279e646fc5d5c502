"""A linear-chain conditional random field (Lafferty et al., 2001)."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

IMPOSSIBLE = -1e9  # not -inf, whose gradients are NaN


class CRF(nn.Module):
    """p(y) ∝ exp(Σ emissions[i, y_i] + transitions[y_(i-1), y_i]), with `start` for the first.

    Every method takes `emissions` (steps, batch, labels) and a boolean `mask` (steps, batch) of the
    steps before each row's padding. No row may be empty.
    """

    def __init__(self, n_labels: int) -> None:
        super().__init__()
        self.start = nn.Parameter(torch.zeros(n_labels))
        self.transitions = nn.Parameter(torch.zeros(n_labels, n_labels))

    def log_likelihood(self, emissions: Tensor, mask: Tensor, labels: Tensor) -> Tensor:
        """log p(labels), (batch,), for `labels` (steps, batch)."""
        moves = torch.cat([self.start[labels[:1]], self.transitions[labels[:-1], labels[1:]]])
        scores = emissions.gather(2, labels[..., None])[..., 0] + moves
        return (scores * mask).sum(0) - self.log_partition(emissions, mask)

    def log_partition(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """The log of the summed exponential scores of all label sequences, (batch,)."""
        first, moves = self._potentials(emissions, mask)
        # Multiplying neighbouring matrices in pairs takes log(steps) rounds, not one a step.
        while len(moves) > 1:
            n_paired = len(moves) // 2 * 2
            left, right = moves[0:n_paired:2], moves[1:n_paired:2]
            products = (left[..., None] + right[..., None, :, :]).logsumexp(-2)
            moves = torch.cat([products, moves[n_paired:]])
        if len(moves):
            first = (first[..., None] + moves[0]).logsumexp(-2)
        return first.logsumexp(-1)

    def marginals(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """p(y_i = label), (steps, batch, labels): the gradient of the log partition."""
        with torch.inference_mode(False), torch.enable_grad():
            emissions = emissions.detach().clone().requires_grad_()
            total = self.log_partition(emissions, mask.clone()).sum()
            return torch.autograd.grad(total, emissions)[0]

    def viterbi(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """The likeliest labels, (steps, batch). Padding repeats a row's last label."""
        best, moves = self._potentials(emissions, mask)
        pointers = []
        for move in moves:
            best, previous = (best[..., None] + move).max(-2)
            pointers.append(previous)
        labels = [best.argmax(-1, keepdim=True)]
        for previous in reversed(pointers):
            labels.append(previous.gather(1, labels[-1]))
        return torch.cat(labels[::-1], 1).T

    def _potentials(self, emissions: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """The scores of the first label, and of each later move: (steps - 1, batch, from, to)."""
        labels = torch.arange(len(self.start), device=emissions.device)
        stay = (1 - F.one_hot(labels)).to(emissions) * IMPOSSIBLE
        moves = self.transitions + emissions[1:, :, None]
        return self.start + emissions[0], torch.where(mask[1:, :, None, None], moves, stay)
