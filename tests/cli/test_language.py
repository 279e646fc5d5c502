import json
import plistlib
import re
import sys
from pathlib import Path

import pytest
import typer

import spacy_cscerr
from spacy_cscerr.cli.language import TRANSLATED
from spacy_cscerr.cli.main import app
from spacy_cscerr.language_server.checks import Buffer, Checks
from spacy_cscerr.messages.catalog import translations
from spacy_cscerr.messages.locales import VARIABLES, locale_language
from spacy_cscerr.project.settings import Settings
from spacy_cscerr.reports.recognition import report_format

CHINESE = {"LC_ALL": "zh_CN.UTF-8"}
ESSAY = "我们己经到了。\n"
GROUP = typer.main.get_command(app)
COMMANDS = [name for name in TRANSLATED if name in GROUP.commands]


@pytest.fixture
def no_locale(monkeypatch):
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("variables", "lang"),
    [
        ({"LANG": "zh_CN.GBK"}, "zh"),
        ({"LANG": "zh_SG"}, "zh"),
        *(({"LANG": f"zh_{region}.UTF-8"}, "zh-hant") for region in ("TW", "HK", "MO")),
        ({"LANG": "zh-Hans-HK"}, "zh"),
        ({"LANG": "en_HK.UTF-8"}, "en"),
        ({"LANGUAGE": "zh_TW:en"}, "zh-hant"),
        ({"LC_ALL": "C", "LC_MESSAGES": "zh_CN"}, "en"),
        ({"LC_ALL": "", "LC_MESSAGES": "zh_TW", "LANG": "zh_CN"}, "zh-hant"),
    ],
)
def test_the_locale(no_locale, monkeypatch, variables, lang):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert locale_language() == lang


def test_the_display_language_of_macos(no_locale, monkeypatch, write, tmp_path):
    preferences = plistlib.dumps({"AppleLanguages": ["zh-Hant-TW", "en"]}, fmt=plistlib.FMT_BINARY)
    write("Library/Preferences/.GlobalPreferences.plist", preferences)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert locale_language() == "zh-hant"


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_all_help_is_translated(cli, name):
    command = GROUP.commands.get(name, GROUP)
    parts = [command, *command.params]
    texts = [getattr(part, key) for part in parts for key in ("help", "rich_help_panel")]
    paragraphs = {p for text in texts if isinstance(text, str) for p in text.split("\n\n")}
    assert paragraphs - translations().keys() == set()
    shown = cli(*filter(None, [name]), "--help", "--lang=zh").stdout
    assert "用法：" in shown and "显示本帮助" in shown
    assert not re.search(
        r"Usage|Options|Arguments|required|default|else|…", shown.split("╭─ 数据")[0]
    )
    assert "Usage:" in cli(*filter(None, [name]), "--help").stdout


def test_training_stays_english(cli):
    assert "Usage:" in cli("train", "--help", env=CHINESE).stdout
    assert not re.search("[一-鿿]", cli("train", env=CHINESE).stderr)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("check", "缺少参数"),
        ("chek", "没有 'chek' 这个命令。是不是"),
        ("check a --fixx", "没有这个选项：--fixx"),
        ("check a --jobs", "后面需要一个值"),
        ("check a --jobs x", "应为整数"),
        ("check a --jobs 0", "不能小于 1"),
        ("check a --threshold 2", "不能大于 1"),
        ("check a --only x", "的值无效：'x' 不是"),
        ("check a --fix=1", "不能带值"),
        ("lsp x", "有多余的参数"),
        ("check a.txt", "a.txt: 没有这个文件"),
        ("check a.txt --ignore b.txt", "错误：b.txt: 没有这个文件"),
        ("filter a.jsonl", "错误：a.jsonl: 没有这个文件"),
    ],
)
def test_complaints(cli, line, complaint):
    result = cli(*line.split(), env=CHINESE)
    assert result.exit_code == 2 and complaint in result.stderr


def test_the_option_wins_then_the_settings_then_the_locale(cli, check, write):
    write("docs/a.txt", ESSAY)
    result = check("docs", env=CHINESE)
    assert "错别字" in result.stdout and result.stderr == "检查了 1 个文件，发现 1 处错误。\n"
    write("docs/cscerr.toml", 'lang = "zh-hant"')
    result = check("docs", env=CHINESE)
    assert "錯別字" in result.stdout and "1 處錯誤" in result.stderr
    assert check("docs", "--lang", "en", env=CHINESE).stderr == "1 error in 1 file.\n"
    result = cli("--lang", "zh", "check", "docs", "--only", "rules")
    assert result.stderr == "检查了 1 个文件，没有发现错误。\n"
    write("docs/cscerr.toml", 'lang = "zh"\nprofil = "draft"')
    assert "未知的键 'profil'；是不是 profile？" in check("docs").stderr


def test_what_programs_read_is_the_same_in_every_locale(check, found, write):
    write("a.txt", ESSAY)
    sarif = "a.txt", "--format", "sarif"
    assert check(*sarif, env=CHINESE).stdout == check(*sarif).stdout != ""
    [english], [chinese] = found("a.txt"), found("a.txt", env=CHINESE)
    assert english.pop("message") != chinese.pop("message") and english == chinese
    baselines = []
    for env in ({}, CHINESE):
        check(
            "a.txt", "--update-baseline", "--baseline", path := Path(f"{len(env)}.jsonl"), env=env
        )
        baselines.append(path.read_bytes())
    assert baselines[0] == baselines[1] != b""


def test_the_filter(cli):
    lines = json.dumps({"text": "你好,世界。"}) + "\n{}\n"
    result = cli("filter", "--only", "rules", input=lines, env=CHINESE)
    assert "没有字段 'text'" in result.stderr
    assert result.stderr.endswith("共 2 条记录：保留 1 条，筛除 0 条，无效 1 条。\n")


def test_the_review(check, write):
    write("a.txt", ESSAY)
    result = check("a.txt", "--review", input="1\n", env=CHINESE)
    assert "[s] 跳过" in result.stdout and "a.txt: 已改正 1 处错误" in result.stderr


def test_an_editors_findings_take_the_default_language(write):
    buffer = Buffer("你好,世界。", write("a.md", ""), None)
    checks = Checks(Settings(only="rules"), default_lang="zh")
    assert "全角" in checks.check(buffer).section.errors[0].message
    write("cscerr.toml", 'lang = "en"')
    assert checks.check(buffer).lang == "en"


def test_exceptions_stay_english(cli, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    cli("check", "missing.txt")
    with pytest.raises(ValueError, match="no rule is called"):
        spacy_cscerr.check("你好", disable=["nothing"])


@pytest.mark.parametrize("lang", ["en", "zh", "zh-hant"])
@pytest.mark.parametrize("text", ["你好。\n", ESSAY + "\n<!-- cscerr-disable nothing -->\n"])
def test_a_report_saved_with_its_messages_is_recognised(check, write, lang, text):
    write("class/a.md", text)
    write("class/b.doc", b"\xd0\xcf\x11\xe0")
    result = check("class", "--fix", "--lang", lang)
    assert report_format(write("report.txt", result.stdout + result.stderr)) == "text"
