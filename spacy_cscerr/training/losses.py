"""What a network is trained to do. Nothing here reads from the device, so a GPU never waits."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from ..detection.grammar.tags import CONTINUES, INSIDE, PIVOT, STARTS, TYPO
from ..nn.taggers import Tagger
from ..text.vocab import PAD
from ..types import MISSING, SELECTION, WORD_ORDER, States
from .targets import Targets

WEIGHTS = {"typos": 3.0, "spans": 1.2, "replace": 1.0, "insert": 0.5, "extend": 0.3, "cloze": 0.2}
NORMALISER_WEIGHT = 0.05  # keeps the softmax's normaliser near 1; see `Tables.agree`
CLOZE_STRIDE = 4  # with frozen tables; predicting every character adds a fifth to a step
CPU_CLOZE_ROWS = 512
LABEL_SHARE = 0.3  # of a target, where there is both a label and a teacher
POSITIONS_PER_DOUBT = 48  # where the teachers' suggestions count though no error is labelled
HEADS = {"replace": ("hidden", "expected", "written"), "insert": ("hidden", "left", "onward")}


class Teacher(NamedTuple):
    network: Any
    knows: Tensor  # (N_TAGS,): 1 for the tags of the tasks that it was trained for


class Objective:
    """A batch on a device, with the answers to learn: the labels, and the teachers' mean."""

    def __init__(
        self, batch: Targets, device: torch.device, teachers: Sequence[Teacher] = ()
    ) -> None:
        tensors = map(torch.from_numpy, batch)
        if device.type == "cuda":
            tensors = (x.pin_memory().to(device, non_blocking=True) for x in tensors)  # type: ignore[assignment]
        self._batch = b = Targets(*tensors)
        ids = b.chars.long(), b.ending.long(), b.starting.long()
        self._inputs = *ids, b.in_text.float(), b.lengths, b.repeats.float()
        self._tags, self._counted = b.tags.float(), b.counted.float()
        with torch.no_grad():
            self._readings = [(teacher, *self._read(teacher.network)) for teacher in teachers]
            doubts: Any = self._follow_teachers() if teachers else ([], [])
            self._choices = {
                head: self._choose(head, *arguments)
                for head, *arguments in zip(
                    HEADS, (b.replacement, b.insertion), batch.n_answers, doubts, strict=True
                )
            }

    def losses(self, network: Any) -> Tensor:
        """Each loss in `WEIGHTS`, weighted, and summed over the batch."""
        logits, states = self._read(network)
        tagging = F.binary_cross_entropy_with_logits(
            logits, self._tags, self._counted, reduction="none"
        ).sum((0, 1))
        losses = [tagging[TYPO], tagging[:TYPO].sum()]
        for head, (at, ids, share, taught) in self._choices.items():
            surprise = -_suggest(network, head, states, at).log_softmax(-1)
            losses.append(
                (surprise.gather(1, ids[:, None])[:, 0] * share).sum() + (surprise * taught).sum()
            )
        losses += [self._extend(network, states), self._cloze(network, states)]
        return torch.stack([w * loss for w, loss in zip(WEIGHTS.values(), losses, strict=True)])

    def _read(self, network: Any) -> tuple[Tensor, States]:
        logits, *states = network(*self._inputs)
        return logits.float(), States(*(state.flatten(0, 1) for state in states))

    def _follow_teachers(self) -> tuple[list[Tensor], list[Tensor]]:
        """Mix their tags into the labels. Returns how far each would replace, and insert."""
        knows = torch.stack([teacher.knows for teacher, _, _ in self._readings])[:, None, None]
        logits = torch.stack([logits for _, logits, _ in self._readings])
        p = ((logits * knows).sum(0) / knows.sum(0)).sigmoid()
        self._tags = p.lerp(self._tags, LABEL_SHARE * self._counted)
        said = self._batch.in_text.float().expand_as(p).clone()
        for label, column in (*CONTINUES.items(), (WORD_ORDER, PIVOT)):
            said[..., column] *= p[..., INSIDE[label]]
        self._counted, each = self._counted.maximum(said), logits.sigmoid() * knows * said
        return [*each[..., TYPO].maximum(each[..., STARTS[SELECTION]])], [
            *each[..., STARTS[MISSING]]
        ]

    def _choose(
        self, head: str, answers: Tensor, n_answers: int, doubts: list[Tensor]
    ) -> tuple[Any, ...]:
        """Flat positions; the labelled ids there, with their weights; and the teachers' targets."""
        n_doubts = answers.numel() // POSITIONS_PER_DOUBT if doubts else 0
        need = torch.stack([(answers != PAD).float(), *doubts]).amax(0).flatten()
        need, at = need.topk(min(len(need), n_answers + n_doubts))
        ids = answers.flatten()[at].long()
        if not doubts:
            return at, ids, 1.0, 0.0
        share = LABEL_SHARE * (ids != PAD)
        # A teacher has a say as far as it sees an error there.
        says = torch.stack([doubt.flatten()[at] for doubt in doubts])[..., None] + 1e-9
        p = [_suggest(t.network, head, states, at).softmax(-1) for t, _, states in self._readings]
        taught = (torch.stack(p) * says).sum(0) / says.sum(0) * (need - share)[:, None]
        return at, ids, share, taught

    def _extend(self, network: Any, states: States) -> Tensor:
        phrases = self._batch.phrases
        start, end, step, _, _, following = phrases.T
        sources = states.hidden, states.left, states.onward, states.expected
        rows = map(torch.index_select, sources, [0] * 4, (start, start, end, step), strict=True)
        logits, finish = network.extend(*rows, phrases[:, 3:5])
        going_on = F.cross_entropy(logits.float(), following, ignore_index=PAD, reduction="sum")
        return going_on + F.binary_cross_entropy_with_logits(
            finish[:, 0].float(), (following == PAD).float(), reduction="sum"
        )

    def _cloze(self, network: Any, states: States) -> Tensor:
        """Teaches the towers to predict each character from its two sides."""
        total = torch.zeros((), device=self._tags.device)
        if not isinstance(network, Tagger):
            return total
        output = network.encoder.tables.output
        stride = 1 if output.weight.requires_grad else CLOZE_STRIDE
        expected, right = states.expected[::stride], self._batch.right.flatten()[::stride].long()
        # A GPU wants the logits at once; a CPU is faster with pieces that it can keep reusing.
        n_rows = len(right) if right.is_cuda else CPU_CLOZE_ROWS
        for rows, ids in zip(expected.split(n_rows), right[:, None].split(n_rows), strict=True):
            logits = output(rows)
            surprise = -logits.log_softmax(-1, dtype=torch.float32).gather(1, ids)
            normaliser = surprise + logits.gather(1, ids)  # spares a logsumexp
            total = total + ((surprise + NORMALISER_WEIGHT * normaliser**2) * (ids != PAD)).sum()
        return total * stride / (1 if stride == 1 else 2)


def _suggest(network: Any, head: str, states: States, at: Tensor) -> Tensor:
    rows = (getattr(states, name).index_select(0, at) for name in HEADS[head])
    return getattr(network, head)(*rows).float()
