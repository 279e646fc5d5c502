import json
from functools import cache
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_cscerr.cli.main import app
from spacy_cscerr.pipeline import loading
from spacy_cscerr.pipeline.term_settings import TermSettings

PAIRS = "按装\t安装\n己经\t已经\n迫不急待\t迫不及待\n凯旋而归\t凯旋\n"
_load = loading.load_pipeline
_bundled = cache(_load)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in an empty folder. The bundled weights are read only once."""

    def load(model):
        if model:
            return _load(model)
        nlp, fresh = _bundled(), _load()
        for name, pipe in fresh.pipeline:
            nlp.enable_pipe(name)
            nlp.get_pipe(name).threshold = pipe.threshold
            nlp.get_pipe(name).term_settings = TermSettings(None, None)
        return nlp

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(loading, "load_pipeline", load)
    return lambda *args, **options: CliRunner().invoke(
        app, [str(arg) for arg in args], catch_exceptions=False, **options
    )


@pytest.fixture
def check(cli, tmp_path_factory, monkeypatch):
    """`check` with silent models, so that it finds just what `PAIRS` lists."""
    from spacy_cscerr.models.lattice import LatticeChecker

    monkeypatch.setattr(
        LatticeChecker, "find_errors", lambda _, docs, threshold: [[] for _ in docs]
    )
    pairs = tmp_path_factory.mktemp("terms") / "pairs.tsv"
    pairs.write_text(PAIRS, "utf-8")
    return lambda *args, **options: cli("check", "--replacements", pairs, *args, **options)


@pytest.fixture
def found(check):
    def run(*args, **options):
        result = check("--format", "json", *args, **options)
        assert result.exit_code in (0, 1), result.stderr
        return [json.loads(line) for line in result.stdout.split("\n") if line]

    return run


@pytest.fixture
def write(cli):
    def run(name, content, encoding="utf-8"):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return run
