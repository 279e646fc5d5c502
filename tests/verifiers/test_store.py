import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from spacy_cscerr import ModelError, check
from spacy_cscerr.types import THOROUGH
from spacy_cscerr.verifiers import store
from spacy_cscerr.verifiers.store import REVISIONS, load_verifier

LOAD = f"""
import sys
from spacy_cscerr.detection.verification.cloze import Blank
from spacy_cscerr.verifiers.store import load_verifier
print(len(load_verifier({THOROUGH!r}).fill(["老师"], [Blank(0, 0, 1)])), "torch" in sys.modules)
"""


@pytest.fixture
def hub(make_bert):
    """Serves a tiny BERT under any name, with a pickle beside it, and lists what is asked."""
    (folder := make_bert()).joinpath("pytorch_model.bin").write_bytes(b"pickle")
    files, asked = {file.name: file.read_bytes() for file in folder.iterdir()}, []
    commit = REVISIONS[THOROUGH]

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            listing = [
                {"type": "file", "path": k, "size": len(v), "oid": hashlib.sha1(v).hexdigest()}
                for k, v in files.items()
            ]
            info = {"id": THOROUGH, "sha": commit, "siblings": [{"rfilename": k} for k in files]}
            body = json.dumps(listing if "/tree/" in self.path else info).encode()
            body = files.get(self.path.rpartition("/")[2], body)
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", f'"{hashlib.sha1(body).hexdigest()}"')
            self.send_header("X-Repo-Commit", commit)
            self.end_headers()
            self.wfile.write(body * (self.command == "GET"))

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


@pytest.fixture
def start(hub, tmp_path):
    def start_process(**variables):
        own = {k: v for k, v in os.environ.items() if not k.startswith("HF_")}
        homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(tmp_path / "home"))
        own |= homes | {"HF_ENDPOINT": hub[0], "NO_PROXY": "127.0.0.1"} | variables
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        return subprocess.Popen([sys.executable, "-c", LOAD], env=own, cwd=tmp_path, **pipes)

    return start_process


def test_two_first_uses_download_once_and_later_ones_need_no_network_or_torch(hub, start):
    endpoint, asked = hub
    said = "".join(process.communicate()[1] for process in [start(), start()])
    assert said.count(f"Downloading {THOROUGH}, 0 MB, from {endpoint}") == 1, said
    assert said.count("Converting") == 1
    fetched = [path for path in asked if "/resolve/" in path]
    assert fetched and all(REVISIONS[THOROUGH] in p and not p.endswith(".bin") for p in fetched)
    asked.clear()
    assert start().communicate() == ("1 False\n", "") and not asked


def test_offline_the_error_says_how_to_give_a_folder(hub, start):
    said = start(HF_HUB_OFFLINE="1").communicate()[1]
    assert "offline mode is on" in said and "--verifier FOLDER" in said and not hub[1]


def test_a_killed_or_damaged_conversion_is_made_again(make_bert, cache, capsys):
    digest = load_verifier(folder := str(make_bert())).sha256
    [converted] = cache.glob("*.safetensors")
    converted.with_suffix(".partial").write_bytes(b"half")
    converted.write_bytes(converted.read_bytes()[:-9])
    capsys.readouterr()
    assert store._convert_once(folder, converted).meta["sha256"] == digest
    assert "Converting" in capsys.readouterr().err and not [*cache.glob("*.partial")]


def test_a_changed_folder_is_converted_anew(make_bert):
    assert load_verifier(str(make_bert())).sha256 != load_verifier(str(make_bert(书=1))).sha256


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("model.safetensors", None, "has no model.safetensors. Pickled"),
        ("model.safetensors", "version https://git-lfs", "is damaged"),
        ("config.json", "{", "is damaged"),
        ("config.json", '{"model_type": "roberta"}', "must be a BERT"),
        ("config.json", "{}", "lacks 'vocab_size'"),
        ("vocab.txt", "the\n", "each Chinese character"),
    ],
)
def test_an_unfit_folder_gets_a_clear_error(make_bert, file, content, message):
    path = make_bert() / file
    path.unlink() if content is None else path.write_text(content, "utf-8")
    with pytest.raises(ModelError, match=message):
        check("你好", verifier=path.parent)


def test_a_path_is_never_taken_for_a_name_on_the_hub(tmp_path):
    with pytest.raises(ModelError, match="is not a folder"):
        load_verifier(str(tmp_path / "absent"))
