import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from pathlib import Path

import pytest

from spacy_cscerr import check_many, correct

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def local_only(tmp_path, write):
    """Settings that keep Ray on this machine: by default it asks cloud metadata services and
    reports home, even with usage statistics off."""
    write("ray_bootstrap_config.yaml", "provider: {type: local}\n")
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as sink:
        threading.Thread(target=sink.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{sink.server_port}"
        yield {
            "HOME": str(tmp_path),
            "RAY_ADDRESS": "local",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_USAGE_STATS_REPORT_URL": address,
            "http_proxy": address,
            "https_proxy": address,
            "no_proxy": "127.0.0.1,localhost",
        }
        sink.shutdown()


@pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")
def test_a_local_cluster_gives_the_single_process_results(run_python, write, tmp_path, local_only):
    essay = (EXAMPLES / "essay.txt").read_text("utf-8")
    texts = [essay[start : start + 40] for start in range(0, len(essay), 3)] + [
        "",
        "他迫不急待地走了。",
    ]
    for part in range(2):
        rows = [
            json.dumps({"id": i, "text": text}) for i, text in enumerate(texts) if i % 2 == part
        ]
        write(f"in/{part}.jsonl", "\n".join(rows))
    code = (
        "import ray, runpy; ray.init(num_cpus=3, include_dashboard=False);"
        f"runpy.run_path({str(EXAMPLES / 'ray_job.py')!r}, run_name='__main__')"
    )
    run_python("-c", code, tmp_path / "in", tmp_path / "out", timeout=200, **local_only)

    lines = [
        line for path in (tmp_path / "out").iterdir() for line in path.read_bytes().splitlines()
    ]
    rows = sorted(map(json.loads, lines), key=lambda row: row["id"])
    expected = [
        (correct(text, errors), [error.to_dict() for error in errors])
        for text, errors in zip(texts, check_many(texts), strict=True)
    ]
    assert [(row["corrected"], json.loads(row["errors"])) for row in rows] == expected
    rates = [1000 * len(e) / max(1, len(t)) for t, (_, e) in zip(texts, expected, strict=True)]
    assert [row["errors_per_1000"] for row in rows] == pytest.approx(rates, rel=1e-3)
    assert any(errors for _, errors in expected)
