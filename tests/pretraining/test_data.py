from collections import Counter

import numpy as np
import pytest

from spacy_cscerr import TextError
from spacy_cscerr.models.lattice import PRETRAINED_TAGS
from spacy_cscerr.noise import ErrorTables
from spacy_cscerr.pretraining.examples import encode_example
from spacy_cscerr.pretraining.pools import Pools
from spacy_cscerr.pretraining.settings import Recipe
from spacy_cscerr.pretraining.text_store import TextStore
from spacy_cscerr.pretraining.vocabulary import SYLLABLES, build_vocabulary
from spacy_cscerr.text.vocab import PAD, UNK, Vocabulary
from spacy_cscerr.types import Passage


@pytest.fixture(scope="module")
def store(lines, tmp_path_factory):
    store = TextStore(tmp_path_factory.mktemp("store"))
    store.write(lines * 3)
    return store


@pytest.fixture(scope="module")
def arrays(store):
    return build_vocabulary(store, ErrorTables.bundled(), 7168, 1000).arrays


@pytest.fixture(scope="module")
def vocabulary(arrays):
    return Vocabulary(arrays["vocab.chars"], arrays["vocab.word_keys"])


def test_a_pass_reads_each_line_once_and_no_held_out_copy(store, lines):
    held_out = store.held_out()
    assert held_out and store.n_blocks > 5
    one_pass = store.passages(range(7, 7 + store.n_blocks))
    assert Counter(one_pass) == {line: 3 for line in lines if line not in held_out}


def test_the_vocabulary_has_words_pairs_pinyin_and_possible_typos(arrays, vocabulary):
    _, starting = vocabulary.match_words(vocabulary.encode("图书馆认猫")[:, None].astype(np.int64))
    found = (starting[:, 0] > 0).tolist()
    assert found[0] == [True, True, False]  # a common pair, and a word
    assert found[3] == [False, False, False]
    assert UNK not in vocabulary.encode("猫")
    at, again, book = arrays[SYLLABLES][vocabulary.encode("在再书")]
    assert at == again != book


def test_targets_stand_where_the_errors_are(vocabulary):
    errors = [
        TextError(1, 2, "spelling", suggestions=["们"]),
        TextError(2, 3, "R", suggestions=[""]),
        TextError(5, 5, "M", suggestions=["书馆"]),
    ]
    example = encode_example([Passage("我门在在图", errors)], vocabulary, 16, 64)
    tagged = {(step, PRETRAINED_TAGS[tag]) for step, _, tag in np.argwhere(example.tags)}
    assert tagged == {(2, "spelling"), (2, "S"), (3, "R"), (6, "M")}
    assert example.right[3, 0] == PAD and vocabulary.decode(example.right[[1, 2, 4], 0]) == "我们在"
    assert example.counted[6, 0, PRETRAINED_TAGS.index("M")] and not example.counted[:, 1:].any()
    for slots, step, char in ((example.wrong, 2, "们"), (example.gaps, 6, "书")):
        [(at, answer)] = slots.T[slots[1] != PAD]
        assert (at, vocabulary.decode([answer])) == (step * 4, char)
    empty = encode_example([], vocabulary, 16, 64)
    assert [(a.shape, a.dtype) for a in empty] == [(a.shape, a.dtype) for a in example]


def test_workers_make_the_same_batches(store, vocabulary):
    pools = Pools(store, vocabulary, ErrorTables.bundled(), Recipe(256))
    streams = [pools.stream(1, 5, n_workers, False) for n_workers in (0, 2)]
    for _, here, there in zip(range(70), *streams, strict=False):
        assert here[:2] == there[:2] and all(map(np.array_equal, here[2], there[2]))
    assert here[0] > 1
