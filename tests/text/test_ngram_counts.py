from random import Random

import numpy as np
import pytest

from spacy_cscerr.text.ngram_counts import EDGE, LEVELS, ORDERS, NgramCounts
from spacy_cscerr.text.script import to_simplified


def random_lines(seed, n):
    random = Random(seed)
    chars = [c for c in map(chr, range(0x4E00, 0x5400)) if to_simplified(c, True) == c]
    return ["".join(random.choices(chars, k=20)) for _ in range(n)]


def counts_of(counts, text):
    """For each order, the count of the run that `text` starts with."""
    return [round(float(np.expm1(logs[0, 0]))) for logs in counts.log_counts([text])]


@pytest.fixture(scope="module")
def roomy():
    return np.zeros(100_000, np.uint8)


@pytest.mark.parametrize("n", [1, 2, 3, 9, 60, 500])
def test_a_count_is_rounded_down_to_its_level(roomy, n):
    counts = NgramCounts.of_passages(["认真看书"] * n, roomy)
    expected = [max([0, *(x for x in LEVELS[order] if x <= n)]) for order in ORDERS]
    assert counts_of(counts, "认真看书") == expected
    assert counts_of(counts, "真认看书") == [0] * len(ORDERS)


def test_script_spacing_and_figures_make_no_difference(roomy):
    counts = NgramCounts.of_passages(["認 真看書３遍"] * 50, roomy)
    assert all(counts_of(counts, "认真看书")) and all(counts_of(counts, "看书7遍"))


def test_no_run_joins_two_passages(roomy):
    counts = NgramCounts.of_passages(["看书", "写信"] * 50, roomy)
    assert all(counts_of(counts, f"{EDGE}看书{EDGE}")) and not any(counts_of(counts, "书写信看"))


def test_a_full_filter_misses_nothing_and_invents_little():
    seen = [*map(to_simplified, random_lines(0, 300))]
    counts = NgramCounts.of_passages(seen * 10)
    assert all((logs > 0).all() for logs in counts.log_counts(seen))
    pairs, *longer = ((logs > 0).mean() for logs in counts.log_counts(random_lines(1, 300)))
    assert pairs < 0.1 and max(longer) < 0.01


def test_a_little_text_adds_to_the_counts_and_much_replaces_them(roomy):
    base = NgramCounts.of_passages(["认真看书"] * 9, roomy).bitmap
    before = base.copy()
    more = NgramCounts.of_passages(["给他写信"] * 9, base)
    assert all(counts_of(more, "认真看书")) and all(counts_of(more, "给他写信"))
    assert np.array_equal(base, before)
    other = NgramCounts.of_passages(random_lines(0, 1000) * 9, base)
    assert not counts_of(other, "认真看书")[-1]


@pytest.mark.parametrize("passages", [[], [""], ["书"]])
def test_hardly_any_text_gives_empty_counts(passages):
    assert not any(counts_of(NgramCounts.of_passages(passages), "认真看书"))
