import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from spacy_cscerr import check
from spacy_cscerr.detection.window_cache import WindowCache
from spacy_cscerr.proofreading.finder import Finder

pytestmark = pytest.mark.usefixtures("tiny_engine")


@pytest.fixture
def paragraphs(lines):
    return [line.replace("已经", "己经").replace("问题", "问提") for line in lines[:40]]


def fields(errors):
    return [error.to_dict() for error in errors]


def test_an_edit_costs_its_own_window_and_changes_no_finding(paragraphs, passes):
    check("\n\n".join(paragraphs), cache=True)
    added = "我门明年春天给家里人写写信。"
    edited = "\n\n".join([added, *paragraphs, paragraphs[2]])
    passes.clear()
    found = check(edited, cache=True, profile="draft")
    assert passes == [added]
    assert len(found) > 5 and fields(found) == fields(check(edited, profile="draft"))


def test_it_forgets_what_was_used_longest_ago(paragraphs, passes):
    finder = Finder(windows=WindowCache(max_windows=2))
    for i in (0, 1, 0, 2, 0, 1):
        finder([paragraphs[i]])
    assert passes == [paragraphs[i] for i in (0, 1, 2, 1)]


def test_threads_share_one_and_a_worker_gets_its_own(paragraphs):
    texts = ["\n\n".join(paragraphs[i : i + 8]) for i in range(16)]
    finder = Finder(windows=WindowCache(max_windows=10))
    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(lambda text: finder([text])[0], texts)] == Finder()(texts)
    assert pickle.loads(pickle.dumps(finder.windows))._results == {}
