"""`spacy-cscerr pretrain`: a vocabulary, a lexicon and an encoder from correct text."""

from enum import Enum
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import InputError
from .devices import GpuId, Minutes, Workers, choose_device

CPU_BATCH, GPU_BATCH = 4096, 65536
NEW_RATE, CONTINUED_RATE = 3e-3, 5e-4


class Optimizer(Enum):
    muon = "muon"
    adamw = "adamw"


def _size(help: str, low: int = 8, high: int | None = None) -> Any:
    return typer.Option(help=help, min=low, max=high, rich_help_panel="Sizes of a new encoder")


def pretrain(
    text: Annotated[Path, typer.Argument(help="Correct text, a passage a line: folder or file.")],
    output: Annotated[Path, typer.Argument(help="Gets the encoder. A run that is there resumes.")],
    start: Annotated[str, typer.Option(metavar="DIR", help="Continue from this encoder.")] = "",
    tables: Annotated[
        str, typer.Option(metavar="FILE", help="From `error-tables`; else the bundled ones.")
    ] = "",
    dev: Annotated[
        str, typer.Option(metavar="PATH", help="Labelled typos, such as corpus/dev/spelling.")
    ] = "",
    positions: Annotated[float, typer.Option(min=1, help="End after this many.")] = 2e9,
    minutes: Minutes = 0,
    gpu_id: GpuId = -1,
    batch_positions: Annotated[
        int | None, typer.Option(min=256, help=f"{CPU_BATCH} on a CPU, {GPU_BATCH} on a GPU.")
    ] = None,
    learn_rate: Annotated[
        float | None, typer.Option(min=0, help=f"{NEW_RATE}, or {CONTINUED_RATE} with --start.")
    ] = None,
    optimizer: Annotated[Optimizer, typer.Option(help="For the inner matrices.")] = Optimizer.muon,
    workers: Workers = None,
    checkpoint_minutes: Annotated[float, typer.Option(min=0, help="Save and score so often.")] = 10,
    seed: Annotated[int, typer.Option(help="Seeds the weights and the errors.")] = 0,
    n_chars: Annotated[int | None, _size("Characters at most; 7168.", 64, 16384)] = None,
    n_words: Annotated[int | None, _size("Lexicon entries at most; 163840.")] = None,
    char_width: Annotated[int | None, _size("Of a character's vector; 256.")] = None,
    pinyin_width: Annotated[int | None, _size("Of a syllable's vector; 64.")] = None,
    word_width: Annotated[int | None, _size("Of a word's vector; 64.")] = None,
    tower_width: Annotated[int | None, _size("Of the one-way LSTM layers; 384.")] = None,
    tower_depth: Annotated[int | None, _size("Their number in each tower; 2.", 1)] = None,
    top_width: Annotated[int | None, _size("Of the Bi-LSTM layers, even; 512.")] = None,
    top_depth: Annotated[int | None, _size("Their number; 2.", 1)] = None,
) -> None:
    """Pretrain the encoder that training starts from. Run it again to resume after a stop."""
    given = dict(locals())
    from ..corpus.stream import read_sets
    from ..nn.encoder import Sizes
    from ..pretraining.run import Pretraining
    from ..pretraining.settings import Recipe, Schedule

    sizes = {name: given[name] for name in Sizes.__dataclass_fields__ if given.get(name)}
    if start and sizes:
        raise InputError("An encoder keeps its sizes: give either --start or sizes.")
    if top_width and top_width % 2:
        raise InputError("--top-width must be even: each direction gets half.")
    device, n_workers = choose_device(gpu_id, workers)
    recipe = Recipe(
        batch_positions or (GPU_BATCH if gpu_id >= 0 else CPU_BATCH),
        Path(start) if start else None,
        Path(tables) if tables else None,
        sizes,
        optimizer.value,
        seed,
    )
    dev_sets = read_sets(Path(dev)) if dev else {}
    run = Pretraining(text, output, recipe, device, dev_sets)
    rate = learn_rate or (CONTINUED_RATE if start else NEW_RATE)
    schedule = Schedule(rate, positions, minutes * 60 or float("inf"))
    run.train(schedule, n_workers, checkpoint_minutes * 60)
    typer.echo(
        f"Wrote {output} after {run.progress.positions:,} positions in "
        f"{run.progress.seconds:,.0f} s of training. Train from it with --paths.encoder {output}"
    )
