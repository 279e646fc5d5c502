"""What a build uses: --changed-since, and the SARIF and GitHub formats."""

import json
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest

OLD = "他己经走了。\n\n" + "这一行没有问题。\n\n" * 8


@pytest.fixture
def git(cli):
    def run(*arguments):
        identity = "-c", "user.name=Test", "-c", "user.email=test@example.com"
        subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)

    run("init", "-b", "main")
    return run


def test_only_the_branchs_own_lines(git, check, found, write, monkeypatch):
    for name in ("docs/甲 [1].md", "docs/old.md", "docs/same.md"):
        write(name, f"{OLD}{name}\n")
    git("add", ".")
    git("commit", "-m", "First")
    git("branch", "topic")
    write("docs/same.md", "主线改过了。")
    git("commit", "-am", "On main")
    git("switch", "topic")
    git("mv", "docs/old.md", "docs/moved.md")
    write("docs/moved.md", f"{OLD}docs/old.md\n\n请先按装软件。\n")
    git("commit", "-am", "On the branch")
    write("docs/甲 [1].md", f"请先按装软件。\n{OLD}")
    write("docs/new.md", OLD)
    git("config", "diff.interHunkContext", "50")
    monkeypatch.chdir("docs")
    assert [(f["path"], f["line"], f["text"]) for f in found(".", "--changed-since", "main")] == [
        ("moved.md", 21, "按装"),
        ("new.md", 1, "己经"),
        ("甲 [1].md", 1, "按装"),
    ]
    assert "in 0 files" in check("same.md", "--changed-since", "main").stderr
    for revision in ("nowhere", "--output=x", ""):
        result = check(".", f"--changed-since={revision}")
        assert result.exit_code == 2 and "can't compare with" in result.stderr


def test_sarif(git, check, write, monkeypatch):
    write("docs/甲 1.md", "# 标题\n\n😀他己经走了。")
    monkeypatch.chdir("docs")
    assert [check(".", "-o", "a.sarif").exit_code for _ in range(2)] == [1, 1]
    [run] = json.loads(Path("a.sarif").read_text("utf-8"))["runs"]
    [result] = run["results"]
    region = {"startLine": 3, "startColumn": 3, "endLine": 3, "endColumn": 5}
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "docs/%E7%94%B2%201.md"},
        "region": region,
    }
    assert result["fixes"][0]["artifactChanges"][0]["replacements"] == [
        {"deletedRegion": region, "insertedContent": {"text": "已经"}}
    ]
    assert (result["ruleId"], result["level"]) == ("typo", "error")
    assert run["columnKind"] == "unicodeCodePoints"


def test_github_commands_are_escaped_and_known_again(check, write):
    write("a,%.md", "他己经走了。")
    assert check(".", "--format", "github", "-o", "out.txt").exit_code == 1
    assert (
        check(".", "--format", "github").stdout
        == Path("out.txt").read_text("utf-8")
        == (
            "::error title=cscerr (typo),file=a%2C%25.md,line=1,endLine=1,col=2,endColumn=3"
            "::a,%25.md:1:2: spelling: 己经 → 已经 (yǐjīng), similar shape\n"
        )
    )


@pytest.mark.parametrize(
    "options",
    [
        ["--track-changes"],
        ["--hide-answers"],
        ["--review", "--fix"],
        ["--update-baseline", "--changed-since", "main"],
        ["-", "--review"],
    ],
)
def test_options_that_do_not_go_together(check, write, options):
    result = check(write("a.txt", "他己经走了。"), *options)
    assert result.exit_code == 2 and result.stderr.startswith("Error: --") and not result.stdout


def test_track_changes_reaches_the_copy(check, write):
    check(write("a.txt", "他己经走了。"), "-o", "a.docx", "--track-changes")
    assert b"<w:ins " in ZipFile("a.docx").read("word/document.xml")
