import os
import sys
from pathlib import Path

import docx
import pytest

from spacy_cscerr.cli.main import app

ESSAY = "他己经把软件按装好了。\n"
STYLES = ["--format=text", "--format=json", "--format=html", "--diff"]


@pytest.fixture
def run_with(check, write, monkeypatch):
    """Runs `check` with real files in place of the named standard streams."""

    def run(*args, **streams):
        pairs = write("pairs.tsv", "己经\t已经\n")
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
            for name, stream in streams.items():
                patch.setattr(sys, name, stream)
            app(["check", "--replacements", str(pairs), *args])
        return stop.value.code

    return run


def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return os.fdopen(writer, "w", buffering=1)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("b.txt", ESSAY),
        ("docs/b.txt", ESSAY),
        ("b.html", "<!DOCTYPE html>\n<html><p>你好</p></html>"),
        ("b.jsonl", '{"path": "a.txt", "text": "好"}\n'),
        ("b.diff", "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n"),
        ("truth.txt", "A-1, 2, 已\n"),
        ("b.docx", b"PK\x03\x04 cut short"),
    ],
)
def test_output_never_replaces_a_users_file(check, write, name, content):
    write("docs/a.txt", ESSAY)
    before = write(name, content).read_bytes()
    result = check("docs", "-o", name)
    assert result.exit_code == 2 and "isn't an earlier report" in result.stderr
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("text", [ESSAY * 2, "好"])
def test_output_replaces_an_earlier_report(check, write, style, text):
    write("docs/a b.txt", text)
    check("docs", style, "-o", "docs/report.txt")
    result = check("docs", "--format", "html", "-o", "docs/report.txt")
    assert result.stderr.endswith(" in 1 file.\n")
    assert Path("docs/report.txt").read_text("utf-8").startswith("<!DOCTYPE")


@pytest.mark.parametrize("style", ["sighan", "cged"])
def test_results_replace_earlier_results(check, write, style):
    arguments = write("a.txt", f"1\t{ESSAY}2\t好\n"), "--format", style, "-o", "result.txt"
    assert [check(*arguments).exit_code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("note", ["周五发还。\n", "    周五发还。\n", "- 周五发还。\n"])
def test_a_report_with_notes_added_is_the_users(check, write, style, note):
    saved = check(write("docs/a.txt", ESSAY), style).stdout + note
    report = write("docs/report.txt", saved)
    assert check("docs/a.txt", "-o", report).exit_code == 2
    assert "report.txt (a report)" in check("docs", "--fix").stderr
    assert report.read_text("utf-8") == saved


def test_an_empty_term_list_is_an_input(check, write):
    result = check(write("a.txt", ESSAY), "--ignore", write("names.txt", ""), "-o", "names.txt")
    assert "one of the inputs" in result.stderr


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("name", "encoding"), [("r.txt", "utf-16"), ("r.jsonl", "utf-8")])
def test_a_report_left_in_a_folder_is_neither_checked_nor_fixed(
    check, write, style, name, encoding
):
    saved = check(write("docs/a.txt", ESSAY), style).output
    report = write(f"docs/{name}", saved, encoding)
    assert check("docs", "--fix").stderr.endswith("2 errors in 1 file, 2 fixed.\n")
    assert "(a report)" in check(report, "--fix").stderr
    assert report.read_bytes() == saved.encode(encoding)


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="needs /dev/fd")
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/stderr", "/dev/fd/2"])
def test_a_redirected_stream_is_appended_to(run_with, write, name):
    descriptor = 1 if name == "/dev/stdout" else 2
    log, original = write("log", "earlier\n"), os.dup(descriptor)
    with log.open("a", encoding="utf-8") as stream:
        os.dup2(stream.fileno(), descriptor)
        try:
            run_with(str(write("a.txt", ESSAY)), "-o", name, stdout=stream)
        finally:
            os.dup2(original, descriptor)
            os.close(original)
    assert log.read_text("utf-8").startswith("earlier\na.txt:1:2: ")


@pytest.mark.parametrize("closed", [["stdout"], ["stderr"], ["stdout", "stderr"]])
@pytest.mark.parametrize("style", STYLES[:3])
def test_fixing_outlives_the_reader(run_with, write, closed, style):
    paths = [write(f"docs/{i}.txt", "他己经走了。") for i in range(3)]
    with closed_pipe() as stdout, closed_pipe() as stderr:
        pipes = {"stdout": stdout, "stderr": stderr}
        assert run_with("docs", "--fix", style, **{name: pipes[name] for name in closed}) == 1
    assert [path.read_text("utf-8") for path in paths] == ["他已经走了。"] * 3


def test_word_copies_outlive_the_reader(run_with):
    for name in "ab":
        docx.Document().save(f"{name}.docx")
    with closed_pipe() as stdout:
        assert run_with(".", "--format", "docx", stdout=stdout) == 0
    assert Path("a.commented.docx").exists() and Path("b.commented.docx").exists()


@pytest.mark.parametrize(
    "command",
    [
        "corrupt text/a.txt -o text/a.txt",
        "error-tables text text/a.txt",
        "error-tables text dev/spelling/a.jsonl --native dev/spelling/a.jsonl",
        "evaluate dev --output dev/spelling/a.jsonl",
        "evaluate dev --model model --output model/meta.json",
        "evaluate-sounds dev/spelling/a.jsonl --output dev/spelling/a.jsonl",
        "compare dev model --output dev/spelling/a.jsonl",
        "assemble model model",
        "add-tagger model model",
    ],
)
def test_no_command_writes_over_its_input(cli, write, command):
    paths = [write(n, ESSAY) for n in ("text/a.txt", "dev/spelling/a.jsonl", "model/meta.json")]
    result = cli(*command.split())
    assert result.exit_code == 2 and "one of the inputs" in result.stderr
    assert {path.read_text("utf-8") for path in paths} == {ESSAY}
