import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_cscerr import TextError
from spacy_cscerr.cli.main import app
from spacy_cscerr.proofreading import finder

PAIRS = "按装\t安装\n己经\t已经\n迫不急待\t迫不及待\n凯旋而归\t凯旋\n"


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *args, **options: CliRunner().invoke(
        app, [str(arg) for arg in args], catch_exceptions=False, **options
    )


@pytest.fixture
def check(cli, tmp_path_factory, monkeypatch):
    """`check` with silent models, so that it finds just what `PAIRS` lists."""
    monkeypatch.setattr(finder, "find_errors", lambda texts, *_, **__: [[] for _ in texts])
    pairs = tmp_path_factory.mktemp("terms") / "pairs.tsv"
    pairs.write_text(PAIRS, "utf-8")
    return lambda *args, **options: cli("check", "--replacements", pairs, *args, **options)


@pytest.fixture
def model_finds(monkeypatch):
    """Puts a table of typos and their corrections in the models' place."""

    def use(typos):
        def find(text):
            matches = re.finditer("|".join(typos), text)
            return [TextError(*m.span(), "spelling", 0.9, [typos[m[0]]], True) for m in matches]

        monkeypatch.setattr(finder, "find_errors", lambda texts, *_, **__: list(map(find, texts)))

    return use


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
