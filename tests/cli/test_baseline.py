from pathlib import Path

import pytest

BASELINE = Path(".cscerr-baseline.jsonl")
ENTRY = (
    '{"path": "docs/a.md", "rule": "typo", "before": "他", "text": "己经", "after": "走了很久"}\n'
)


@pytest.fixture
def page(check, write):
    write("cscerr.toml", "")
    path = write("docs/a.md", "天黑了，他己经走了很久。\n")
    assert check(".", "--update-baseline").exit_code == 0
    return path


def test_it_survives_edits_and_hides_nothing_else(page, check, found, write, monkeypatch):
    assert BASELINE.read_text("utf-8") == ENTRY
    write(page, "# 标题\r\n\r\n天亮了，他**己经**走了\r\n很久。她己经来了。\r\n")
    write("docs/b.md", "他己经走了很久。")
    monkeypatch.chdir("docs")
    assert [(f["path"], f["line"]) for f in found(".")] == [("a.md", 4), ("b.md", 1)]
    assert len(found(".", "--no-baseline")) == 3
    assert "1 in the baseline" in check("a.md", "--fix").stderr
    assert "他**己经**" in (fixed := Path("a.md").read_text("utf-8")) and "她已经" in fixed


def test_an_update_drops_only_what_is_gone(page, check, write):
    other = write("b.md", "请先按装软件。")
    check(other, "--update-baseline")
    both = BASELINE.read_text("utf-8")
    assert both.endswith(ENTRY) and "按装" in both
    check(".", "--update-baseline", "--only", "rules")
    assert BASELINE.read_text("utf-8") == both
    write(other, b"\xff\x00\xfe\x00\x01")
    assert check(".", "--update-baseline").exit_code == 2
    assert BASELINE.read_text("utf-8") == both
    other.unlink()
    write(page, "他已经走了很久。")
    check(".", "--update-baseline")
    assert BASELINE.read_text("utf-8") == ""


def test_a_named_one_is_neither_checked_nor_replaced(page, check):
    assert "make it with --update-baseline" in check(".", "--baseline", "known.jsonl").stderr
    check(".", "--baseline", "known.jsonl", "--update-baseline")
    BASELINE.unlink()
    assert check(".", "--baseline", "known.jsonl").exit_code == 0
    assert check(".", "--fix").exit_code == 1
    assert check(page, "-o", "known.jsonl").exit_code == 2
    assert Path("known.jsonl").read_text("utf-8") == ENTRY


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{ENTRY}<<<<<<< HEAD\n", "line 2: a merge conflict"),
        ('{"text": "数据"}', "line 1: expected"),
    ],
)
def test_another_file_is_never_overwritten(page, check, write, content, message):
    result = check(page, "--baseline", write("x.jsonl", content), "--update-baseline")
    assert result.exit_code == 2 and message in result.stderr
    assert Path("x.jsonl").read_text("utf-8") == content


@pytest.mark.parametrize(("end", "encoding"), [("\r\n", "utf-8-sig"), ("\r", "utf-16")])
def test_it_may_be_saved_again_by_an_editor(page, check, write, end, encoding):
    write(BASELINE, (ENTRY * 2 + "\n").replace("\n", end), encoding)
    assert check(".").exit_code == 0
