"""Training and dev files from the correct text of one field, with general data beside it."""

import heapq
import json
import shutil
from collections.abc import Iterable, Sequence
from itertools import chain, compress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zlib import crc32

from ..errors import InputError
from ..noise import ErrorGenerator, ErrorTables
from ..types import Passage
from .conversion import N_BAD_ROWS_SHOWN, Log
from .jsonl import read_passages, write_passages
from .labelling import for_grammar, for_spelling
from .overlap import OverlapFilter
from .plain_text import stream_passages
from .skipped import Skipped
from .user import read_user_file

REPORT = "field.json"
MIN_LINES = 20
HELD_OUT_SHARE, MAX_HELD_OUT = 0.05, 1000
# Few lines give few errors, so they are corrupted several times over, for steadier scores.
DEV_CHARS, MAX_DEV_COPIES = 60_000, 10
N_GENERAL_LINES = 50_000
DEV_NOISE: dict[str, dict[str, Any]] = {
    "spelling": {"grammar_rate": 0},
    "grammar": {"typo_rate": 0.002, "grammar_rate": 0.008},
}


def prepare_field(
    text: Path,
    output: Path,
    *,
    max_lines: int,
    general: Path | None = None,
    pairs: Sequence[Path] = (),
    tables: ErrorTables | None = None,
    log: Log = print,
) -> dict[str, int]:
    """Write `output`/{train,dev}, replacing an earlier run's. Returns the counts of lines."""
    _check_output(output, [text, *pairs, *([general] if general else [])])
    if text.is_dir() and output.resolve().is_relative_to(text.resolve()):
        raise InputError(f"{output} lies in the text's folder; write elsewhere")
    lines = sample_lines(stream_passages(text), max_lines)
    if len(lines) < MIN_LINES:
        raise InputError(
            f"{text} has {len(lines)} different lines of Chinese. Give at least {MIN_LINES}, "
            "a passage a line; thousands are better."
        )
    n_held_out = min(MAX_HELD_OUT, round(len(lines) * HELD_OUT_SHARE))
    held_out, rest = lines[:n_held_out], lines[n_held_out:]
    dev = _synthetic_sets(held_out, tables) | _labelled_sets(pairs, log)
    if general:
        files = sorted(general.glob("dev/*/*.jsonl"))
        dev |= {f"{file.parent.name}/{file.stem}": list(read_passages(file)) for file in files}
    overlap = OverlapFilter(chain(*dev.values()))
    kept = _without_overlaps(rest, overlap)
    if not kept:
        raise InputError(f"Every line of {text} repeats one that is scored on; give more text.")

    counts = {"lines": len(kept), "held_out": n_held_out, "overlapping": len(rest) - len(kept)}
    output.parent.mkdir(parents=True, exist_ok=True)
    # Work beside the old files, so that a run that fails leaves them whole.
    with TemporaryDirectory(dir=output.parent, prefix=".preparing-") as folder:
        new = Path(folder) / "new"
        _write_lines(new / "train" / "field.txt", kept)
        for name, passages in dev.items():
            write_passages(new / "dev" / f"{name}.jsonl", passages)
        counts["general"] = _copy_general(general, new / "train", overlap) if general else 0
        (new / REPORT).write_text(json.dumps(counts, indent=2) + "\n", "utf-8")
        if output.exists():
            shutil.rmtree(output)
        new.rename(output)
    return counts


def sample_lines(lines: Iterable[str], limit: int) -> list[str]:
    """Up to `limit` different lines in the order of their hashes, whatever order they came in."""
    kept: set[str] = set()
    for line in lines:
        kept.add(line)
        if len(kept) > 2 * limit:
            kept = set(heapq.nsmallest(limit, kept, _rank))
    return heapq.nsmallest(limit, kept, _rank)


def _rank(line: str) -> tuple[int, str]:
    return crc32(line.encode()), line


def _check_output(output: Path, inputs: Sequence[Path]) -> None:
    for path in inputs:
        if path.resolve().is_relative_to(output.resolve()):
            raise InputError(f"{path} lies in {output}, which gets replaced; write elsewhere")
    if output.is_file() or (any(output.glob("*")) and not (output / REPORT).is_file()):
        raise InputError(f"{output} is not from `prepare-text`; remove it or write elsewhere")


def _synthetic_sets(lines: list[str], tables: ErrorTables | None) -> dict[str, list[Passage]]:
    n_copies = min(MAX_DEV_COPIES, -(-DEV_CHARS // sum(map(len, lines))))
    texts = lines * n_copies
    sets = {}
    for task, noise in DEV_NOISE.items():
        learner = ErrorGenerator(tables, style="learner", **noise).corrupt(texts[::2])
        native = ErrorGenerator(tables, style="native", **noise).corrupt(texts[1::2])
        passages = learner + native
        sets[f"{task}/held_out"] = list(for_grammar(passages)) if task == "grammar" else passages
    return sets


def _labelled_sets(pairs: Sequence[Path], log: Log) -> dict[str, list[Passage]]:
    skipped: Skipped = []
    rows = [passage for path in pairs for passage in read_user_file(path, skipped)]
    for row in skipped[:N_BAD_ROWS_SHOWN]:
        log(f"Skipped {row}")
    if len(skipped) > N_BAD_ROWS_SHOWN:
        log(f"Skipped {len(skipped):,} rows in all")
    sets = {"spelling/pairs": list(for_spelling(rows)), "grammar/pairs": list(for_grammar(rows))}
    return {name: passages for name, passages in sets.items() if passages}


def _copy_general(general: Path, train: Path, overlap: OverlapFilter) -> int:
    """The labelled files and a sample of the text of a converted corpus. Returns their rows."""
    n_rows = 0
    for file in sorted(general.glob("train/*/*.jsonl")):
        passages = overlap.keep(list(read_passages(file)))
        write_passages(train / file.parent.name / file.name, passages)
        n_rows += len(passages)
    if any(general.glob("train/text/*.txt")):
        lines = sample_lines(stream_passages(general / "train" / "text"), N_GENERAL_LINES)
        _write_lines(train / "general.txt", lines := _without_overlaps(lines, overlap))
        n_rows += len(lines)
    return n_rows


def _without_overlaps(lines: list[str], overlap: OverlapFilter) -> list[str]:
    return list(compress(lines, ~overlap.overlapping_texts(lines)))


def _write_lines(path: Path, lines: list[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8", newline="\n")
