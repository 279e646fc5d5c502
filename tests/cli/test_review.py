from pathlib import Path

from spacy_cscerr import TextError
from spacy_cscerr.proofreading import finder


def test_each_answer_and_repeats_decided_once(check, found, write):
    write("cscerr.toml", 'only = "spelling"')
    a = write("a.txt", "他己经按装好了。\r\n他迫不急待，凯旋而归。\r\n")
    b = write("b.md", "她己经来了。")
    result = check(".", "--review", input="q\n")
    assert result.exit_code == 1 and "[1/4]" in result.stdout and "[2/4]" not in result.stdout
    result = check(".", "--review", input="what\n１\nw\ni\n\n")
    assert "[1/4], in 2 places" in result.stdout and result.exit_code == 1
    assert a.read_bytes().decode() == "他已经按装好了。\r\n他迫不急待，凯旋而归。\r\n"
    assert b.read_text("utf-8") == "她已经来了。"
    assert "按装" in Path("cscerr.toml").read_text("utf-8")
    assert [finding["text"] for finding in found(".")] == ["凯旋而归"]
    assert check(".", "--review", input="y\n").exit_code == 0


def test_another_suggestion_and_an_end_of_input(check, write, monkeypatch):
    errors = [TextError(2, 3, "spelling", 0.6, ['"', "再", "在"]), TextError(5, 6, "R", 0.6, [""])]
    monkeypatch.setattr(finder, "find_errors", lambda texts, *_: [errors for _ in texts])
    path = write("a.po", 'msgid "a"\nmsgstr "我们载家里的看书"\n')
    result = check(path, "--review", input="2\n")
    assert "[1] “再”  [2] “在”  [s]" in result.stdout  # a quote would break the file
    assert path.read_text("utf-8") == 'msgid "a"\nmsgstr "我们在家里的看书"\n'


def test_a_file_that_cannot_be_written_costs_no_other(check, write):
    a, b = write("a.txt", "他己经走了。"), write("b.txt", "她己经来了。")
    a.chmod(0o444)
    result = check(".", "--review", input="1\n")
    assert result.exit_code == 2 and "a.txt: not saved: it is read-only" in result.stderr
    assert b.read_text("utf-8") == "她已经来了。"


def test_deleting_all_of_a_bold_word_takes_its_stars(check, write, monkeypatch):
    errors = [TextError(2, 3, "R", 0.6, [""])]
    monkeypatch.setattr(finder, "find_errors", lambda texts, *_: [errors for _ in texts])
    check(path := write("a.md", "非常**很**多人来了。"), "--review", input="1\n")
    assert path.read_text("utf-8") == "非常多人来了。"


def test_a_suggestion_that_would_misalign_a_table_is_not_offered(check, write, monkeypatch):
    errors = [TextError(0, 1, "S", 0.6, ["我们", "她"])]
    monkeypatch.setattr(finder, "find_errors", lambda texts, *_: [errors for _ in texts])
    table = "+--------+\n| 他来了 |\n+--------+\n"
    check(path := write("a.rst", table), "--review", input="1\n")
    assert path.read_text("utf-8") == table.replace("他", "她")
