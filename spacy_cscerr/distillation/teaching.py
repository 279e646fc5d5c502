"""Train a teacher: on made errors first, then for one task."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from torch import Tensor

from ..corpus.plain_text import stream_passages
from ..detection.batches import Batch
from ..models.lattice import PRETRAINED_TAGS, LatticeChecker
from ..nn.adversary import adversarial_loss
from ..nn.encoder import Sizes
from ..nn.taggers import GapTagger
from ..noise import ErrorTables
from ..pretraining.pools import Pools
from ..pretraining.settings import Recipe
from ..pretraining.stepper import Stepper
from ..pretraining.text_store import TextStore
from ..pretraining.trainer import Trainer
from ..runtime.folders import ENCODER, read_network, vocabulary_of
from ..types import Errors
from .batches import stream_batches
from .bert import add_bert, attach_bert, teacher_optimizers, write_teacher
from .scoring import DevScores
from .stage import Stage


def pretrain_teacher(
    text: Path,
    encoder: Path,
    bert: str,
    output: Path,
    stage: Stage,
    device: torch.device,
    n_workers: int,
) -> None:
    """Put `bert` on `encoder`, and train it as the encoder was trained."""
    torch.manual_seed(stage.seed)
    start = add_bert(read_network(encoder, ENCODER), bert)
    network = GapTagger(Sizes(**start.meta["sizes"]), len(PRETRAINED_TAGS))
    attach_bert(network, start, device)
    trainer = Trainer(network, teacher_optimizers(network))
    with TemporaryDirectory() as work:
        store = TextStore(Path(work))
        store.write(stream_passages(text))
        recipe = Recipe(stage.batch_positions, seed=stage.seed)
        pools = Pools(store, vocabulary_of(start), ErrorTables.bundled(), recipe)
        examples = (item[-1] for item in pools.stream(0, 0, n_workers, device.type == "cuda"))
        for example, rate, _ in stage.pace(examples, lambda e: e.chars.size, trainer.take_losses):
            trainer.step(example, rate)
    write_teacher(output, network, start)


def tune_teacher(
    checker: LatticeChecker,
    start: Path,
    bert: str,
    corpus: Path,
    output: Path,
    stage: Stage,
    n_workers: int,
) -> None:
    """Fine-tune the teacher in `start` for the task of `checker`; or `bert` on that encoder."""
    torch.manual_seed(stage.seed)
    checker.initialize(tuple, start)
    batches = stream_batches(corpus / "train", stage, checker.vocabulary, n_workers)
    weights, network = checker.get_weights(), checker.network
    if bert:
        weights = add_bert(weights, bert)
    attach_bert(network, weights, checker.device)
    stepper = Stepper(teacher_optimizers(checker.training_network(stage.dropout)), checker.device)
    report = partial(DevScores(checker, corpus), network)

    def loss(batch: Batch, gold: Errors) -> Tensor:
        with stepper.autocast():
            return stepper.scale(checker.loss_share(batch, gold, stage.batch_positions))

    for labelled, rate, _ in stage.pace(batches, lambda item: item[0].chars.size, report):
        inlets = [network.encoder.inlet]
        adversarial_loss(partial(loss, *labelled), inlets, stage.adversary).backward()
        stepper.step(rate)
    write_teacher(output, network, weights)
