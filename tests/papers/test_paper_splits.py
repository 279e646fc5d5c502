"""The papers' data: what goes into training, and what is kept out."""

from functools import cache
from random import Random, seed

import spacy

from spacy_cscerr.baselines.data import convert_cged16, convert_sighan, split_cged16, split_sighan
from spacy_cscerr.corpus.annotation import annotated, typo
from spacy_cscerr.corpus.batching import build_shuffled_batches_v1
from spacy_cscerr.types import Passage, TextError


def sentence(random):
    return "".join(chr(random.randrange(0x4E00, 0x6000)) for _ in range(14)) + "。"


@cache
def corpus(name):
    """Forty essays of two passages. Each training set also has a passage of every test set."""
    random = Random(name)
    error = typo(1, "好") if name.startswith("sighan") else TextError(1, 2, "R", suggestions=[""])
    passages = [
        annotated(sentence(random) + sentence(random), [error], f"{name}-{i // 2}-{i % 2}")
        for i in range(80)
    ]
    if name.endswith("train"):
        tests = "sighan15_test", "cged16_tocfl_test", "cged16_hsk_test"
        passages += [Passage(corpus(test)[0].text, id=f"copied-{test}") for test in tests]
    return passages


def sources(passages):
    return {passage.id.split("-")[0] for passage in passages} - {"copied"}


def essays(passages):
    return {tuple(passage.id.split("-")[:2]) for passage in passages}


def test_sighan_trains_on_sentences_of_all_earlier_data():
    train, dev, test = split_sighan(corpus)
    assert test == corpus("sighan15_test")
    assert sources(train) == {
        *("sighan13_sample", "sighan13_subtask1", "sighan13_subtask2"),
        *("sighan14_train", "sighan14_test", "sighan15_train"),
    }
    assert {len(passage.text) for passage in train} == {15}
    assert dev and essays(dev).isdisjoint(essays(train))
    assert ("copied", "sighan15_test") not in essays(train + dev)
    assert ("copied", "cged16_hsk_test") in essays(train + dev)


def test_a_cged_track_is_filtered_against_its_own_test_only():
    for track, other in (("tocfl", "hsk"), ("hsk", "tocfl")):
        train, dev, test = split_cged16(corpus, track)
        assert test == corpus(f"cged16_{track}_test")
        own = {f"cged16_{track}_train"}
        assert sources(train) == {"cged14_train", "cged15_train", "cged16_tocfl_train"} | own
        assert sources(dev) == own and essays(dev).isdisjoint(essays(train))
        assert ("copied", f"cged16_{track}_test") not in essays(train + dev)
        assert ("copied", f"cged16_{other}_test") in essays(train + dev)


def test_the_conversions_write_what_the_configs_and_evaluate_read(tmp_path):
    spacy.blank("zh").to_disk(tmp_path / "tagger")
    output = tmp_path / "papers"
    convert_sighan(corpus, output, print)
    convert_cged16(corpus, output, str(tmp_path / "tagger"), print)
    assert {path.relative_to(output).as_posix() for path in output.rglob("*.*")} == {
        "sighan/train.jsonl",
        "sighan/dev/spelling/held_out.jsonl",
        "sighan/test/spelling/sighan15.jsonl",
        *(f"{track}/{part}.spacy" for track in ("tocfl", "hsk") for part in ("train", "dev")),
        *(f"{track}/test/grammar/cged16_{track}.jsonl" for track in ("tocfl", "hsk")),
    }


def test_batches_hold_similar_lengths_and_come_in_random_order():
    seed(0)
    rows = ["x" * length for length in range(1, 21)] * 10
    batches = build_shuffled_batches_v1(40)(rows)
    assert sorted(row for batch in batches for row in batch) == sorted(rows)
    longest = [max(map(len, batch)) for batch in batches]
    padded = [length * len(batch) for length, batch in zip(longest, batches, strict=True)]
    assert max(padded) <= 40 and sum(padded) < 1.05 * sum(map(len, rows))
    assert longest != sorted(longest)
