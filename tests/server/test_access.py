import os
import signal
import subprocess
import sys

import httpx2
import pytest

from spacy_cscerr.detection import engine
from spacy_cscerr.server.access import Access
from spacy_cscerr.server.listening import listen

TOKEN = "a-token-for-the-tests"
SECRET = "我们己经在图书馆认真地看书。"


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "app://obsidian.md.example.org"},
        {"Host": "example.org", "Origin": "http://example.org"},
        {"Host": "localhost.example.org"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
    ],
    ids=str,
)
def test_another_site_can_neither_read_nor_change(client, headers):
    for response in (
        client.post("/v2/words/add", data={"word": "己经"}, headers=headers),
        client.get("/api/words", headers=headers),
        client.options("/api/words", headers=headers | {"Access-Control-Request-Method": "PATCH"}),
    ):
        assert response.status_code == 403
        assert "Access-Control-Allow-Origin" not in response.headers
    assert client.get("/api/words").json() == {"words": []}


def test_the_known_clients_get_cors_headers_on_failures_too(serve):
    client = serve(Access(origins=("https://wiki.example.org",), hosts=("school",)))
    for origin in (
        "chrome-extension://abcdefgh",
        "moz-extension://0a1b-2c3d",
        "app://obsidian.md",
        "https://wiki.example.org",
    ):
        asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        preflight = client.options("/v2/check", headers=asking)
        failed = client.post("/v2/check", headers={"Origin": origin})
        assert (preflight.status_code, failed.status_code) == (200, 400)
        assert {own.headers["Access-Control-Allow-Origin"] for own in (preflight, failed)} == {
            origin
        }
    for host in "localhost:8081", "[::1]:8081", "School":
        assert client.get("/health", headers={"Host": host}).status_code == 200


def test_a_link_may_lead_to_the_page_but_a_frame_may_not(client):
    def status(destination):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination}
        return client.get("/", headers=headers).status_code

    assert (status("document"), status("iframe")) == (200, 403)
    assert "frame-ancestors 'none'" in client.get("/").headers["Content-Security-Policy"]


def test_a_token(serve):
    client = serve(Access(TOKEN))
    for path in "/", "/api/words", "/v2/languages", "/static/main.js", "/openapi.json":
        assert client.get(path).status_code == 401
        assert client.get(f"/t/{TOKEN}x{path}").status_code == 401
        assert client.get(f"/t/{TOKEN}{path}").status_code == 200
        assert client.get(path, headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
    assert client.get("/health").status_code == 200
    assert client.get(f"/t/{TOKEN}", follow_redirects=True).url.path == f"/t/{TOKEN}/"


def test_a_failure_logs_no_text(client, monkeypatch, caplog, capfd):
    def fail(detector, floors, windows):
        raise KeyError(windows[0].text)

    monkeypatch.setattr(engine, "_read", fail)
    assert client.post("/api/check", json={"texts": [SECRET]}).status_code == 500
    assert client.post("/page/check", content=SECRET).json() == {"problem": "failed"}
    logged = caplog.text + "".join(capfd.readouterr())
    assert logged.count("KeyError in a request") == 2 and "图书馆" not in logged


def test_the_command_refuses_unsafe_or_impossible_settings(command):
    assert "give a --token" in command("serve", "--host", "0.0.0.0", status=2)
    assert "16 or more" in command("serve", "--token", "short", status=2)
    assert "exclude each other" in command("serve", "--token", TOKEN, "--no-token", status=2)
    assert "is no origin" in command("serve", "--allow-origin", "*", status=2)
    assert "no rule is called" in command("serve", "--disable", "typos", status=2)
    with listen("127.0.0.1", 0) as taken:
        assert "another --port" in command("serve", "--port", taken.getsockname()[1], status=2)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_command_opens_the_page_and_stops_cleanly(tmp_path, write, stop, wait_until):
    browser = write("browser", f'#!/bin/sh\necho "$1" > {tmp_path}/url; touch {tmp_path}/opened')
    browser.chmod(0o700)
    options = ["--port", "0", "--only", "rules", "--words", tmp_path / "words.txt"]
    with subprocess.Popen(
        [sys.executable, "-m", "spacy_cscerr", "serve", *options],
        env=os.environ | {"BROWSER": str(browser)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as server:
        try:
            url = server.stdout.readline().split()[-1]
            query = {"text": "他说,图书馆很好。", "language": "auto"}
            assert httpx2.get(f"{url}v2/check", params=query, trust_env=False, timeout=60).json()[
                "matches"
            ]
            wait_until((tmp_path / "opened").exists)
        finally:
            server.send_signal(stop)
        assert server.communicate(timeout=60)[1] == "Loading the models...\nPress Ctrl-C to stop.\n"
    assert server.returncode == 0 and (tmp_path / "url").read_text() == f"{url}\n"
    assert url.startswith("http://127.0.0.1:")
