"""Every published corpus by name, read from the assets folder, before any filtering."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from ..errors import InputError
from ..types import Passage
from . import pairs, sgml
from .labelling import for_grammar, with_typos
from .results import read_cged_test, read_sighan_test
from .skipped import Skipped

Reader = Callable[[Path, Skipped], Iterable[Passage]]


def _files(read: Reader, pattern: str, *names: str) -> Reader:
    paths = [pattern.format(name) for name in names] or [pattern]
    return lambda root, skipped: (p for path in paths for p in read(root / path, skipped))


def _test(read: Callable[[Path, Path, Skipped], Iterable[Passage]], stem: str) -> Reader:
    inputs, truth = f"{stem}_input.txt", f"{stem}_truth.txt"
    return lambda root, skipped: read(root / inputs, root / truth, skipped)


def _substitutions(read: Reader, pattern: str, *names: str) -> Reader:
    return _files(lambda path, skipped: map(with_typos, read(path, skipped)), pattern, *names)


_CGED16_TRAINING = "cged16/train.zip/CGED16_{}_Train_All.txt"

CORPORA: dict[str, Reader] = {
    "sighan13_sample": _files(sgml.read_sighan13, "sighan13/sample_{}.txt", "wrong", "correct"),
    "sighan13_subtask1": _test(read_sighan_test, "sighan13/subtask1"),
    "sighan13_subtask2": _test(read_sighan_test, "sighan13/subtask2"),
    "sighan14_train": _files(sgml.read_sighan_training, "sighan14/train_{}.sgml", "b1", "c1"),
    "sighan14_test": _test(read_sighan_test, "sighan14/test"),
    "sighan15_train": _files(sgml.read_sighan_training, "sighan15/train_{}.sgml", "a2", "b2"),
    "sighan15_test": _test(read_sighan_test, "sighan15/test"),
    "cscd_ns_dev": _substitutions(pairs.read_json_pairs, "cscd_ns/dev.jsonl"),
    "cscd_ns_test": _substitutions(pairs.read_json_pairs, "cscd_ns/test.jsonl"),
    "ecspell": _substitutions(pairs.read_ecspell, "ecspell/{}.txt", "law", "med", "odw"),
    "mcsc_valid": _substitutions(pairs.read_tab_pairs, "mcsc/valid.txt"),
    "mcsc_test": _substitutions(pairs.read_tab_pairs, "mcsc/test.txt"),
    # These four mix typos with grammar errors, so they stay pairs until `labelling` picks a task.
    "cctc": _files(pairs.read_json_pairs, "native/cctc.jsonl"),
    "ctc2021": _files(pairs.read_json_pairs, "native/ctc2021.jsonl"),
    "midu2022": _files(pairs.read_json_pairs, "native/midu2022_{}.jsonl", "train", "val", "final"),
    "nlpcc2023": _files(pairs.read_tab_pairs, "native/nlpcc2023.txt"),
    "cged14_train": _files(sgml.read_cged14, "cged14/train_{}.sgml", "a2", "b1", "b2", "c1"),
    "cged15_train": _files(sgml.read_cged_training, "cged15/train.sgml"),
    "cged16_hsk_train": _files(sgml.read_cged_training, _CGED16_TRAINING, "HSK"),
    "cged16_hsk_test": _test(read_cged_test, "cged16/hsk_test"),
    "cged16_tocfl_train": _files(sgml.read_cged_training, _CGED16_TRAINING, "TOCFL"),
    "cged16_tocfl_test": _test(read_cged_test, "cged16/tocfl_test"),
    "cged17_test": _test(partial(read_cged_test, official=False), "cged17/test"),
    "cged18_train": _files(sgml.read_cged_training, "cged18/train.sgml"),
    "cged18_test": _test(read_cged_test, "cged18/test"),
    "cged20_test": _test(partial(read_cged_test, encoding="gb18030"), "cged20/test"),
    "tocfl": _files(sgml.read_tocfl, "tocfl/{}.sgml", "a2", "b1", "b2", "c1"),
    "yaclc": lambda root, skipped: for_grammar(pairs.read_yaclc(root / "yaclc/dev.txt", skipped)),
    "flacgec": _files(lambda path, _: pairs.read_flacgec(path), "flacgec/{}.json", "dev", "test"),
    "nlpcc2018": _files(pairs.read_m2, "nlpcc2018/gold.m2"),
    "edited": _files(lambda path, _: pairs.read_edited(path), "edited/sentences.json"),
}


def read_corpus(name: str, root: str | Path, skipped: Skipped | None = None) -> list[Passage]:
    """The corpus `name`, one of `CORPORA`, from the folder `root` (usually assets/corpora)."""
    if name not in CORPORA:
        raise InputError(f"unknown corpus {name!r}; choose from {', '.join(CORPORA)}")
    try:
        return list(CORPORA[name](Path(root), [] if skipped is None else skipped))
    except FileNotFoundError as error:
        raise InputError(f"{error.filename} is missing; run `spacy project assets`") from error
