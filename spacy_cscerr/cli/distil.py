"""`spacy-cscerr pretrain-teacher`, `tune-teacher` and `distil`: learn from a BERT."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..errors import InputError, ModelError
from ..types import Task
from .devices import GpuId, Minutes, Workers, choose_device
from .outputs import refuse_inputs

if TYPE_CHECKING:
    from spacy.language import Language

COMPONENTS = {"spelling": "spelling_detector", "grammar": "grammar_diagnoser"}

ConfigFile = Annotated[Path, typer.Argument(help="Such as configs/distil_spelling.cfg.")]
Corpus = Annotated[Path, typer.Option(help="Holds train/ and dev/.")]
Positions = Annotated[float | None, typer.Option(min=1, help="End after this many.")]
ConfigMinutes = Annotated[float | None, typer.Option(min=0, help="Or after this long, unless 0.")]
BatchPositions = Annotated[int | None, typer.Option(min=256, help="Positions in a step.")]


def pretrain_teacher(
    text: Annotated[Path, typer.Argument(help="Correct text, a passage a line: folder or file.")],
    output: Annotated[Path, typer.Argument(help="Gets the teacher.")],
    encoder: Annotated[Path, typer.Option(help="The lattice encoder.")] = Path("assets/encoder"),
    bert: Annotated[
        str, typer.Option(help="A name or a folder.")
    ] = "google-bert/bert-base-chinese",
    positions: Annotated[float, typer.Option(min=1, help="End after this many.")] = 1.5e8,
    minutes: Minutes = 0,
    batch_positions: Annotated[int, typer.Option(min=256, help="Positions in a step.")] = 32768,
    learn_rate: Annotated[float, typer.Option(min=0, help="At its peak.")] = 1.2e-4,
    gpu_id: GpuId = -1,
    workers: Workers = None,
) -> None:
    """Put a BERT on the encoder, and train it on made errors. It is meant for a GPU."""
    from ..distillation import teaching
    from ..distillation.stage import Stage

    _claim(output, encoder)
    stage = Stage(positions, batch_positions, learn_rate, minutes)
    teaching.pretrain_teacher(text, encoder, bert, output, stage, *choose_device(gpu_id, workers))
    typer.echo(f"Wrote {output}")


def tune_teacher(
    config: ConfigFile,
    start: Annotated[Path, typer.Argument(help="From `pretrain-teacher`; or an encoder.")],
    output: Annotated[Path, typer.Argument(help="Gets the task's teacher.")],
    bert: Annotated[str, typer.Option(help="A name or a folder, to put on an encoder.")] = "",
    corpus: Corpus = Path("corpus"),
    positions: Positions = None,
    minutes: ConfigMinutes = None,
    batch_positions: BatchPositions = None,
    gpu_id: GpuId = -1,
    workers: Workers = None,
) -> None:
    """Fine-tune a teacher for one task, on the config's `teacher` mixture."""
    from ..distillation import teaching
    from ..distillation.stage import read_stage

    _claim(output, start)
    limits = {"positions": positions, "minutes": minutes, "batch_positions": batch_positions}
    task, stage = read_stage(config, "teacher", limits)
    device, n_workers = choose_device(gpu_id, workers)
    _, checker = _new_pipeline(task, start)
    teaching.tune_teacher(checker.to(device), start, bert, corpus, output, stage, n_workers)
    typer.echo(f"Wrote {output}")


def distil(
    config: ConfigFile,
    teacher: Annotated[Path, typer.Argument(help="From `tune-teacher`.")],
    output: Annotated[Path, typer.Argument(help="The pipeline folder to write.")],
    start: Annotated[str, typer.Option(help="A trained pipeline to go on from.")] = "",
    partner: Annotated[str, typer.Option(help="A trained pipeline that teaches too.")] = "",
    corpus: Corpus = Path("corpus"),
    positions: Positions = None,
    minutes: ConfigMinutes = None,
    batch_positions: BatchPositions = None,
    gpu_id: GpuId = -1,
    workers: Workers = None,
) -> None:
    """Train a component on a teacher's answers for the config's `student` mixture."""
    from ..distillation.stage import read_stage
    from ..distillation.student import distil_student

    refuse_inputs(output, [start, partner])
    _claim(output, teacher)
    limits = {"positions": positions, "minutes": minutes, "batch_positions": batch_positions}
    task, stage = read_stage(config, "student", limits)
    device, n_workers = choose_device(gpu_id, workers)
    nlp, checker = _new_pipeline(task, teacher)
    first, second = (_load_checker(model, task) if model else None for model in (start, partner))
    distil_student(checker.to(device), teacher, first, second, corpus, stage, n_workers)
    nlp.to_disk(output)
    typer.echo(f"Wrote {output}")


def _claim(output: Path, start: Path) -> None:
    """Fail before the training, not after it. Only an earlier teacher may be replaced."""
    from ..runtime.folders import ENCODER, TABLES, read_meta

    if output.resolve() == start.resolve():
        raise InputError(f"{output} holds the weights that this starts from; write elsewhere.")
    files = {file.stem for file in output.glob("*.safetensors")}
    if files and (files != {TABLES, ENCODER} or "bert" not in read_meta(output, ENCODER)):
        raise InputError(f"{output} holds weights that this would replace; write elsewhere.")
    output.mkdir(parents=True, exist_ok=True)


def _new_pipeline(task: Task, teacher: Path) -> tuple["Language", Any]:
    """A component of the teacher's sizes, and its model."""
    import spacy

    from ..runtime.folders import ENCODER, read_meta

    sizes = read_meta(teacher, ENCODER)["sizes"]
    model = {name: size for name, size in sizes.items() if name.startswith(("tower", "top"))}
    nlp = spacy.blank("zh")
    pipe: Any = nlp.add_pipe(COMPONENTS[task], config={"model": model})
    return nlp, pipe.checker


def _load_checker(model: str, task: Task) -> Any:
    from ..models.lattice import LatticeChecker
    from ..pipeline.loading import error_pipes, load_pipeline

    pipe = error_pipes(load_pipeline(model)).get(task)
    if pipe is None or not isinstance(pipe.checker, LatticeChecker):
        raise ModelError(f"{model} has no {COMPONENTS[task]} of the default architecture.")
    return pipe.checker
