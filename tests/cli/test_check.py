import json
import subprocess
import sys
from pathlib import Path

import pytest
import srsly

from spacy_cscerr import TextError, __version__
from spacy_cscerr.documents.document import MAX_TEXT_BYTES
from spacy_cscerr.proofreading import finder
from spacy_cscerr.proofreading.finder import Finder

ROOT = Path(__file__).parents[2]
ESSAY = "第一行没有问题。\n他己经把软件按装好了。\n"


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_typo_that_both_tasks_find_is_shown_once(cli, write, monkeypatch):
    errors = [TextError(1, 2, "spelling", 0.9, ["已"]), TextError(1, 3, "S", 0.5, ["已经"])]
    monkeypatch.setattr(finder, "find_errors", lambda *_, **__: [errors])
    result = cli("check", write("a.txt", "他己经走了。"), "--format", "json")
    assert [(r["label"], r["suggestions"]) for r in records(result)] == [("spelling", ["已"])]


def test_default_output(check, write):
    result = check(write("a.txt", "ok，他己经走了。\n"))
    assert result.stdout == (
        "a.txt:1:5: spelling: 己经 → 已经 (1.00)\n    ok，他己经走了。\n          ^^^^"
        " 己经 → 已经 (yǐjīng), similar shape [typo]\n"
    )
    assert (result.exit_code, result.stderr) == (1, "1 error in 1 file.\n")


def test_json_output(found, write):
    assert found(write("a.txt", ESSAY))[0] == {
        **{"path": "a.txt", "start_char": 10, "end_char": 12, "line": 2, "column": 2},
        **{"label": "spelling", "score": 1.0, "text": "己经", "suggestions": ["已经"]},
        **{"confident": True, "rule": "typo", "severity": "error"},
        "message": "己经 → 已经 (yǐjīng), similar shape",
    }


@pytest.mark.parametrize("text", ["", "\n\n", "Plain English.", "今天天气很好。"])
def test_a_clean_file_gives_status_0(check, write, text):
    result = check(write("a.txt", text))
    assert (result.exit_code, result.stdout) == (0, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "big5"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(found, write, encoding, newline):
    text = "第一行沒有問題。\n他己經把軟件按裝好了。\n".replace("\n", newline)
    errors = found(write("a.txt", text, encoding))
    places = [(e["line"], e["column"], e["suggestions"]) for e in errors]
    assert places == [(2, 2, ["已經"]), (2, 7, ["安裝"])]


def test_layout_changes_no_finding(cli, write, tiny_engine):
    text = "老师己经去医院检查身体，这些学生今天参加学校的动会，经理经常给家里人写写信。"
    wrapped = "\r\n".join(text[i : i + 14] for i in range(0, len(text), 14))

    def findings(content):
        result = cli("check", write("a.txt", content), "--format", "json", "--threshold", "0")
        return [(r["label"], "".join(r["text"].split()), r["score"]) for r in records(result)]

    assert findings(text) == findings(f"\r\n\u3000\u3000{wrapped}\r\n\r\n") != []


def test_standard_input(found):
    assert [e["path"] for e in found("-", input=ESSAY.encode("gbk"))] == ["<stdin>"] * 2
    assert len(found("-", "--type", "markdown", input="`己经`按装")) == 1
    assert len(found("-", "--field", "a", input='{"a": "按装", "b": "己经"}')) == 1


def test_folders(found, write):
    skipped = [".git/a.txt", "node_modules/a.md", "a.py", "drafts/a.txt", "~$a.docx", "a.old.txt"]
    for name in ["b.txt", "sub/a.MD", *skipped]:
        write(f"docs/{name}", "己经")
    terms = write("docs/terms.txt", "按装 安装")
    options = "--exclude", "drafts", "--exclude", "*.old.txt", "--replacements", terms
    paths = [Path(e["path"]) for e in found("docs", "docs/b.txt", *options)]
    assert paths == [Path("docs/b.txt"), Path("docs/sub/a.MD")]


def test_batches_span_files(found, write, monkeypatch):
    sizes, find = [], Finder.__call__
    monkeypatch.setattr(Finder, "__call__", lambda f, ts: sizes.append(len(ts)) or find(f, ts))
    for i in range(30):
        write(f"docs/{i:02}.txt", "好" * i + "己经")
    assert [e["start_char"] for e in found("docs")] == list(range(30))
    assert sizes == [30]


def test_a_long_file_keeps_its_offsets(found, write):
    errors = found(write("a.txt", "他己经走了。" * 5000 + "\n" + ESSAY * 2000))
    assert len(errors) == 9000
    assert (errors[-1]["line"], errors[-1]["column"]) == (4001, 7)


def test_each_bad_file_is_one_line_and_the_rest_are_checked(check, write):
    Path("empty").mkdir()
    with write("huge.txt", "").open("wb") as file:
        file.truncate(MAX_TEXT_BYTES + 1)
    causes = {
        write("a.txt", b"\x00\x01\x02binary"): "binary",
        write("b.docx", b"PK\x03\x04 cut short"): "damaged",
        write("c.docx", b"\xd0\xcf\x11\xe0 old"): "password",
        write("d.doc", "%PDF"): "save it as",
        write("e.srt", "没有时间轴"): "no subtitle cues",
        write("f.jsonl", '{"body": "好"}\n' * 99): "no field 'text' among body",
        write("g.txt", ESSAY.encode()[:-3]): "damaged",
        "missing.txt": "No such file",
        "huge.txt": "limit of 50 MB",
        "empty": "no file to check",
    }
    result = check(*causes, write("good.txt", ESSAY))
    assert result.exit_code == 2 and result.stdout.count("good.txt:") == 2
    *lines, summary = result.stderr.splitlines()
    for line, (name, cause) in zip(lines, causes.items(), strict=True):
        assert line.startswith(f"{name}: ") and cause in line
    assert summary == "2 errors in 1 file; 10 problems."


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--fix --diff", "choose one"),
        ("- --fix", "needs files"),
        ("--encoding base64", "unknown encoding"),
        ("--model nowhere", "neither a pipeline"),
        ("--ignore none.txt", "none.txt: No such file"),
        ("--replacements a.txt", "a.txt: line 1"),
        ("--output a.txt", "one of the inputs"),
        ("--output a.txt/report.html", "a.txt"),
        ("--format sighan --only grammar", "leave out --only"),
    ],
)
def test_bad_options(check, write, options, message):
    path = write("a.txt", ESSAY)
    result = check(path, *options.split())
    assert result.exit_code == 2 and result.stderr.count("\n") == 1 and message in result.stderr
    assert path.read_text("utf-8") == ESSAY


def test_a_failed_run_keeps_the_earlier_report(check, write):
    assert check(write("a.txt", ESSAY), "-o", "report.html").exit_code == 1
    earlier = Path("report.html").read_bytes()
    assert check("missing.txt", "-o", "report.html").exit_code == 2
    assert Path("report.html").read_bytes() == earlier and earlier.startswith(b"<!DOCTYPE html>")


def test_only_and_threshold(cli, write, tiny_engine):
    path = write("a.txt", "老师己经去医院检查身体。经理经常给家里人写写信。")

    def labels(*options):
        return [r["label"] for r in records(cli("check", path, "--format", "json", *options))]

    assert set(labels("--only", "spelling", "--threshold", "0")) == {"spelling"}
    assert "spelling" not in labels("--only", "grammar", "--threshold", "0")
    assert len(labels("--threshold", "0")) > len(labels("--threshold", "1"))


def test_ignored_terms_are_spared_in_either_script(cli, write, model_finds):
    model_finds({"道": "到", "己": "已"})
    path, names = write("a.txt", "他己经迟道了。"), write("names.txt", "遲道\n", "utf-16")
    result = cli("check", path, "--format", "json", "--ignore", names)
    assert [r["text"] for r in records(result)] == ["己"]


def test_terms_add_to_those_of_a_saved_pipeline(found, write, load_tiny):
    nlp = load_tiny()
    nlp.remove_pipe("grammar_diagnoser")
    nlp.get_pipe("spelling_detector").replacements = {"软件": "程序"}
    nlp.to_disk("mine")
    errors = found(write("a.txt", ESSAY), "--model", "mine", "--threshold", "1")
    assert [e["text"] for e in errors] == ["己经", "软件", "按装"]


def test_jobs_give_the_same_findings(cli, write):
    for i in range(3):
        write(f"docs/{i}.txt", ESSAY)
    options = "check", "docs", "--replacements", write("pairs.txt", "软件 程序")
    alone, shared = cli(*options), cli(*options, "--jobs", "2")
    assert shared.stdout == alone.stdout and shared.stdout.count(": 软件 → 程序") == 3


def test_controls_never_reach_the_terminal(check, write):
    path = write("a\x1b[2J.txt", "\x1b]0;x\x07\x9b己经\u202e")
    for style in ("text", "json", "html"):
        shown = check(path, "--format", style).stdout
        assert "己经" in shown and not set(shown) & set("\x1b\x07\x9b\u202e")


def test_help_and_version_start_without_spacy(cli):
    assert cli("--version").stdout == f"spacy-cscerr {__version__}\n"
    code = "import sys, spacy_cscerr.cli.main; sys.exit(bool({'spacy', 'torch'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_pre_commit_hooks_run(check, write):
    for hook in srsly.read_yaml(ROOT / ".pre-commit-hooks.yaml"):
        program, command, *options = hook["entry"].split()
        assert (program, command) == ("spacy-cscerr", "check")
        path = write("a.md", ESSAY)
        assert check(*options, path).exit_code == 1
        assert ("己" not in path.read_text("utf-8")) == hook["id"].endswith("fix")
