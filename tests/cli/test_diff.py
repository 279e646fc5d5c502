import io
import shutil
import subprocess
from pathlib import Path

import pytest

from spacy_cscerr.documents.text import TextDocument
from spacy_cscerr.reports.diff import DiffReport
from spacy_cscerr.types import TextError

pytestmark = pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
WRONG = (
    "他己經走了，我們都很想他。\n軟件也按裝好了。\n" + "今天的天氣很好。\n" * 9 + "我們己經到了。"
)


@pytest.fixture
def patch_is_fix(check):
    def run(path, *names):
        before = path.read_bytes()
        diff = check(*names or [path], "--diff").stdout_bytes
        assert path.read_bytes() == before
        subprocess.run(["patch", "-p0", "--batch", "--fuzz=0"], input=diff, check=True)
        patched = path.read_bytes()
        path.write_bytes(before)
        check(*names or [path], "--fix")
        assert patched == path.read_bytes() != before

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "big5"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(patch_is_fix, write, encoding, newline):
    patch_is_fix(write("a.txt", WRONG.replace("\n", newline), encoding))


def test_big5_codes_that_do_not_round_trip(patch_is_fix, write):
    patch_is_fix(write("a.txt", b"\xa2\xcc" + f"年了，{WRONG}".encode("big5")))


@pytest.mark.parametrize(
    "name",
    ["my docs/第 一 章.txt", '"a" b.txt', "it's.txt", " a.txt", "a\tb\\n\n.txt", "\udcb5.txt"],
)
def test_names(patch_is_fix, write, name):
    patch_is_fix(write(name, WRONG))


def test_absolute_names_and_links(patch_is_fix, write):
    Path("link.txt").symlink_to(path := write("docs/a.txt", WRONG))
    patch_is_fix(path, "link.txt")
    patch_is_fix(write(path, WRONG), path.resolve())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk"])
def test_json_lines(patch_is_fix, write, encoding):
    lines = '{"text": "他己经走了，我们都很想他。"}\r\n{"text": "好"}\r\n'
    patch_is_fix(write("a.jsonl", lines * 2, encoding))


def test_utf_16_is_shown_and_holds_up_no_other_file(patch_is_fix, check, write):
    wide = write("docs/a.txt", WRONG, "utf-16")
    result = check(wide, "--diff")
    assert "# +我們已經到了。" in result.stdout and "use --fix" in result.stderr
    patch_is_fix(write("docs/b.txt", WRONG), "docs")


@pytest.mark.parametrize("encoding", ["big5", "utf-16"])
def test_a_terminal_gets_readable_text(write, monkeypatch, encoding):
    [section] = TextDocument(write("a.txt", WRONG, encoding)).sections()
    section.errors = [TextError(1, 2, "spelling", 1, ["已"], confident=True)]
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setenv("NO_COLOR", "1")
    DiffReport(terminal).add(section)
    assert "他已經走了，我們都很想他。\n 軟件也按裝好了。\n" in terminal.getvalue()
