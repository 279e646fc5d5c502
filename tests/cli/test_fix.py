import errno
import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_cscerr.proofreading.finder import Finder

WRONG = "第一行没有问题。\r\n他己经凯旋而归了，\n软件也按装好了。  \r"
RIGHT = "第一行没有问题。\r\n他已经凯旋了，\n软件也安装好了。  \r"
BITS = [
    "己经",
    "迟道",
    "按装",
    "我们今天",
    "他很喜欢",
    "。",
    "\r\n",
    "\n",
    " ",
    "**",
    "`",
    "> ",
    "|",
]
CHARACTERS = st.characters(min_codepoint=7, codec="utf-8")
TEXTS = st.lists(st.sampled_from(BITS) | st.text(CHARACTERS, max_size=4), max_size=25).map("".join)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16-le", "utf-16-be"])
def test_only_the_errors_change(check, write, encoding, mark):
    path = write("a.txt", mark + WRONG, encoding)
    path.chmod(0o640)
    options = ["--encoding", encoding] if "16" in encoding and not mark else []
    result = check(path, "--fix", *options)
    assert path.read_bytes() == (mark + RIGHT).encode(encoding)
    assert path.stat().st_mode & 0o777 == 0o640 and list(Path().iterdir()) == [path]
    assert result.exit_code == 1 and "3 fixed" in result.stderr
    assert check(path, "--fix", *options).exit_code == 0


def test_big5_keeps_codes_that_do_not_round_trip(check, write):
    second_ten = b"\xa2\xcc"
    path = write("a.txt", second_ten + "年了，他己經走了，我們都很想他。".encode("big5"))
    check(path, "--fix")
    assert path.read_bytes() == second_ten + "年了，他已經走了，我們都很想他。".encode("big5")


def test_a_correction_that_the_encoding_lacks_is_left_out(check, write):
    path = write("a.txt", "他己經走了，我們都很想他。", "big5")
    check(path, "--fix", "--replacements", write("more.txt", "想他 想😀"))
    assert path.read_text("big5") == "他已經走了，我們都很想他。"


def test_a_doubtful_encoding_must_be_named(check, write):
    path = write("a.txt", "己经", "gbk")
    result = check(path, "--fix")
    assert result.exit_code == 2 and "--encoding" in result.stderr
    assert path.read_text("gbk") == "己经"
    check(path, "--fix", "--encoding", "gbk")
    assert path.read_text("gbk") == "已经"


def test_a_link_stays_a_link(check, write):
    Path("link.txt").symlink_to(target := write("real/a.txt", WRONG))
    check("link.txt", "--fix")
    assert Path("link.txt").is_symlink() and target.read_bytes() == RIGHT.encode()


def test_a_read_only_file_is_left_alone(check, write):
    (path := write("a.txt", WRONG)).chmod(0o444)
    assert "read-only" in check(path, "--fix").stderr and path.read_bytes() == WRONG.encode()


@pytest.mark.parametrize("newer", [WRONG.replace("一", "二"), WRONG + "新", ""])
def test_a_file_that_changed_meanwhile_is_left_alone(check, write, monkeypatch, newer):
    path, find = write("a.txt", WRONG), Finder.__call__
    monkeypatch.setattr(Finder, "__call__", lambda f, texts: write(path, newer) and find(f, texts))
    result = check(path, "--fix")
    assert result.exit_code == 2 and "changed" in result.stderr
    assert path.read_bytes() == newer.encode() and list(Path().iterdir()) == [path]


def test_a_failed_write_loses_nothing(check, write, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write("a.txt", WRONG)
    monkeypatch.setattr(os, "fsync", fail)
    result = check(path, "--fix")
    assert result.exit_code == 2 and "a.txt: not fixed: No space" in result.stderr
    assert path.read_bytes() == WRONG.encode() and list(Path().iterdir()) == [path]


@pytest.mark.parametrize("escaped", [False, True])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_json_lines_change_only_in_their_field(check, write, escaped, encoding):
    def corpus(word):
        record = {"copy": '😀"\n己经', "n": 1.0, "a": [{"b": f'😀"\n{word}'}]}
        line = json.dumps(record, ensure_ascii=escaped, separators=(" ,", ":"))
        return f"{line}\r\n\nbroken\n{line}".encode(encoding)

    path = write("a.jsonl", corpus("己经"))
    assert "line 3: not JSON" in check(path, "--field", "a.0.b", "--fix").stderr
    assert path.read_bytes() == corpus("已经")


def test_a_folder_is_not_fixed_through_its_links(check, write):
    outside, draft = write("other/a.txt", WRONG), write("docs/drafts/b.txt", WRONG)
    own = write("docs/z.txt", WRONG)
    for name, target in {"a.txt": outside, "b.txt": draft, "c.txt": own, "d": "other"}.items():
        Path("docs", name).symlink_to(Path(target).resolve())
    result = check("docs", "--fix", "--exclude", "drafts")
    assert outside.read_bytes() == draft.read_bytes() == WRONG.encode()
    assert own.read_bytes() == RIGHT.encode()
    assert result.stderr.count("not fixed: it is a link") == 2
    assert "Not read: docs/d\n" in result.stderr
    check("docs", outside, "--fix")
    assert outside.read_bytes() == RIGHT.encode()


@pytest.mark.parametrize("name", ["tool.py", "index.vue", "zh.json", "NOTES"])
def test_an_unknown_type_is_rewritten_only_when_named(check, write, name):
    path = write(name, WRONG)
    fixed, shown = check(path, "--fix"), check(path, "--diff")
    assert "己经" in fixed.stdout and shown.stdout == "" and path.read_bytes() == WRONG.encode()
    assert all("give --type" in run.stderr and run.exit_code == 2 for run in (fixed, shown))
    check(path, "--fix", "--type", "text")
    assert path.read_bytes() == RIGHT.encode()


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.srt"])
@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(text=TEXTS)
def test_any_text_changes_only_in_the_reported_ranges(cli, write, name, text):
    text = "1\n0:01 --> 0:02\n" + text if name == "a.srt" else "始" + text
    path, pairs = write(name, text), write("pairs.tsv", "按装\t安装好\n")
    options = "--format", "json", "--threshold", "0.1", "--replacements", pairs
    result = cli("check", path, "--fix", *options)
    assert result.exit_code in (0, 1), result.stderr
    reachable = {0: {""}}  # the ways to start the file, by how much of the text they use
    for error in map(json.loads, filter(None, result.stdout.split("\n"))):
        start, end = error["start_char"], error["end_char"]
        assert 0 <= start <= end <= len(text) and error["text"] == text[start:end]
        if error["confident"]:
            heads = {h + text[at:start] for at, hs in reachable.items() if at <= start for h in hs}
            reachable.setdefault(end, set()).update(h + error["suggestions"][0] for h in heads)
    outcomes = {head + text[at:] for at, heads in reachable.items() for head in heads}
    assert path.read_bytes().decode() in outcomes
