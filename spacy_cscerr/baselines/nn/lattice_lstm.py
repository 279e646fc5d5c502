"""The bidirectional lattice LSTM of Wang et al., equations 6 to 11, for whole batches.

A step handles one character of every row in both directions, and all the words that end there.
Tensors start with an axis of the two directions.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor, nn
from torch.autograd.function import once_differentiable

from .directions import both_ways, join_ways


class LatticeLSTM(nn.Module):
    """With x a character's input, w a word's, and b and e the word's first and last character:

        o, f, c̃ = σ, σ, tanh(W [x_e; h_(e-1)] + bias)                       `chars`
        iʷ, fʷ, c̃ʷ = σ, σ, tanh(Wʷ [w; h_b] + bias);  cʷ = fʷ c_b + iʷ c̃ʷ     `words`
        link = σ(Wᵍ [x_e; cʷ] + bias)                                        `links`

    Where words end, c_e is the mean of c̃ and their cʷ, weighted by the softmax of 1 - f and their
    links. Elsewhere c_e = f c_(e-1) + (1 - f) c̃. Always h_e = o tanh(c_e).

    Args:
        width: Of the state of one direction.
    """

    def __init__(self, input_width: int, word_width: int, width: int) -> None:
        super().__init__()
        self.chars = Gates(input_width, width, 3)
        self.words = Gates(word_width, width, 3)
        self.links = Gates(input_width, width, 1)

    def forward(self, inputs: Tensor, lengths: Tensor, words: Tensor, spans: Tensor) -> Tensor:
        """The states of both directions, (steps, batch, 2 * width).

        Args:
            inputs: (steps, batch, input_width).
            lengths: (batch,).
            words: (words, word_width).
            spans: (words, 3): each word's row, first step and last step, which must be later.
        """
        slots = _Slots.arrange(spans, lengths, len(inputs))
        characters = both_ways(inputs, lengths).flatten(1, 2)
        states = _Recurrence.apply(
            self.chars.project(characters).unflatten(1, inputs.shape[:2]),
            self.words.project(words.index_select(0, slots.word.flatten()).unflatten(0, (2, -1))),
            self.links.project(_take(characters, slots.last)),
            self.chars.recurrent,
            self.words.recurrent,
            self.links.recurrent,
            slots,
        )
        return join_ways(states, lengths)


class Gates(nn.Module):
    """Each direction's affine map of [input; state], split so that inputs can go in together."""

    def __init__(self, input_width: int, width: int, n_gates: int) -> None:
        super().__init__()
        self.input = nn.Parameter(torch.empty(2, input_width, n_gates * width))
        self.recurrent = nn.Parameter(torch.empty(2, width, n_gates * width))
        self.bias = nn.Parameter(torch.zeros(2, 1, n_gates * width))
        for matrix in (self.input, self.recurrent):
            nn.init.uniform_(matrix, -(width**-0.5), width**-0.5)

    def project(self, inputs: Tensor) -> Tensor:
        """(2, n, input_width) to (2, n, n_gates * width)."""
        return torch.baddbmm(self.bias, inputs, self.input)


@dataclass
class _Slots:
    """The words in the order that they end. A step has as many slots as its busier direction needs.

    The tensors are (2, slots). `first` and `last` count positions as step * batch + row.
    """

    word: Tensor
    first: Tensor
    last: Tensor
    row: Tensor
    filled: Tensor
    of_step: list[slice]

    @classmethod
    def arrange(cls, spans: Tensor, lengths: Tensor, n_steps: int) -> _Slots:
        rows, starts, ends = spans.T
        mirror = lengths[rows] - 1
        firsts, lasts = torch.stack([starts, mirror - ends]), torch.stack([ends, mirror - starts])
        lasts, words = lasts.sort(dim=1, stable=True)
        firsts, rows = firsts.gather(1, words), rows[words]
        counts = torch.stack([steps.bincount(minlength=n_steps) for steps in lasts])
        room = counts.amax(0)
        shifts = (room - counts).cumsum(1) - (room - counts)
        places = torch.arange(len(spans), device=spans.device) + shifts.gather(1, lasts)
        bounds = [0, *room.cumsum(0).tolist()]
        n_rows = len(lengths)
        columns = words, firsts * n_rows + rows, lasts * n_rows + rows, rows, torch.ones_like(rows)
        word, first, last, row, filled = (
            spans.new_zeros(2, bounds[-1]).scatter_(1, places, column) for column in columns
        )
        return cls(word, first, last, row, filled, [slice(*pair) for pair in pairwise(bounds)])

    def by_step(self, values: Tensor) -> tuple[Tensor, ...]:
        return values.split([at.stop - at.start for at in self.of_step], 1)


class _Recurrence(torch.autograd.Function):
    """The loop over steps. Its derivative is written out: a word reads the states of any earlier
    step, and autograd would copy all of them for each step's gradient."""

    @staticmethod
    def forward(
        ctx: Any,
        char_inputs: Tensor,
        word_inputs: Tensor,
        link_inputs: Tensor,
        char_weights: Tensor,
        word_weights: Tensor,
        link_weights: Tensor,
        slots: _Slots,
    ) -> Tensor:
        _, n_steps, n_rows, _ = char_inputs.shape
        hidden, cells = char_inputs.new_zeros(2, 2, n_steps, n_rows, char_weights.shape[1])
        firsts = slots.by_step(_flat(slots.first, n_steps * n_rows))
        rows = slots.by_step(_flat(slots.row, n_rows))
        filled = slots.by_step(slots.filled[..., None].to(cells))
        word_steps, link_steps = slots.by_step(word_inputs), slots.by_step(link_inputs)
        h = c = torch.zeros_like(cells[:, 0])
        ctx.steps = []
        for step, inputs in enumerate(char_inputs.unbind(1)):
            o, f, new = _activate(torch.baddbmm(inputs, h, char_weights))
            before, c, lattice = c, torch.lerp(new, c, f), None
            if rows[step].numel():
                first, row = firsts[step].flatten(), rows[step].flatten()
                h_first, c_first = _rows(hidden, first), _rows(cells, first)
                word_gates = _activate(torch.baddbmm(word_steps[step], h_first, word_weights))
                c_word = torch.addcmul(word_gates[1] * c_first, word_gates[0], word_gates[2])
                link = torch.baddbmm(link_steps[step], c_word, link_weights).sigmoid_()
                word_share, own_share = link.exp().mul_(filled[step]), (1 - f).exp_()
                total = _add_rows(torch.zeros_like(c), row, word_share)
                has_words = total[..., :1].sign()
                total += own_share
                word_share /= _rows(total, row)
                own_share /= total
                c.lerp_(_add_rows(own_share * new, row, word_share * c_word), has_words)
                lattice = first, row, has_words, own_share, word_share, link
                lattice += h_first, c_first, c_word, *word_gates  # type: ignore[assignment]
            squashed = c.tanh()
            h = o * squashed
            hidden[:, step], cells[:, step] = h, c
            ctx.steps.append((o, f, new, before, c, squashed, lattice))
        ctx.save_for_backward(hidden, char_weights, word_weights, link_weights)
        ctx.slots = slots
        return hidden

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, d_output: Tensor) -> tuple[Tensor | None, ...]:
        hidden, *weights = ctx.saved_tensors
        char_weights, word_weights, link_weights = (w.mT.contiguous() for w in weights)
        width, n_slots = hidden.shape[-1], ctx.slots.word.shape[1]
        d_hidden = d_output.clone(memory_format=torch.contiguous_format)
        d_cells = torch.zeros_like(hidden)
        d_chars = hidden.new_empty(*hidden.shape[:3], 3 * width)
        d_words = hidden.new_empty(2, n_slots, 3 * width)
        d_links, h_firsts, c_words = hidden.new_empty(3, 2, n_slots, width)
        for step in reversed(range(len(ctx.steps))):
            o, f, new, before, c, squashed, lattice = ctx.steps[step]
            d_h = d_hidden[:, step]
            d_c = _through_tanh(d_h * o, squashed).add_(d_cells[:, step])
            d_merged = d_c * lattice[2] if lattice else 0
            d_plain = d_c - d_merged
            d_before = d_plain * f
            d_new, d_f = d_plain - d_before, d_plain * (before - new)
            if lattice:
                first, row, _, own_share, word_share, link = lattice[:6]
                h_first, c_first, c_word, i_word, f_word, new_word = lattice[6:]
                d_own = d_merged * own_share
                d_new += d_own
                d_f.addcmul_(d_own, c - new)
                d_c_word = _rows(d_c, row).mul_(word_share)
                d_link = _through_sigmoid(d_c_word * (c_word - _rows(c, row)), link)
                d_c_word.baddbmm_(d_link, link_weights)
                d_word = _through_gates(
                    (d_c_word * new_word, d_c_word * c_first, d_c_word * i_word),
                    (i_word, f_word, new_word),
                )
                _add_rows(d_cells, first, d_c_word * f_word)
                _add_rows(d_hidden, first, d_word.bmm(word_weights))
                at = ctx.slots.of_step[step]
                d_words[:, at], d_links[:, at] = d_word, d_link
                h_firsts[:, at], c_words[:, at] = h_first, c_word
            d_chars[:, step] = d_char = _through_gates((d_h * squashed, d_f, d_new), (o, f, new))
            if step:
                d_hidden[:, step - 1] += d_char.bmm(char_weights)
                d_cells[:, step - 1] += d_before
        d_char_weights = hidden[:, :-1].flatten(1, 2).mT @ d_chars[:, 1:].flatten(1, 2)
        d_weights = d_char_weights, h_firsts.mT @ d_words, c_words.mT @ d_links
        return d_chars, d_words, d_links, *d_weights, None


def _activate(gates: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    first, second, third = gates.chunk(3, -1)
    return first.sigmoid(), second.sigmoid(), third.tanh()


def _through_gates(gradients: tuple[Tensor, ...], outputs: tuple[Tensor, ...]) -> Tensor:
    """The derivative of `_activate`."""
    functions = _through_sigmoid, _through_sigmoid, _through_tanh
    return torch.cat([f(d, y) for f, d, y in zip(functions, gradients, outputs, strict=True)], -1)


_through_sigmoid = torch.ops.aten.sigmoid_backward.default
_through_tanh = torch.ops.aten.tanh_backward.default


def _flat(indices: Tensor, n_positions: int) -> Tensor:
    """Each direction's indices, as indices into both directions' positions one after the other."""
    return indices + indices.new_tensor([[0], [n_positions]])


def _take(values: Tensor, indices: Tensor) -> Tensor:
    return _rows(values, _flat(indices, values.shape[1]).flatten())


def _rows(values: Tensor, flat_indices: Tensor) -> Tensor:
    width = values.shape[-1]
    return values.view(-1, width).index_select(0, flat_indices).view(2, -1, width)


def _add_rows(values: Tensor, flat_indices: Tensor, addends: Tensor) -> Tensor:
    width = values.shape[-1]
    addends = addends.view(-1, width)
    values.view(-1, width).scatter_add_(0, flat_indices[:, None].expand_as(addends), addends)
    return values
