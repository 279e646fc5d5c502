"""Which corpora make up each training, dev and test set. Sets are named `task/name`."""

import random
from collections.abc import Callable
from dataclasses import replace

from ..types import Passage
from .labelling import for_grammar, for_spelling
from .overlap import OverlapFilter

Sets = dict[str, list[Passage]]
Corpora = Callable[[str], list[Passage]]

N_CSCD_DEV, N_EDITED_DEV = 1000, 2500
N_TOCFL_DEV_FAULTY, N_TOCFL_DEV_CORRECT = 500, 400
TOCFL_DEV_SEED = 0
NATIVE_STRIDE = 3


def build_test_sets(corpus: Corpora) -> Sets:
    edited = corpus("edited")[N_EDITED_DEV:]
    return {
        "spelling/sighan15": corpus("sighan15_test"),
        "spelling/cscd_ns": corpus("cscd_ns_test"),
        "spelling/edited": edited,
        "grammar/cged16_tocfl": corpus("cged16_tocfl_test"),
        "grammar/cged16_hsk": corpus("cged16_hsk_test"),
        "grammar/cged18": corpus("cged18_test"),
        "grammar/cged20": corpus("cged20_test"),
        "grammar/edited": edited,
    }


def build_dev_sets(corpus: Corpora, tests: OverlapFilter) -> Sets:
    edited = corpus("edited")[:N_EDITED_DEV]
    native = [p for name in ("cctc", "ctc2021", "nlpcc2023") for p in corpus(name)[::NATIVE_STRIDE]]
    return {
        "spelling/sighan14": corpus("sighan14_test"),
        "spelling/cscd_ns": corpus("cscd_ns_dev")[:N_CSCD_DEV],
        "spelling/edited": edited,
        "grammar/cged17": corpus("cged17_test")[::3],
        "grammar/tocfl": hold_out_essays(tests.keep(corpus("cged16_tocfl_train"))),
        "grammar/native": list(for_grammar(native)),
        "grammar/edited": edited,
    }


def build_training_sets(corpus: Corpora, dev: Sets) -> Sets:
    """The training sets, still unfiltered."""

    def join(*names: str) -> list[Passage]:
        return [passage for name in names for passage in corpus(name)]

    native = join("cctc", "ctc2021", "midu2022", "nlpcc2023")
    cged17 = [passage for i, passage in enumerate(corpus("cged17_test")) if i % 3]
    held_out = {essay_of(passage) for passage in dev["grammar/tocfl"]}
    return {
        "spelling/sighan": join(
            "sighan13_sample",
            "sighan13_subtask1",
            "sighan13_subtask2",
            "sighan14_train",
            "sighan15_train",
        ),
        "spelling/cscd_ns": corpus("cscd_ns_dev")[N_CSCD_DEV:],
        "spelling/native": list(for_spelling(native)),
        "spelling/ecspell": corpus("ecspell"),
        "grammar/hsk": join("cged16_hsk_train", "cged18_train") + cged17,
        "grammar/tocfl": [p for p in corpus("cged16_tocfl_train") if essay_of(p) not in held_out],
        "grammar/tocfl_essays": [p for p in corpus("tocfl") if essay_of(p) not in held_out],
        "grammar/learner": join("cged14_train", "cged15_train", "yaclc", "nlpcc2018"),
        "grammar/flacgec": corpus("flacgec"),
        "grammar/native": list(for_grammar(native)),
    }


def hold_out_essays(units: list[Passage]) -> list[Passage]:
    """A dev set of whole essays. Every unit has errors, so some essays give their corrections."""
    essays: Sets = {}
    for unit in units:
        essays.setdefault(essay_of(unit), []).append(unit)
    # Of the random module, only `random()` is promised to stay the same between Python versions.
    draw = random.Random(TOCFL_DEV_SEED).random
    faulty: list[Passage] = []
    correct: list[Passage] = []
    # A small corpus keeps most of its essays for training.
    for essay in sorted(essays.values(), key=lambda _: draw())[: len(essays) // 2]:
        if len(faulty) < N_TOCFL_DEV_FAULTY:
            faulty += essay
        elif len(correct) < N_TOCFL_DEV_CORRECT:
            correct += [replace(u, text=u.correction, errors=[]) for u in essay if u.correction]
    return faulty + correct


def essay_of(unit: Passage) -> str:
    """`A2-0005` for the unit `A2-0005-1`."""
    return "-".join(unit.id.split("-")[:2])
