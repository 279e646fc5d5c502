"""The training, dev and test sets of the two papers' models, and their files."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..corpus.conversion import Log
from ..corpus.jsonl import write_passages
from ..corpus.overlap import OverlapFilter
from ..corpus.sentences import split_sentences
from ..corpus.splits import Corpora, essay_of, hold_out_essays
from ..types import Passage
from .tagger import load_tagger, write_tagged

SIGHAN_NATIVE = ("sighan13_sample", "sighan13_subtask1", "sighan13_subtask2")
SIGHAN_LEARNERS = ("sighan14_train", "sighan14_test", "sighan15_train")
SIGHAN_DEV_SHARE, SIGHAN_DEV_SEED = 0.06, 0
TOCFL_TRAINING = ("cged14_train", "cged15_train", "cged16_tocfl_train")
# The Bi-LSTM paper adds the TOCFL track's data to the HSK track's.
CGED_TRACKS = {"tocfl": TOCFL_TRAINING, "hsk": ("cged16_hsk_train", *TOCFL_TRAINING)}


class Split(NamedTuple):
    train: list[Passage]
    dev: list[Passage]
    test: list[Passage]


def split_sighan(corpus: Corpora) -> Split:
    """Sentences of all SIGHAN data before the 2015 test; the dev set is some learners' essays."""
    test = corpus("sighan15_test")
    overlap = OverlapFilter(test)
    native, learners = (
        overlap.keep_sentences(_join(corpus, names)) for names in (SIGHAN_NATIVE, SIGHAN_LEARNERS)
    )
    draw = random.Random(SIGHAN_DEV_SEED).random
    held_out = {e for e in sorted(set(map(essay_of, learners))) if draw() < SIGHAN_DEV_SHARE}
    train = _sentences(native + [p for p in learners if essay_of(p) not in held_out])
    dev = _sentences([p for p in learners if essay_of(p) in held_out])
    return Split(train, OverlapFilter(train).keep(dev), test)


def split_cged16(corpus: Corpora, track: str) -> Split:
    """One of `CGED_TRACKS`. The dev set comes from the track's own 2016 training data."""
    test = corpus(f"cged16_{track}_test")
    overlap = OverlapFilter(test)
    dev = hold_out_essays(overlap.keep(corpus(f"cged16_{track}_train")))
    held_out = set(map(essay_of, dev))
    kept = overlap.keep(_join(corpus, CGED_TRACKS[track]))
    train = [passage for passage in kept if essay_of(passage) not in held_out]
    return Split(train, OverlapFilter(train).keep(dev), test)


def _join(corpus: Corpora, names: Sequence[str]) -> list[Passage]:
    return [passage for name in names for passage in corpus(name)]


def _sentences(passages: Sequence[Passage]) -> list[Passage]:
    return [sentence for passage in passages for sentence in split_sentences(passage)]


def convert_sighan(corpus: Corpora, output: Path, log: Log) -> None:
    """Write `output`/sighan, for the fusion lattice LSTM-CRF."""
    split, folder = split_sighan(corpus), output / "sighan"
    _describe(folder, split, log)
    write_passages(folder / "train.jsonl", split.train)
    write_passages(folder / "dev" / "spelling" / "held_out.jsonl", split.dev)
    write_passages(folder / "test" / "spelling" / "sighan15.jsonl", split.test)


def convert_cged16(corpus: Corpora, output: Path, tagger: str, log: Log) -> None:
    """Write `output`/tocfl and `output`/hsk, for the Bi-LSTM diagnoser."""
    nlp = load_tagger(tagger)
    splits = {track: split_cged16(corpus, track) for track in CGED_TRACKS}
    texts = sorted({p.text for split in splits.values() for p in split.train + split.dev})
    log(f"Tagging {len(texts):,} texts with {tagger}")
    tagged = dict(zip(texts, nlp.pipe(texts, batch_size=64), strict=True))
    for track, split in splits.items():
        folder = output / track
        _describe(folder, split, log)
        write_tagged(folder / "train.spacy", split.train, tagged)
        write_tagged(folder / "dev.spacy", split.dev, tagged)
        write_passages(folder / "test" / "grammar" / f"cged16_{track}.jsonl", split.test)


def _describe(folder: Path, split: Split, log: Log) -> None:
    for name, passages in split._asdict().items():
        chars, errors = sum(len(p.text) for p in passages), sum(len(p.errors) for p in passages)
        log(f"{folder} {name}: {len(passages):,} texts, {chars:,} characters, {errors:,} errors")
