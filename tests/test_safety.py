"""Nothing leaks, crashes or is left running."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_cscerr.cli.main import app
from spacy_cscerr.pipeline.loading import load_pipeline
from spacy_cscerr.runtime.folders import read_bundled
from spacy_cscerr.runtime.int8 import open_session

TEXT = "他迫不急待地走了。"  # a listed idiom, which any weights find
STORED = Path(__file__).parent / "stored/format2/pipeline"


def test_a_check_leaves_a_fresh_home_empty(tmp_path):
    settings = {k: v for k, v in os.environ.items() if not k.startswith(("ORT_", "XDG_"))}
    settings |= dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(tmp_path))
    settings.pop("CI", None)  # a library may keep quiet there of its own accord
    command = [sys.executable, "-m", "spacy_cscerr", "check", "-"]
    result = subprocess.run(command, input=TEXT.encode(), env=settings, capture_output=True)
    assert "急 → 及" in result.stdout.decode()
    assert list(tmp_path.iterdir()) == []


def test_telemetry_is_switched_off_where_the_runtime_was_loaded_first(monkeypatch):
    import onnxruntime

    calls = []
    monkeypatch.setattr(onnxruntime, "disable_telemetry_events", lambda: calls.append(1))
    open_session(read_bundled().graphs["fit"], read_bundled())
    assert calls


def test_a_prediction_survives_another_threads(monkeypatch):
    nlp = load_pipeline()
    checker, expected = nlp.get_pipe("spelling_detector").checker, nlp(TEXT)._.spelling_errors

    def let_another_thread_pass():
        monkeypatch.undo()
        checker.eval()
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(nlp, TEXT).result()._.spelling_errors == expected
        assert not checker.training
        return checker

    monkeypatch.setattr(checker, "eval", let_another_thread_pass)
    assert nlp(TEXT)._.spelling_errors == expected
    assert "eval" not in vars(checker)


def test_threads_may_share_a_pipeline_from_its_first_call(both):
    texts = [TEXT * (1 + i % 3) for i in range(96)]
    with ThreadPoolExecutor(8) as pool:
        docs = list(pool.map(load_pipeline(), texts))
    assert [doc._.spelling_errors for doc in docs] == [
        d._.spelling_errors for d in both.pipe(texts)
    ]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def wait_until(condition):
    for _ in range(1200):
        if result := condition():
            return result
        time.sleep(0.05)
    pytest.fail("it never happened")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_their_parent(write, tmp_path, name):
    corpus = write("corpus.jsonl", f'{{"text": "{TEXT * 10}"}}\n' * 50_000)
    command = [sys.executable, "-m", "spacy_cscerr", "check", corpus, "-j", "2", "-o", "out.json"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as parent:

        def children():
            found = Path(f"/proc/{parent.pid}/task/{parent.pid}/children").read_text().split()
            return len(found) == 3 and found  # with the resource tracker

        try:
            pids = wait_until(children)
        finally:
            parent.send_signal(getattr(signal, name))
    wait_until(lambda: not any(map(is_running, pids)))
    assert name == "SIGKILL" or list(tmp_path.iterdir()) == [corpus]


def zero_the_middle(data):
    middle = len(data) // 2
    return data[:middle] + bytes(64) + data[middle + 64 :]


@pytest.mark.filterwarnings("ignore:.*W095")
@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("spelling_detector/model", zero_the_middle),
        ("grammar_diagnoser/model", lambda data: data[:100]),
        ("grammar_diagnoser/model", None),
        ("spelling_detector/settings.json", lambda data: b"{}"),
        ("config.cfg", lambda data: data[: len(data) // 3]),
        ("meta.json", lambda data: b""),
        ("vocab/vectors", lambda data: b"?"),
    ],
)
def test_a_damaged_model_is_one_line_and_status_2(tmp_path, name, damage):
    load_pipeline(str(STORED)).to_disk(tmp_path / "model")
    part = tmp_path / "model" / name
    part.write_bytes(damage(part.read_bytes())) if damage else part.unlink()
    result = CliRunner().invoke(app, ["check", "-", "--model", str(tmp_path / "model")], TEXT)
    assert result.exit_code == 2
    [line] = result.stderr.splitlines()
    assert "damaged" in line.lower()
