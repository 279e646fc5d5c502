"""Turn the downloaded corpora into filtered training, dev and test files."""

import json
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, compress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..errors import InputError
from .catalog import read_corpus
from .jsonl import write_passages
from .labelling import for_grammar, for_spelling
from .overlap import OverlapFilter
from .plain_text import find_text_files, read_text_lines
from .skipped import Skipped
from .splits import build_dev_sets, build_test_sets, build_training_sets
from .user import read_user_file

REPORT = "report.json"
SPLITS = ("train", "dev", "test")
LINES_PER_BATCH = 50_000
N_BAD_ROWS_SHOWN = 20
HELD_OUT_SHARE, MAX_HELD_OUT = 0.02, 200  # the last lines of each text, for calibration

Report = dict[str, Any]
Log = Callable[[str], None]


def convert_corpora(
    root: Path,
    output: Path,
    *,
    text: Path | None = None,
    pairs: Sequence[Path] = (),
    log: Log = print,
) -> Report:
    """Write `output`/{train,dev,test} and the report, replacing those of an earlier run."""
    _check_output(output, [root, *pairs, *([text] if text else [])])
    text_files = find_text_files(text) if text else {}
    skipped: Skipped = []
    user = [passage for path in pairs for passage in read_user_file(path, skipped)]
    for row in skipped[:N_BAD_ROWS_SHOWN]:
        log(f"Skipped {row}")

    log(f"Reading the corpora in {root}")
    corpus = cache(lambda name: read_corpus(name, root, skipped))
    test = build_test_sets(corpus)
    test_overlap = OverlapFilter(chain(*test.values()))
    dev = build_dev_sets(corpus, test_overlap)
    train = build_training_sets(corpus, dev)
    if user:
        train |= {"spelling/user": [*for_spelling(user)], "grammar/user": [*for_grammar(user)]}
    for path, count in Counter(row.path for row in skipped).items():
        log(f"Skipped {count:,} bad {'row' if count == 1 else 'rows'} of {path}")
    overlap = OverlapFilter(chain(*dev.values(), *test.values()))
    # Thresholds are chosen on the dev sets, so these mustn't hold test sentences either.
    dev = {name: test_overlap.keep(passages) for name, passages in dev.items()}

    report: Report = {split: {} for split in SPLITS} | {"skipped": [str(row) for row in skipped]}
    output.mkdir(parents=True, exist_ok=True)
    # Work beside the old files, so that a run that fails leaves them whole.
    with TemporaryDirectory(dir=output, prefix=".converting-") as folder:
        new = Path(folder)
        for split, sets in (("dev", dev), ("test", test)):
            for name, passages in sets.items():
                write_passages(new / split / f"{name}.jsonl", passages)
                report[split][name] = {"passages": len(passages)}
        for name, passages in train.items():
            keep = overlap.keep_sentences if name == "grammar/tocfl_essays" else overlap.keep
            kept = keep(passages)
            write_passages(new / "train" / f"{name}.jsonl", kept)
            texts = [p.text for p in passages], [p.text for p in kept]
            report["train"][name] = _count_removed(name, *texts, log)
        for name, path in text_files.items():
            lines = read_text_lines(path)
            if n_held_out := min(MAX_HELD_OUT, int(len(lines) * HELD_OUT_SHARE)):
                lines, held_out = lines[:-n_held_out], lines[-n_held_out:]
                _write_text(new / "dev" / "text" / f"{name}.txt", held_out, overlap)
            kept_lines = _write_text(new / "train" / "text" / f"{name}.txt", lines, overlap)
            report["train"][f"text/{name}"] = _count_removed(f"text/{name}", lines, kept_lines, log)
        for split in SPLITS:
            if (output / split).exists():
                shutil.rmtree(output / split)
            (new / split).rename(output / split)
    (output / REPORT).write_text(json.dumps(report, ensure_ascii=False, indent=2) + "\n", "utf-8")
    log(f"Wrote {output}; {REPORT} lists the counts and every skipped row")
    return report


def _check_output(output: Path, inputs: Sequence[Path]) -> None:
    """The folders that get replaced must hold nothing but the output of an earlier run."""
    if output.is_file():
        raise InputError(f"{output} is a file; give a folder for the output")
    for folder in (output / split for split in SPLITS):
        for path in inputs:
            if path.resolve().is_relative_to(folder.resolve()):
                raise InputError(f"{path} lies in {folder}, which gets replaced; move it")
        if folder.exists() and not (output / REPORT).is_file():
            raise InputError(f"{folder} is not from a conversion; remove it or write elsewhere")


def _write_text(path: Path, lines: list[str], overlap: OverlapFilter) -> list[str]:
    kept: list[str] = []
    for start in range(0, len(lines), LINES_PER_BATCH):
        batch = lines[start : start + LINES_PER_BATCH]
        kept += compress(batch, ~overlap.overlapping_texts(batch))
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in kept), "utf-8", newline="\n")
    return kept


def _count_removed(name: str, read: list[str], kept: list[str], log: Log) -> dict[str, int]:
    n_overlapping = (Counter(read) - Counter(kept)).total()
    n_chars, n_chars_kept = sum(map(len, read)), sum(map(len, kept))
    log(
        f"{name:<28}{n_overlapping:>7,} of {len(read):>7,} passages overlap a dev or test set;"
        f" {(n_chars - n_chars_kept) / max(n_chars, 1):5.1%} of the characters removed"
    )
    return {
        "passages_read": len(read),
        "passages_overlapping": n_overlapping,
        "passages": len(kept),
        "characters_read": n_chars,
        "characters": n_chars_kept,
    }
