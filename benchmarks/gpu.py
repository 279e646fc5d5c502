"""Speed on a GPU, and how far it agrees with the CPU.

python benchmarks/gpu.py corpus/test/spelling/cscd_ns.jsonl
"""

import sys
from time import perf_counter

import spacy

from spacy_cscerr.corpus.jsonl import read_passages
from spacy_cscerr.pipeline.loading import load_pipeline

Found = set[tuple[int, int, int, str]]


def check(device: str, name: str, texts: list[str]) -> Found:
    nlp = load_pipeline()
    nlp.select_pipes(enable=name)
    list(nlp.pipe(texts[:100]))
    start = perf_counter()
    errors = [doc._.spelling_errors + doc._.grammar_errors for doc in nlp.pipe(texts)]
    print(f"{name}, {device}: {sum(map(len, texts)) / (perf_counter() - start):,.0f} characters/s")
    return {(i, e.start_char, e.end_char, e.label) for i, row in enumerate(errors) for e in row}


if __name__ == "__main__":
    texts = [passage.text for file in sys.argv[1:] for passage in read_passages(file)]
    for name in ("spelling_detector", "grammar_diagnoser"):
        spacy.require_cpu()
        on_cpu = check("CPU", name, texts)
        if not spacy.prefer_gpu():
            sys.exit("spaCy finds no GPU. It needs CuPy.")
        on_gpu = check("GPU", name, texts)
        print(f"{len(on_cpu)} and {len(on_gpu)} errors, {len(on_cpu & on_gpu)} of them the same")
