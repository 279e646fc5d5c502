"""Write the files that the papers' configs train on."""

from pathlib import Path

from ..corpus.conversion import Log
from ..corpus.jsonl import write_passages
from ..corpus.splits import Corpora
from .docbin import write_tagged
from .splits import CGED_TRACKS, Split, split_cged16, split_sighan
from .tagger import load_tagger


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
        n_chars, n_errors = sum(len(p.text) for p in passages), sum(len(p.errors) for p in passages)
        log(
            f"{folder} {name}: {len(passages):,} texts, {n_chars:,} characters, {n_errors:,} errors"
        )
