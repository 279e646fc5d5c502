"""Time both components against BERT-sized correctors, text in and errors out.

    python benchmarks/speed.py corpus/test/spelling/cscd_ns.jsonl [more passage files]

Contestants take turns within each round, and a ratio is the median of the rounds' ratios.
"""

import argparse
from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import Any

import peers
import spacy
import torch

from spacy_cscerr import check_many
from spacy_cscerr.corpus.jsonl import read_passages

COMPONENTS = ("spelling_detector", "grammar_diagnoser")
SENTENCE_LENGTH = 40
# Texts a round, so that each contestant works for about as long.
N_OURS, N_BERT, N_PYCORRECTOR = 1000, 120, 32


def ours(*names: str) -> peers.Check:
    nlp = spacy.blank("zh")
    for name in names:
        nlp.add_pipe(name)

    def check(texts: list[str]) -> list[Any]:
        docs = nlp.pipe(texts) if len(texts) > 1 else [nlp(texts[0])]
        return [doc._.spelling_errors + doc._.grammar_errors for doc in docs]

    return check


def race(jobs: dict[str, Callable[[], int]], n_rounds: int) -> dict[str, list[float]]:
    """Units of work a second, in each round but the first, which warms up."""
    rates: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(n_rounds + 1):
        for name, job in jobs.items():
            start = perf_counter()
            rates[name].append(job() / (perf_counter() - start))
    return {name: values[1:] for name, values in rates.items()}


def report(rates: dict[str, list[float]], show: Callable[[float], str]) -> None:
    best_bert = max((name for name in rates if "BERT" in name), key=lambda n: median(rates[n]))
    for name, values in rates.items():
        ratios = (
            f"{median(a / b for a, b in zip(values, rates[peer], strict=True)):6.1f}x {peer}"
            for peer in (best_bert, "pycorrector")
        )
        print(f"  {name:<28}{show(median(values))}", *ratios, flush=True)


def in_bulk(check: peers.Check, texts: list[str]) -> Callable[[], int]:
    def job() -> int:
        check(texts)
        return sum(map(len, texts))

    return job


def one_by_one(check: peers.Check, texts: list[str]) -> Callable[[], int]:
    return lambda: len([check([text]) for text in texts])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    n_threads = torch.get_num_threads()
    contestants = {name: (ours(name), N_OURS) for name in COMPONENTS} | {
        "both": (ours(*COMPONENTS), N_OURS),
        "check_many": (lambda texts: list(check_many(texts)), N_OURS),
        "BERT, shared threads": (peers.tuned_bert(n_threads, 4, False), N_BERT),
        "BERT, thread a batch": (peers.tuned_bert(n_threads, 4, True), N_BERT),
        "pycorrector": (peers.pycorrector(), N_PYCORRECTOR),
    }
    every_text = []
    for file in args.files:
        texts = [passage.text for passage in read_passages(file)][:N_OURS]
        every_text += texts
        print(f"{file}, {n_threads} threads")
        # Evenly spaced samples have the same mix of lengths.
        jobs = {
            name: in_bulk(check, texts[:: max(1, len(texts) // n)])
            for name, (check, n) in contestants.items()
        }
        report(race(jobs, args.rounds), lambda rate: f"{rate:8,.0f} characters/s")
    print(f"One sentence of {SENTENCE_LENGTH} characters")
    sentences = [text[:SENTENCE_LENGTH] for text in every_text if len(text) >= SENTENCE_LENGTH][:20]
    jobs = {name: one_by_one(check, sentences) for name, (check, _) in contestants.items()}
    report(race(jobs, args.rounds), lambda rate: f"{1000 / rate:8.1f} ms")


if __name__ == "__main__":
    main()
