"""The default grammar model."""

import numpy as np
from torch import Tensor
from torch.nn import functional as F

from ..detection.batches import Batch
from ..detection.grammar.phrases import first_inputs, gold_phrases, next_inputs, prefixes
from ..detection.grammar.tags import INSIDE, PRETRAINED_AS, SPAN_LABELS, encode_tags
from ..nn.taggers import PhraseTagger
from ..text.vocab import N_SPECIAL, PAD
from ..types import MISSING, SELECTION, Errors, States
from .lattice import LatticeChecker

TAG_WEIGHT = 1.5
SUGGESTION_WEIGHT = 0.3


class LatticeGrammar(LatticeChecker):
    """Finds typed spans, then writes what belongs in them one character at a time."""

    task = "grammar"
    network_class = PhraseTagger
    tags = PRETRAINED_AS

    def batch_loss(self, batch: Batch, gold: Errors, tags: Tensor, states: States) -> Tensor:
        targets, counted = encode_tags(batch, gold)
        tagging = F.binary_cross_entropy_with_logits(
            tags, self.tensor(targets), self.tensor(counted), reduction="sum"
        )
        in_span = targets[..., [INSIDE[label] for label in SPAN_LABELS]].any(axis=-1)
        right = np.where(in_span | (batch.chars < N_SPECIAL), PAD, batch.chars)
        writing = self._writing_loss(batch, gold, states)
        return TAG_WEIGHT * tagging + SUGGESTION_WEIGHT * writing + self.cloze_loss(states, right)

    def _writing_loss(self, batch: Batch, gold: Errors, states: States) -> Tensor:
        answers, loss = gold_phrases(batch, gold), self.tensor(0.0)
        for label, head in ((MISSING, self.network.insert), (SELECTION, self.network.replace)):
            if chosen := [(span, ids) for span, ids in answers if span.label == label]:
                logits = head(*first_inputs(states, [span for span, _ in chosen], label))
                firsts = self.tensor([ids[0] for _, ids in chosen])
                loss = loss + F.cross_entropy(logits.float(), firsts, reduction="sum")
        if answers:
            following = self.tensor([new for _, ids in answers for new in (*ids[1:], PAD)])
            *rows, chars = next_inputs(batch, states, prefixes(answers))
            logits, finish = self.network.extend(*rows, self.tensor(chars))
            loss = loss + F.cross_entropy(
                logits.float(), following, ignore_index=PAD, reduction="sum"
            )
            loss = loss + F.binary_cross_entropy_with_logits(
                finish[:, 0].float(), (following == PAD).float(), reduction="sum"
            )
        return loss
