"""The readers on the published files, against counts that were made independently."""

from collections import Counter
from functools import cache
from itertools import chain

import pytest

from spacy_cscerr.corpus.assets import verify_assets
from spacy_cscerr.corpus.catalog import read_corpus
from spacy_cscerr.corpus.overlap import OverlapFilter
from spacy_cscerr.corpus.splits import build_dev_sets, build_test_sets, build_training_sets
from spacy_cscerr.errors import InputError


@pytest.fixture(scope="module")
def read(real_assets):
    @cache
    def read_with_skipped(name):
        skipped = []
        return read_corpus(name, real_assets, skipped), skipped

    return read_with_skipped


def counts(passages):
    """Units, units with errors, errors, then the M, R, S and W among them."""
    labels = Counter(error.label for passage in passages for error in passage.errors)
    n_faulty = sum(bool(passage.errors) for passage in passages)
    return len(passages), n_faulty, labels.total(), *(labels[label] for label in "MRSW")


def test_checksums_match(real_assets, project_file):
    assert verify_assets(real_assets, project_file) is None


@pytest.mark.parametrize(
    ("name", "n_skipped", "expected"),
    [
        ("sighan15_test", 0, (1100, 550, 715)),
        ("cscd_ns_test", 0, (5000, 2302, 2527)),
        ("cged16_tocfl_test", 0, (3528, 1825, 4103, 1482, 782, 1613, 226)),
        ("cged16_hsk_test", 0, (3011, 1472, 3695, 991, 802, 1620, 282)),
        ("cged18_test", 3, (3546, 1984, 5020, 1361, 1119, 2167, 373)),
        ("cged20_test", 0, (1457, 1150, 3659, 863, 768, 1699, 329)),
        ("sighan14_test", 0, (1062, 529, 787)),
        ("cscd_ns_dev", 0, (5000, 457 + 1857, 496 + 2058)),
        ("cged17_test", 4, (3150, 653 + 1327, 1657 + 3193)),
        ("sighan13_sample", 0, (700, 350)),
        ("sighan13_subtask1", 0, (1000, 300, 375)),
        ("sighan13_subtask2", 1, (1000, 996, 1261)),
        ("sighan14_train", 4, (3437,)),
        ("sighan15_train", 8, (2339,)),
        ("cged14_train", 0, (5607, 5607)),
        ("cged15_train", 2, (2205 - 2, 2205 - 2, 2205 - 2, 620, 430, 849 - 1, 306 - 1)),
        # Two M errors that differ only in width are the same gap.
        ("cged16_tocfl_train", 0, (10693, 10693, 24492 - 1)),
        ("cged16_hsk_train", 0, (10072, 10055, 24663)),
        ("cged18_train", 0, (402, 402, 1062)),
        # The only entries of three paragraphs are unusable.
        ("tocfl", 8, (11906, 7372 - 3)),
        ("ecspell", 1, (1960 + 3000 + 1720 - 1, 1059 + 1473 + 997 - 1)),
        ("mcsc_valid", 0, (19652, 9826)),
        ("flacgec", 0, (1334 + 1325, 1334 + 1325)),
        ("yaclc", 0, (1839,)),
        # One edit is out of range, and one is listed twice.
        ("nlpcc2018", 1, (2000, 1981, 3791 - 2)),
        ("edited", 0, (5000, 0)),
    ],
)
def test_counts(read, name, n_skipped, expected):
    passages, skipped = read(name)
    assert counts(passages)[: len(expected)] == expected
    assert len(skipped) == n_skipped


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cctc", (2159, 1103, 346)),
        ("ctc2021", (969, 480, 232)),
        ("midu2022", (1000 + 1014 + 2919, 998 + 509 + 2413, 384 + 153 + 606)),
        ("nlpcc2023", (1000, 500, 0)),
        ("flacgec", (1334 + 1325, 1334 + 1325, 636 + 614)),
    ],
)
def test_pair_counts(read, name, expected):
    pairs, _ = read(name)
    n_changed = sum(p.text != p.correction for p in pairs)
    assert (len(pairs), n_changed, sum(len(p.text) != len(p.correction) for p in pairs)) == expected


def test_splits(read):
    def corpus(name):
        return read(name)[0]

    tests = OverlapFilter(chain(*build_test_sets(corpus).values()))
    dev = build_dev_sets(corpus, tests)
    train = build_training_sets(corpus, dev)
    assert counts(dev["spelling/cscd_ns"])[:3] == (1000, 457, 496)
    assert counts(train["spelling/cscd_ns"])[:3] == (4000, 1857, 2058)
    assert counts(dev["grammar/cged17"]) == (1050, 653, 1657, 427, 380, 703, 147)
    assert counts(train["grammar/hsk"][-2100:]) == (2100, 1327, 3193, 821, 680, 1453, 239)
    assert counts(dev["grammar/tocfl"])[:2] == (904, 501)
    assert not tests.overlapping(dev["grammar/tocfl"]).any()

    def essays(passages):
        return {passage.id.rsplit("-", 1)[0] for passage in passages}

    trained = essays(train["grammar/tocfl"] + train["grammar/tocfl_essays"])
    assert essays(dev["grammar/tocfl"]).isdisjoint(trained)
    for passage in chain(*train.values(), *dev.values()):
        for error in passage.errors:
            assert error.end_char <= len(passage.text)
            assert (error.label == "M") == (error.start_char == error.end_char)


def test_unknown_or_missing_corpus(tmp_path):
    with pytest.raises(InputError, match="choose from sighan13_sample"):
        read_corpus("sighan", tmp_path)
    with pytest.raises(InputError, match="gold.m2 is missing"):
        read_corpus("nlpcc2018", tmp_path)
