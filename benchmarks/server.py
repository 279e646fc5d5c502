"""Load `spacy-cscerr serve` with many clients, and time one client's edits of a long document.

    python benchmarks/server.py TEXT [more files]

The files hold plain text, a passage a line. No passage is sent twice, so the server's cache of
paragraphs can't flatter its throughput. Needs the `benchmark` extra.
"""

import argparse
import json
import os
import random
import signal
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import numpy as np
import psutil

from spacy_cscerr.text.decode import read_text

COMMAND = [sys.executable, "-m", "spacy_cscerr"]
LENGTHS = range(20, 301)  # of a passage
DOCUMENT, PARAGRAPH, N_EDITS = 20_000, 100, 20
N_COMPARED = 1000
N_TURNS = 4
COMPONENTS = ("spelling_detector", "grammar_diagnoser", "rule_checker")


class Reply(NamedTuple):
    text: str
    seconds: float
    findings: list[dict[str, Any]] | None  # None for a failure


@contextmanager
def serving(folder: Path) -> Iterator[tuple[str, psutil.Process]]:
    options = ["--port", "0", "--no-browser", "--words", str(folder / "words.txt")]
    with subprocess.Popen([*COMMAND, "serve", *options], stdout=subprocess.PIPE, text=True) as own:
        try:
            yield urlsplit(own.stdout.readline().split()[-1]).netloc, psutil.Process(own.pid)
        finally:
            own.send_signal(signal.SIGTERM)


def ask(connection: HTTPConnection, text: str) -> Reply:
    start, body = perf_counter(), json.dumps({"texts": [text]}).encode()
    try:
        connection.request("POST", "/api/check", body, {"Content-Type": "application/json"})
        [findings] = json.load(connection.getresponse())["findings"]
    except OSError, HTTPException, KeyError, ValueError:
        connection.close()
        findings = None
    return Reply(text, perf_counter() - start, findings)


def time_edit(connection: HTTPConnection, text: str) -> float:
    """As the page asks: it sends the whole text."""
    start = perf_counter()
    connection.request("POST", "/page/check", text.encode())
    assert "result" in json.loads(connection.getresponse().read().splitlines()[-1])
    return perf_counter() - start


def time_edits(address: str, paragraphs: list[str]) -> tuple[float, list[float]]:
    """The first check in seconds, and each edit in milliseconds. Each is of another paragraph."""
    with closing(HTTPConnection(address)) as connection:
        first, edits = time_edit(connection, "\n".join(paragraphs)), []
        for i in random.sample(range(len(paragraphs)), N_EDITS):
            paragraphs[i] = paragraphs[i][:10] + paragraphs[i][11:]
            edits.append(1000 * time_edit(connection, "\n".join(paragraphs)))
    return first, edits


def load(
    address: str, server: psutil.Process, passages: list[str], n_clients: int, seconds: float
) -> tuple[list[Reply], float, list[float]]:
    """The replies, the time taken, and the server's megabytes twice a second."""
    replies, memory, unsent, start = [], [], iter(passages), perf_counter()

    def client() -> None:
        with closing(HTTPConnection(address)) as connection:
            while perf_counter() - start < seconds:
                if (text := next(unsent, None)) is None:
                    sys.exit("The passages ran out; give more text.")
                replies.append(ask(connection, text))

    with ThreadPoolExecutor(n_clients) as pool:
        clients = [pool.submit(client) for _ in range(n_clients)]
        while wait(clients, timeout=0.5).not_done:
            memory.append(server.memory_info().rss / 1e6)
        for own in clients:
            own.result()
    return replies, perf_counter() - start, memory


def n_like_the_command(replies: list[Reply], folder: Path) -> int:
    path = folder / "passages.jsonl"
    path.write_text("".join(json.dumps({"text": reply.text}) + "\n" for reply in replies))
    run = subprocess.run([*COMMAND, "check", path, "--format", "json"], capture_output=True)
    assert run.returncode in (0, 1), run.stderr
    expected: list[list[dict[str, Any]]] = [[] for _ in replies]
    for record in map(json.loads, run.stdout.splitlines()):
        place = "path", "line", "column", "text"
        expected[record["line"] - 1].append({k: v for k, v in record.items() if k not in place})
    return sum(reply.findings == own for reply, own in zip(replies, expected, strict=True))


def pipe_rate(nlp: Any, texts: list[str]) -> float:
    start = perf_counter()
    for _ in nlp.pipe(texts):
        pass
    return sum(map(len, texts)) / (perf_counter() - start)


def load_pipeline(texts: list[str]) -> Any:
    import spacy

    nlp = spacy.blank("zh")
    for name in COMPONENTS:
        nlp.add_pipe(name)
    list(nlp.pipe(texts))
    return nlp


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=60)
    args = parser.parse_args()
    os.environ.pop("OMP_NUM_THREADS", None)  # so that the server and nlp.pipe have the same cores
    random.seed(0)
    lines = dict.fromkeys(line.strip() for p in args.paths for line in read_text(p).splitlines())
    passages = [line for line in lines if len(line) in LENGTHS]
    random.shuffle(passages)
    long = [line for line in passages if len(line) >= PARAGRAPH][: DOCUMENT // PARAGRAPH]
    if len(long) < DOCUMENT // PARAGRAPH:
        sys.exit(f"Too few passages have {PARAGRAPH} characters; give more text.")
    others = [line for line in passages if line not in long]

    nlp = load_pipeline(long[:20])

    with TemporaryDirectory() as name:
        with serving(Path(name)) as (address, server):
            first, edits = time_edits(address, [line[: PARAGRAPH - 1] + "。" for line in long])
            replies, seconds, peaks, pipe_rates = [], 0.0, [], []
            for _ in range(N_TURNS):  # in turns, since a shared machine's speed drifts
                unsent, share = others[len(replies) :], args.seconds / N_TURNS
                own, taken, memory = load(address, server, unsent, args.clients, share)
                replies, seconds, peaks = replies + own, seconds + taken, [*peaks, max(memory)]
                pipe_rates.append(pipe_rate(nlp, [reply.text for reply in own[: nlp.batch_size]]))
        compared = replies[:N_COMPARED]
        n_same = n_like_the_command(compared, Path(name))
    n_characters = sum(len(reply.text) for reply in replies)
    rate = n_characters / seconds
    baseline = np.mean(pipe_rates)
    latencies = np.percentile([1000 * reply.seconds for reply in replies], [50, 95, 99])
    rows = {
        "Requests": f"{len(replies):,}, of {n_characters / len(replies):.0f} characters on average",
        "Failed requests": sum(reply.findings is None for reply in replies),
        "Same findings as the command": f"{n_same:,} of {len(compared):,}",
        "Characters a second": f"{rate:,.0f}",
        "The same for `nlp.pipe`": f"{baseline:,.0f}",
        "Share of `nlp.pipe`": f"{rate / baseline:.0%}",
        "Latency: median, 95th and 99th percentile": "{:.0f}, {:.0f}, {:.0f} ms".format(*latencies),
        "Peak memory in each quarter": "{:.0f}, {:.0f}, {:.0f}, {:.0f} MB".format(*peaks),
        "First check of the long document": f"{first:.1f} s",
        "An edit of it: median, slowest": f"{np.median(edits):.0f}, {max(edits):.0f} ms",
    }
    for label, value in rows.items():
        print(f"| {label} | {value} |")


if __name__ == "__main__":
    main()
