from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import spacy
import torch

from spacy_cscerr.corpus.catalog import read_corpus
from spacy_cscerr.detection.batches import Batch
from spacy_cscerr.detection.engine import bundled_detector
from spacy_cscerr.detection.grammar.tags import TYPO
from spacy_cscerr.detection.probabilities import sigmoid
from spacy_cscerr.models.networks import build_network
from spacy_cscerr.models.torch_runner import TorchRunner
from spacy_cscerr.pipeline.loading import load_pipeline
from spacy_cscerr.text.windows import split_windows

ESSAY = (Path(__file__).parents[2] / "examples/essay.txt").read_text("utf-8")
CLAUSES = [ESSAY[start : start + 5 + start % 90] for start in range(0, len(ESSAY), 7)]


def found(docs):
    return [(doc._.spelling_errors, doc._.grammar_errors) for doc in docs]


def test_int8_follows_the_pytorch_definition():
    detector = bundled_detector()
    batch = Batch(split_windows(ESSAY), detector.vocabulary)
    runners = detector.run, TorchRunner(build_network(detector.weights))
    rounded, exact = ([y[batch.in_text] for y in run("forward", *batch.inputs)] for run in runners)
    assert np.abs(sigmoid(rounded[0][:, TYPO]) - sigmoid(exact[0][:, TYPO])).max() < 0.15
    for ours, theirs in zip(rounded, exact, strict=True):
        assert np.linalg.norm(ours - theirs) < 0.1 * np.linalg.norm(theirs)
    rounded, exact = (run("replace", *exact[1:4])[0].argmax(1) for run in runners)
    assert (rounded == exact).mean() > 0.9


def eager():
    """The bundled weights, since rounding shows only at full size, with every candidate."""
    nlp = load_pipeline()
    for _, pipe in nlp.pipeline:
        pipe.threshold = 0
    return nlp


def test_a_text_gives_the_same_errors_in_any_batch_and_thread():
    nlp, texts = eager(), [*CLAUSES, ESSAY]
    alone = found(map(nlp, texts))
    assert sum(len(errors) for pair in alone for errors in pair) > 20
    assert found(nlp.pipe(texts)) == alone
    assert found(nlp.pipe(texts[::-1], batch_size=7)) == alone[::-1]
    with ThreadPoolExecutor(4) as pool:
        assert found(pool.map(eager(), texts)) == alone


def test_real_sentences_do_too(real_assets):
    nlp = eager()
    corpora = (read_corpus(name, real_assets) for name in ("cscd_ns_dev", "cged16_tocfl_train"))
    texts = [passage.text for passages in corpora for passage in passages[:250]]
    alone = found(map(nlp, texts))
    assert sum(len(errors) for pair in alone for errors in pair) > 300
    assert found(nlp.pipe(texts)) == alone
    assert found(nlp.pipe(texts, n_process=2, batch_size=97)) == alone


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
