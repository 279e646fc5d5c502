"""Train a lattice model to answer as its teachers do."""

from pathlib import Path

import torch
from torch import Tensor

from ..errors import ModelError
from ..models.lattice import LatticeChecker
from ..nn.teachers import Committee
from ..pretraining.optimizers import build_optimizers
from ..pretraining.stepper import Stepper
from ..runtime.folders import ENCODER, read_network, same_tables
from .batches import stream_batches
from .bert import attach_bert, without_bert
from .lessons import Lesson
from .scoring import DevScores
from .stage import Stage

STATE_WEIGHT = 0.2
PARTNER_SHARE = 0.35  # of the logits; a model without BERT is weaker, but errs in other places


def distil_student(
    checker: LatticeChecker,
    teacher: Path,
    start: LatticeChecker | None,
    partner: LatticeChecker | None,
    corpus: Path,
    stage: Stage,
    n_workers: int,
) -> None:
    """Make `checker` a copy of `start`, or the teacher without its BERT, and then teach it."""
    torch.manual_seed(stage.seed)
    weights = read_network(teacher, ENCODER)
    if weights.meta.get("task") != checker.task:
        raise ModelError(f"{teacher} isn't a teacher that `tune-teacher` made for {checker.task}.")
    if not same_tables([weights, *(other.get_weights() for other in (start, partner) if other)]):
        raise ModelError("The teacher and the pipelines started from different encoders.")
    checker.set_weights(start.get_weights() if start else without_bert(weights))
    batches = stream_batches(corpus / "train", stage, checker.vocabulary, n_workers)
    bert = checker.build_network()
    attach_bert(bert, weights, checker.device)
    members = [bert, partner.to(checker.device).network] if partner else [bert]
    shares = [1 - PARTNER_SHARE, PARTNER_SHARE] if partner else [1.0]
    teachers = Committee(members, shares).requires_grad_(False).eval()
    student = checker.training_network(stage.dropout)
    stepper = Stepper(build_optimizers(student, stage.optimizer), checker.device)
    dev_scores = DevScores(checker, corpus)
    losses: list[Tensor] = []

    def report() -> dict[str, float]:
        loss = torch.stack(losses).mean().item()
        losses.clear()
        return {"loss": loss} | dev_scores(student)

    for (batch, gold), rate, done in stage.pace(batches, lambda item: item[0].chars.size, report):
        # A new student gains from the teacher's states; a trained one has states of its own.
        state_weight = 0.0 if start else STATE_WEIGHT * (1 - done) ** 2
        with stepper.autocast():
            loss = Lesson(checker, teachers, batch).loss(gold, state_weight) / stage.batch_positions
        stepper.scale(loss).backward()
        stepper.step(rate)
        losses.append(loss.detach())
    checker.weights_changed()
