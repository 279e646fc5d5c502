import json
from pathlib import Path

import pytest

from spacy_cscerr.project.ignore_list import add_ignored
from spacy_cscerr.project.projects import Projects
from spacy_cscerr.project.settings import Settings
from spacy_cscerr.proofreading import finder

TEXT = "他己经按装好了,走吧。\n"


def marked(findings):
    return [(finding["path"], finding["text"]) for finding in findings]


@pytest.mark.parametrize(
    ("name", "head"),
    [("cscerr.toml", ""), (".cscerr.toml", "\ufeff"), ("pyproject.toml", "[tool.spacy-cscerr]\n")],
)
def test_settings_are_found_above_and_name_files_from_there(found, write, monkeypatch, name, head):
    write(name, f'{head}ignore-files = ["docs/terms.txt"]\ndisable = ["punctuation"]\n')
    write("docs/terms.txt", "己经\n迫不急待的")
    write("docs/pyproject.toml", "[project\nbroken")
    write("docs/a.md", TEXT)
    monkeypatch.chdir("docs")
    assert marked(found(".")) == [("a.md", "按装")]
    assert [finding["text"] for finding in found("a.md", "--isolated")] == ["己经", "按装", ","]


def test_excludes_overrides_and_the_nearest_file(found, write):
    write(
        "cscerr.toml",
        """exclude = ["drafts/", "./b.md"]
        ignore = ["己经"]
        [[overrides]]
        paths = ["blog/"]
        ignore = ["按装"]
        [[overrides]]
        paths = ["*.txt"]
        disable = ["half-width-mark"]""",
    )
    write("other/cscerr.toml", 'ignore = ["按装"]\ndisable = ["punctuation"]')
    for name in ("b.md", "blog/b.md", "blog/c.txt", "c.txt", "drafts/d.md", "other/e.md"):
        write(name, TEXT)
    assert marked(found(".")) == [("c.txt", "按装"), ("blog/b.md", ","), ("other/e.md", "己经")]
    assert found("drafts/d.md") == []  # as pre-commit would name it
    assert marked(found("c.txt", "--config", "other/cscerr.toml")) == [("c.txt", "己经")]


def test_options_win(check, found, write, monkeypatch):
    asked = []

    def find_errors(texts, detector, thresholds, profile, *_):
        asked.append((thresholds, profile))
        return [[] for _ in texts]

    monkeypatch.setattr(finder, "find_errors", find_errors)
    settings = 'profile = "published"\nthreshold.grammar = 0.8\ndisable = ["half-width-mark"]'
    write("cscerr.toml", f'{settings}\nlang = "zh"\nthorough = true')
    write("a.txt", "好了,走吧。")
    assert found("a.txt", "--no-thorough") == []
    options = "--profile", "draft", "--threshold", 0.5, "--enable", "punctuation", "--no-thorough"
    assert "标点" in check("a.txt", *options).stdout
    assert "punctuation" in check("a.txt", *options, "--lang", "en").stdout
    assert asked[:2] == [
        ({"spelling": None, "grammar": 0.8}, "published"),
        ({"spelling": 0.5, "grammar": 0.5}, "draft"),
    ]


def test_rules_and_replacements_may_stand_in_the_file(found, write):
    rule = "[[rule]]\nid = 'login'\npattern = '登陆'\nmessage = 'Log in'"
    write("cscerr.toml", f'[replacements]\n"帐号" = "账号"\n{rule}')
    write("a.txt", "请用帐号登陆。")
    assert [(f["rule"], f["suggestions"]) for f in found(".")] == [
        ("typo", ["账号"]),
        ("login", []),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("excludes = []", "unknown key 'excludes'; did you mean exclude?"),
        ("fail_on = 'hint'", "did you mean fail-on?"),
        ("threshold.speling = 0.5", "unknown key 'threshold.speling'"),
        ("threshold = 70", "from 0 to 1, not 70"),
        ("threshold = true", "from 0 to 1"),
        ("profile = ['x']", "profile must be one of auto"),
        ("ignore = '己经'", "ignore must be a list of strings"),
        ("ignore = ['terms.txt']", "goes in ignore-files"),
        ("ignore-files = ['none.txt']", "none.txt: No such file"),
        ("ignore =\xa0[]", "plain, half-width"),
        ("ignore = [“己经”]", "half-width"),
        ("[replacements]\n己经 = '已经'", 'a Chinese key goes in "quotes"'),
        ("[replacements]\nprofile = 'draft'", "must stand above"),
        ("exclude = ['docs\\old']", "with /"),
        ("disable = ['typos']", "did you mean typo?"),
        ("[[overrides]]\nprofile = 'draft'", "override 1: it needs paths"),
        ("[[overrides]]\npaths = ['a']\nexclude = []", "override 1: exclude can't stand here"),
        ("[tool.spacy-cscerr]", "is for pyproject.toml"),
    ],
)
def test_a_mistake_is_named(check, write, content, message):
    write("cscerr.toml", content)
    result = check(write("a.txt", TEXT))
    assert result.exit_code == 2 and "cscerr.toml" in result.stderr and message in result.stderr


@pytest.mark.parametrize(
    ("severity", "statuses"), [("error", "1110"), ("warning", "0110"), ("hint", "0010")]
)
def test_fail_on(check, write, severity, statuses):
    rule = f"[[rule]]\nid = 'x'\npattern = '登陆'\nmessage = 'No'\nseverity = '{severity}'"
    write("cscerr.toml", rule)
    write("a.txt", "请先登陆。")
    levels = "error", "warning", "hint", "never"
    assert "".join(str(check(".", "--fail-on", x).exit_code) for x in levels) == statuses
    assert check(".").exit_code == int(statuses[1])
    write("cscerr.toml", f"fail-on = 'never'\n{rule}")
    result = check(".", "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)["severity"]) == (0, severity)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("cscerr.toml", ""),
        ("cscerr.toml", "\ufeff# 注释\r\nignore = ['己经']  # why\r\n"),
        ("cscerr.toml", "# 注释\n[[overrides]]\npaths = ['x']\nignore = ['别的']"),
        ("pyproject.toml", "[tool.spacy-cscerr]\n# 注释\n[tool.ruff]\nignore = ['E']\n"),
        ("pyproject.toml", "[[tool.spacy-cscerr.overrides]]\npaths = ['x']\n"),
        (
            "pyproject.toml",
            "[tool.spacy-cscerr]\n[x]\n[tool.spacy-cscerr.threshold]\ngrammar = 1\n",
        ),
    ],
)
def test_a_term_is_added_and_the_rest_kept(write, name, content):
    add_ignored(path := write(name, content), ["己经", "按装"])
    assert Projects(Settings()).settings_for(Path("a.md")).ignore == ("己经", "按装")
    saved = path.read_bytes().decode()
    assert all(line in saved for line in content.splitlines(True) if "己经" not in line)
