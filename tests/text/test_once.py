import time
from concurrent.futures import ThreadPoolExecutor

from spacy_cscerr.text.once import once


def test_threads_that_ask_together_share_one_table():
    built = []

    @once
    def table():
        time.sleep(0.05)
        built.append(object())
        return built[-1]

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: table(), range(4))) == {built[0]}
    assert len(built) == 1
