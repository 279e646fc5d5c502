from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import spacy
import torch

from spacy_cscerr.corpus.catalog import read_corpus
from spacy_cscerr.detection.batches import Batch
from spacy_cscerr.detection.probabilities import sigmoid
from spacy_cscerr.models.torch_runner import TorchRunner
from spacy_cscerr.pipeline.loading import load_pipeline
from spacy_cscerr.text.windows import split_windows

ESSAY = (Path(__file__).parents[2] / "examples/essay.txt").read_text("utf-8")
CLAUSES = [ESSAY[start : start + 5 + start % 90] for start in range(0, len(ESSAY), 7)]


def found(docs):
    return [(doc._.spelling_errors, doc._.grammar_errors) for doc in docs]


@pytest.mark.parametrize("name", ["spelling_detector", "grammar_diagnoser"])
def test_int8_follows_the_pytorch_definition(name):
    checker = spacy.blank("zh").add_pipe(name).checker
    batch = Batch(split_windows(ESSAY), checker.vocabulary)
    runners = checker.runner, TorchRunner(checker.network)
    rounded, exact = (
        [y[batch.in_text] for y in run("forward", *checker.inputs(batch))] for run in runners
    )
    assert np.abs(sigmoid(rounded[0][:, 0]) - sigmoid(exact[0][:, 0])).max() < 0.1
    for ours, theirs in zip(rounded[1:], exact[1:], strict=True):
        assert np.linalg.norm(ours - theirs) < 0.08 * np.linalg.norm(theirs)
    rounded, exact = (run("replace", *exact[1:4])[0].argmax(1) for run in runners)
    assert (rounded == exact).mean() > 0.9


def test_a_text_gives_the_same_errors_in_any_batch_and_thread(both):
    alone = found(map(both, CLAUSES))
    assert sum(len(errors) for pair in alone for errors in pair) > 20
    assert found(both.pipe(CLAUSES)) == alone
    assert found(both.pipe(CLAUSES[::-1], batch_size=7)) == alone[::-1]
    with ThreadPoolExecutor(4) as pool:
        assert found(pool.map(load_pipeline(), CLAUSES)) == alone


def test_thousands_of_real_sentences_do_too(both, real_assets):
    corpora = (read_corpus(name, real_assets) for name in ("cscd_ns_dev", "cged16_tocfl_train"))
    texts = [passage.text for passages in corpora for passage in passages[:1000]]
    alone = found(map(both, texts))
    assert sum(len(errors) for pair in alone for errors in pair) > 2000
    assert found(both.pipe(texts)) == alone
    assert found(both.pipe(texts, n_process=2, batch_size=97)) == alone


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_the_gpu_agrees_with_the_cpu(both):
    pytest.importorskip("cupy")
    spacy.require_gpu()
    try:
        nlp = load_pipeline()
        on_gpu = found(nlp.pipe(CLAUSES))
    finally:
        spacy.require_cpu()
    assert all(pipe.checker.device.type == "cuda" for _, pipe in nlp.pipeline)
    on_gpu, on_cpu = (
        {(i, e.start_char, e.end_char, e.label) for i, pair in enumerate(x) for e in sum(pair, [])}
        for x in (on_gpu, found(both.pipe(CLAUSES)))
    )
    assert len(on_gpu & on_cpu) > 0.85 * len(on_gpu | on_cpu)
