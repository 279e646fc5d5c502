"""Time the thorough mode on whole documents, against BERT-sized correctors.

    python benchmarks/thorough.py documents.jsonl

Each line has a `text`. Each round takes other documents, so that the verifier's cache is no help.
"""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

import peers
import torch
from speed import race, report

from spacy_cscerr import check_many
from spacy_cscerr.text.windows import split_windows
from spacy_cscerr.types import THOROUGH

BERT_STRIDE, PYCORRECTOR_STRIDE = 4, 16  # the peers read an even sample of the sentences


def ours(rounds: list[list[str]], verifier: str | None) -> Callable[[], int]:
    waiting = iter(rounds)

    def job() -> int:
        list(check_many(texts := next(waiting), verifier=verifier))
        return sum(map(len, texts))

    return job


def theirs(rounds: list[list[str]], check: peers.Check, stride: int) -> Callable[[], int]:
    """A peer gets our windows: no spacing, and nothing without Chinese."""
    samples = []
    for texts in rounds:
        windows = [window.text for text in texts for window in split_windows(text)]
        share = sum(map(len, windows[::stride])) / sum(map(len, windows))
        samples.append((windows[::stride], round(share * sum(map(len, texts)))))
    waiting = iter(samples)

    def job() -> int:
        windows, n_chars = next(waiting)
        check(windows)
        return n_chars

    return job


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    texts = [json.loads(line)["text"] for line in args.file.read_bytes().splitlines()]
    rounds = [texts[:2], *(texts[2 + i :: args.rounds] for i in range(args.rounds))]
    n_threads = torch.get_num_threads()
    jobs = {
        "default": ours(rounds, None),
        "thorough": ours(rounds, THOROUGH),
        "BERT, shared threads": theirs(rounds, peers.tuned_bert(n_threads, 4, False), BERT_STRIDE),
        "BERT, thread a batch": theirs(rounds, peers.tuned_bert(n_threads, 4, True), BERT_STRIDE),
        "pycorrector": theirs(rounds, peers.pycorrector(), PYCORRECTOR_STRIDE),
    }
    report(race(jobs, args.rounds), lambda rate: f"{rate:8,.0f} characters/s")


if __name__ == "__main__":
    main()
