import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

from spacy_cscerr import check
from spacy_cscerr.server import checker, limits
from spacy_cscerr.server.json_api import EXAMPLE, Finding
from spacy_cscerr.text.terms import Terms
from spacy_cscerr.types import TextError

TYPO, OTHER = "我们己经在图书馆认真地看书。", "老师今天在办公室讨论复杂的问提。"


def findings(client, *texts, **options):
    response = client.post(
        "/api/check",
        content=json.dumps({"texts": texts, **options}),
        headers={"Content-Type": "application/json"},
    )
    assert response.status_code == 200, response.text
    return response.json()["findings"]


def expected(text, **options):
    return [error.to_dict() for error in check(text, **options)]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"profile": "learner", "lang": "zh-hant"},
        {"threshold": 1},
        {"ignore": ["己经"]},
        {"replacements": {"图书馆": "阅览室"}},
        {"only": "rules"},
        {"disable": ["typo"]},
        {"type": "markdown"},
    ],
    ids=str,
)
def test_the_findings_are_those_of_check(client, options):
    texts = [f"😀{TYPO}\n\n`{OTHER}`他说,好。", "", "Hello.", OTHER, f"\ud83d{TYPO}"]
    found = findings(client, *texts, **options)
    assert found == [expected(text, **options) for text in texts]
    assert (found != findings(client, *texts)) == bool(options)


def test_a_request_adds_to_the_servers_options(serve):
    client = serve(terms=Terms(["己经"]), disable=("punctuation",))
    text = f"{TYPO}{OTHER}他说,好。"
    assert [f["suggestions"][0] for f in findings(client, text)[0]] == ["题"]
    [found] = findings(client, text, ignore=["问提"], enable=["punctuation"])
    assert [f["label"] for f in found] == ["punctuation"]


def test_a_trained_pipeline(serve, tiny_path):
    client = serve(model=str(tiny_path))
    assert findings(client, TYPO)[0][0]["suggestions"][0] == "已"
    assert findings(client, TYPO, ignore=["己经"]) == [[]]


def test_only_a_changed_paragraph_is_read_again(client, lines, passes):
    findings(client, "\n\n".join(lines[:200]))
    passes.clear()
    edited = "\n\n".join([*lines[:100], TYPO, *lines[101:200]])
    [found] = findings(client, edited)
    assert passes == [TYPO] and found == expected(edited) != []


def test_clients_that_share_a_batch_get_their_own_findings(client, lines):
    texts = [line.replace("已经", "己经").replace("问题", "问提") for line in lines[:96]]
    with ThreadPoolExecutor(16) as pool:
        found = list(pool.map(lambda text: findings(client, text)[0], texts))
    assert found == list(map(expected, texts))


def test_a_long_document_does_not_hold_up_a_short_one(client, hold):
    with ThreadPoolExecutor() as pool:
        long = pool.submit(findings, client, "甲" + OTHER * 200)
        assert hold.reached.wait(60)
        assert findings(client, TYPO)[0] and not long.done()
        hold.released.set()
        assert long.result()[0]


@pytest.mark.parametrize("path", ["/api/check", "/page/check"])
def test_work_stops_when_its_client_leaves(client, path, hold, monkeypatch, wait_until):
    jobs, run = [], checker.Checker._run

    def spy(self, own, options):
        jobs.extend(own)
        run(self, own, options)
        jobs.clear()

    monkeypatch.setattr(checker.Checker, "_run", spy)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    text = "\n\n".join(f"甲{i}{OTHER * 5}" for i in range(1000))
    body = json.dumps({"texts": [text]}) if path == "/api/check" else text
    with closing(HTTPConnection(client.base_url.host, client.base_url.port)) as connection:
        connection.request("POST", path, body.encode(), {"Content-Type": "application/json"})
        assert hold.reached.wait(60)
    wait_until(lambda: jobs and jobs[0].is_abandoned)
    hold.released.set()
    wait_until(lambda: not jobs)
    assert hold.n_batches == 1


def test_a_full_queue_is_refused_at_once(client, hold, monkeypatch):
    monkeypatch.setattr(limits, "MAX_REQUESTS", 1)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(findings, client, "甲" + TYPO)
        assert hold.reached.wait(60)
        refused = client.post("/api/check", json={"texts": [TYPO]})
        assert refused.status_code == 503 and refused.headers["Retry-After"]
        assert client.get("/health").json()["status"] == "ok"
        hold.released.set()
        first.result()
    assert findings(client, TYPO)[0]


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ({"texts": ["好" * 600_000] * 2}, 413, "1,000,000 characters"),
        ({"texts": [""] * 10_001}, 413, "10,000 texts"),
        ({"texts": TYPO}, 422, "texts: Input should be a valid list"),
        ({"texts": [], "profil": "draft"}, 422, "profil"),
        ({"texts": [], "threshold": 2}, 422, "threshold"),
        ({"texts": [], "ignore": "words.txt"}, 422, "ignore"),
        ({"texts": [TYPO], "disable": ["typos"]}, 400, "did you mean typo?"),
    ],
)
def test_bad_requests(client, body, status, message):
    response = client.post("/api/check", json=body)
    assert response.status_code == status and message in response.json()["detail"]


def test_a_large_body_is_refused_whether_or_not_it_states_its_size(client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BODY_BYTES", 1000)
    for path in "/api/check", "/v2/check":
        for content in b" " * 1001, iter([b" " * 600] * 2):
            assert client.post(path, content=content).status_code == 413


def test_the_ignore_list_lasts_and_keeps_its_comments(serve, write):
    path = write("words.txt", "\ufeff# names\r\n问提\r\n")
    client = serve()
    assert client.patch("/api/words", json={"add": [" 己经"]}).json() == {"words": ["问提", "己经"]}
    assert findings(serve(), TYPO, OTHER) == [[], []]
    client.patch("/api/words", json={"remove": ["问提"]})
    assert path.read_text("utf-8") == "# names\n己经\n" and findings(client, OTHER)[0]
    for word in "", "两\n行", "#", "长" * 101:
        assert client.patch("/api/words", json={"add": [word]}).status_code == 400


def test_the_description(client):
    description = client.get("/openapi.json").json()
    assert set(description["paths"]) == {"/api/check", "/api/words", "/health"}
    assert list(Finding.model_fields) == list(TextError(0, 0, "M").to_dict())
    assert client.post("/api/check", json=EXAMPLE).status_code == 200
    page = client.get("/docs").text
    assert "The lowest score to report" in page and not re.search("//|<script", page)
