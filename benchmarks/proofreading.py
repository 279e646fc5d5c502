"""What `spacy-cscerr check` and long term lists cost, against `nlp.pipe` on the same text.

    python benchmarks/proofreading.py corpus/dev/spelling/*.jsonl

Rounds are interleaved, and each figure is the median of the ratios within a round.
"""

import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated

import typer
from spacy.language import Language

from spacy_cscerr.corpus.jsonl import read_passages
from spacy_cscerr.pipeline.loading import error_pipes, load_pipeline
from spacy_cscerr.text.term_files import read_ignore, read_replacements
from spacy_cscerr.text.terms import Terms

PASSAGES_PER_FILE = 4
FOUND_SHARE = 0.01  # of the terms occur in the text, as in a real list most don't

Times = tuple[float, float]  # CPU and wall-clock seconds


def timed(work: Callable[[], object]) -> Times:
    def cpu() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    cpu_start, wall_start = cpu(), time.perf_counter()
    work()
    return cpu() - cpu_start, time.perf_counter() - wall_start


def make_terms(texts: list[str], n_terms: int, rng: random.Random) -> list[str]:
    """Four-character strings: a few from the text, the rest drawn from its characters."""
    chars = [char for text in texts for char in text if char.isalpha()]
    terms: dict[str, None] = {}
    while len(terms) < n_terms:
        start = rng.randrange(len(chars))
        is_found = rng.random() < FOUND_SHARE
        terms["".join(chars[start : start + 4] if is_found else rng.choices(chars, k=4))] = None
    return list(terms)


def pipe(nlp: Language, texts: list[str]) -> None:
    for _ in nlp.pipe(texts):
        pass


def command(*arguments: object) -> None:
    line = [sys.executable, "-m", "spacy_cscerr", "check", *map(str, arguments)]
    result = subprocess.run(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if result.returncode > 1:
        raise RuntimeError(result.stderr)


def main(
    sets: Annotated[list[Path], typer.Argument(help="Converted corpora to take the text from.")],
    n_files: int = 1000,
    n_terms: int = 100_000,
    rounds: int = 5,
) -> None:
    rng = random.Random(0)
    passages = [passage.text for path in sets for passage in read_passages(path)]
    rng.shuffle(passages)
    supply = cycle(passages)
    texts = ["\n".join(islice(supply, PASSAGES_PER_FILE)) + "\n" for _ in range(n_files)]
    terms = make_terms(texts, n_terms, rng)
    with tempfile.TemporaryDirectory() as name:
        folder, ignore, pairs = (Path(name, part) for part in ("texts", "ignore", "pairs"))
        folder.mkdir()
        for i, text in enumerate(texts):
            (folder / f"{i:05}.txt").write_text(text, "utf-8")
        ignore.write_text("\n".join(terms[::2]), "utf-8")
        pairs.write_text("".join(f"{term}\t{term[:-1]}正\n" for term in terms[1::2]), "utf-8")
        plain, with_terms = load_pipeline(), load_pipeline()

        def load_terms() -> None:
            loaded = Terms(read_ignore(ignore), read_replacements(pairs))
            loaded.merge(terms[1], loaded.find(terms[1], "spelling"), [])
            for component in error_pipes(with_terms).values():
                component.term_settings.terms = loaded

        cases = {
            "nlp.pipe": partial(pipe, plain, texts),
            "loading the terms": load_terms,
            "nlp.pipe with terms": partial(pipe, with_terms, texts),
            "check, start-up included": partial(command, folder),
            "check, start-up alone": partial(command, folder / "00000.txt"),
        }
        for nlp in (plain, with_terms):
            pipe(nlp, texts[:20])
        times = [{case: timed(work) for case, work in cases.items()} for _ in range(rounds)]

    print(f"{n_files:,} files, {sum(map(len, texts)):,} characters, {n_terms:,} terms")
    print(f"{'':26}{'CPU s':>8}{'wall s':>8}   speed against nlp.pipe, by CPU and wall clock")
    for case in cases:
        row = f"{case:26}"
        for clock in (0, 1):
            row += f"{statistics.median(t[case][clock] for t in times):8.2f}"
        for clock in (0, 1) if case.endswith(("with terms", "included")) else ():
            ratios = [t["nlp.pipe"][clock] / t[case][clock] for t in times]
            row += f"   {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        print(row)


if __name__ == "__main__":
    typer.run(main)
