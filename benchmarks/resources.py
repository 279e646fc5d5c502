"""Start-up, memory and scaling, each measured in a fresh process (Linux).

python benchmarks/resources.py corpus/test/spelling/cscd_ns.jsonl [names of measurements]
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter

import spacy
from spacy.language import Language

import spacy_cscerr
from spacy_cscerr.corpus.jsonl import read_passages
from spacy_cscerr.text.script import to_traditional

COMPONENTS = ("spelling_detector", "grammar_diagnoser")


def megabytes(field: str = "VmRSS") -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1000


@contextmanager
def measured(name: str, n_chars: int = 0) -> Iterator[None]:
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    memory, start = megabytes(), perf_counter()
    yield
    seconds = perf_counter() - start
    rate = f"{n_chars / seconds:8,.0f} characters/s" if n_chars else ""
    added = f"{megabytes() - memory:+5.0f} MB, peak {megabytes('VmHWM') - memory:+5.0f} MB"
    print(f"{name:<52}{seconds:7.2f} s {added} {rate}", flush=True)


def pipeline(names: Iterable[str], nlp: Language | None = None) -> Language:
    nlp = nlp or spacy.blank("zh")
    for name in names:
        nlp.add_pipe(name)
    nlp("晚上交洁的月光照在湖面上。我们应该保环境。")
    return nlp


def pipe(name: str, nlp: Language, texts: list[str], n_process: int = 1) -> None:
    with measured(name, sum(map(len, texts))):
        for _ in nlp.pipe(texts, n_process=n_process, batch_size=250 if n_process > 1 else None):
            pass


def start(texts: list[str], *names: str) -> None:
    with measured(f"{' + '.join(names)}: 1,000 texts later"):
        with measured(f"{' + '.join(names)}: first result"):
            nlp = pipeline(names)
        for _ in nlp.pipe(texts[:1000]):
            pass


def long_documents(texts: list[str]) -> None:
    nlp, text = pipeline(COMPONENTS), "".join(texts)
    for kind, source in (("", text), (", no punctuation", re.sub(r"\W", "", text))):
        for size in (100_000, 1_000_000):
            document = "".join(islice(cycle(source), size))
            pipe(f"both: {size:,} characters{kind}", nlp, [document])


def stream(texts: list[str]) -> None:
    nlp, short = pipeline(COMPONENTS), cycle(text[i : i + 12] for i in range(9) for text in texts)
    for part in range(4):
        pipe(f"both: short texts {part * 25_000:,} on", nlp, list(islice(short, 25_000)))


def interfaces(texts: list[str]) -> None:
    nlp, texts = pipeline(COMPONENTS), texts[:2000]
    pipe("both", nlp, texts)
    with measured("check_many", sum(map(len, texts))):
        list(spacy_cscerr.check_many(texts))
    pipe("both, Traditional", nlp, [*map(to_traditional, texts)])
    pipe("both, n_process=2", nlp, texts, 2)
    if find_spec("zh_core_web_sm"):
        words = spacy.blank("zh")
        words.tokenizer = spacy.load("zh_core_web_sm").tokenizer
        pipe("pkuseg alone", words, texts)
        pipe("both, behind pkuseg", pipeline(COMPONENTS, words), texts)
    with tempfile.TemporaryDirectory() as folder:
        with measured("to_disk"):
            nlp.to_disk(folder)
        with measured("spacy.load to first result"):
            pipeline([], spacy.load(folder))
        for n_texts in (1, len(texts)):
            file = Path(folder, "text.txt")
            file.write_text("\n\n".join(texts[:n_texts]), "utf-8")
            with measured(f"spacy-cscerr check, {n_texts:,} texts", sum(map(len, texts[:n_texts]))):
                subprocess.run(
                    [sys.executable, "-m", "spacy_cscerr", "check", file], capture_output=True
                )


def command(texts: list[str]) -> None:
    """A whole process, the median of five, beside one that only imports spaCy."""
    essay = Path(__file__).parents[1] / "examples" / "essay.txt"
    peak = "import atexit; atexit.register(lambda: print(open('/proc/self/status').read()))"
    for name, code in {
        "spacy-cscerr check examples/essay.txt": "from spacy_cscerr.cli.main import app; app()",
        "import spacy": "import spacy",
    }.items():
        seconds = []
        for _ in range(5):
            line, begun = [sys.executable, "-c", f"{peak}; {code}", "check", essay], perf_counter()
            status = subprocess.run(line, capture_output=True, text=True).stdout
            seconds.append(perf_counter() - begun)
        memory = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1000
        print(f"{name:<52}{median(seconds):7.2f} s {memory:5.0f} MB in all")


MEASUREMENTS: dict[str, tuple[Callable[..., None], list[tuple[str, ...]]]] = {
    "command": (command, [()]),
    "start": (start, [COMPONENTS]),
    "interfaces": (interfaces, [()]),
    "long": (long_documents, [()]),
    "stream": (stream, [()]),
}

if __name__ == "__main__":
    file, *names = sys.argv[1:]
    if names and names[0] == "--one":
        MEASUREMENTS[names[1]][0]([passage.text for passage in read_passages(file)], *names[2:])
    else:
        for name in names or MEASUREMENTS:
            for arguments in MEASUREMENTS[name][1]:
                subprocess.run(
                    [sys.executable, __file__, file, "--one", name, *arguments], check=True
                )
