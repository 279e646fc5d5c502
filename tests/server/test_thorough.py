"""The thorough mode's first use, with empty caches and a hub of the test's own."""

import json
import multiprocessing
import socket
from contextlib import closing

import pytest

from spacy_cscerr.server.checker import Checker

TYPO = "我们己经在图书馆认真地看书。"


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """It takes connections, and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(60)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{listener.getsockname()[1]}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        for name in "XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE":
            monkeypatch.setenv(name, str(tmp_path / name))
        yield listener


def test_without_a_network_the_message_is_plain_each_time(hub, client, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    for _ in range(2):
        reply = client.post("/page/check?thorough=true", content=TYPO)
        last = json.loads(reply.text.splitlines()[-1])
        assert last["problem"] == "noModel" and last["detail"].endswith("offline mode is on.")


def test_a_download_is_announced_holds_up_nothing_and_can_be_stopped(
    hub, serve, monkeypatch, wait_until
):
    checkers, check = [], Checker.check
    monkeypatch.setattr(Checker, "check", lambda own, *a: checkers.append(own) or check(own, *a))
    client, others = serve(), set(multiprocessing.active_children())
    for _ in range(9):  # as from typing on; more than there are threads
        with client.stream("POST", "/page/check?thorough=true", content=TYPO) as reply:
            assert json.loads(next(reply.iter_lines())) == {"progress": "preparing"}
    with closing(hub.accept()[0]):
        assert client.post("/api/check", json={"texts": [TYPO * 150]}).json()["findings"][0]
        [download] = set(multiprocessing.active_children()) - others
        checkers[0].close()
        wait_until(lambda: not download.is_alive())
