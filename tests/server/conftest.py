import threading
import time
from contextlib import ExitStack, closing

import httpx2
import pytest

from spacy_cscerr.detection import engine
from spacy_cscerr.proofreading.finder import Finder
from spacy_cscerr.server.access import Access
from spacy_cscerr.server.app import create_app
from spacy_cscerr.server.checker import Checker
from spacy_cscerr.server.listening import address_of, listen, server_for
from spacy_cscerr.server.words import WordList


@pytest.fixture
def serve(tiny_engine, tmp_path):
    """Starts a real server with the tiny model, and gives a client of it."""
    with ExitStack() as stack:

        def start(access=None, lang=None, **options):
            checker = Checker(Finder(**options), WordList(tmp_path / "words.txt"))
            stack.enter_context(closing(checker))
            listener = stack.enter_context(listen("127.0.0.1", 0))
            server = server_for(create_app(checker, access or Access(), lang))
            thread = threading.Thread(target=server.run, args=[[listener]])
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            client = httpx2.Client(base_url=address_of(listener), trust_env=False, timeout=60)
            return stack.enter_context(client)

        yield start


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture
def url(client):
    return str(client.base_url).rstrip("/")


@pytest.fixture
def hold(monkeypatch):
    """The engine stops at each batch with 甲 in it, until `released` is set."""

    class Hold:
        reached, released, n_batches = threading.Event(), threading.Event(), 0

    def held(detector, floors, windows):
        if any("甲" in window.text for window in windows):
            Hold.n_batches += 1
            Hold.reached.set()
            assert Hold.released.wait(60)
        return read(detector, floors, windows)

    read = engine._read
    monkeypatch.setattr(engine, "_read", held)
    yield Hold
    Hold.released.set()


@pytest.fixture
def wait_until():
    def wait(condition):
        for _ in range(3000):
            if condition():
                return
            time.sleep(0.01)
        pytest.fail("it never happened")

    return wait
