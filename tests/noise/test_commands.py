import pytest
from typer.testing import CliRunner

from spacy_cscerr.cli.main import app

LINE = "我的朋友已经在学校里学习了三年中文。"


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


@pytest.fixture
def text_file(tmp_path):
    path = tmp_path / "text.txt"
    path.write_bytes((f"{LINE}\t{LINE}\r\n\r\n" * 20).encode("gbk"))
    return path


@pytest.mark.parametrize("style", ["learner", "editing"])
def test_corrupt_writes_two_columns_whatever_the_input_holds(text_file, style):
    result = run("corrupt", text_file, "--typo-rate", 0.1, "--encoding", "gbk", "--style", style)
    rows = [line.split("\t") for line in result.stdout.splitlines()]
    assert [right for _, right in rows] == [f"{LINE} {LINE}"] * 20
    assert any(wrong != right for wrong, right in rows)


def test_corrupt_uses_built_tables(text_file, tmp_path):
    tables, pairs = tmp_path / "tables.zip", tmp_path / "pairs.tsv"
    assert run("error-tables", text_file, tables).exit_code == 0
    assert run("corrupt", text_file, "--tables", tables, "-o", pairs).exit_code == 0
    assert len(pairs.read_text("utf-8").splitlines()) == 20
    assert "stroke table" in run("corrupt", text_file, "--tables", tables, "--shapes-only").stderr


def test_corrupt_keeps_its_input(text_file):
    before = text_file.read_bytes()
    assert run("corrupt", text_file, "-o", text_file).exit_code == 2
    assert text_file.read_bytes() == before


def test_a_missing_file_is_one_line_of_error(tmp_path):
    result = run("corrupt", tmp_path / "none.txt")
    assert result.exit_code == 2 and result.stderr.startswith("Error: ")
