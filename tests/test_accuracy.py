"""What depends on the scores of the bundled weights. New weights may break only these."""

import re
from pathlib import Path

import pytest

from spacy_cscerr import ModelError, check, correct
from spacy_cscerr.text.edits import apply_edits
from spacy_cscerr.types import THOROUGH
from spacy_cscerr.verifiers.store import load_verifier

ROOT = Path(__file__).parents[1]


def typos(doc):
    return [(doc.text[e.start_char : e.end_char], e.suggestions[0]) for e in doc._.spelling_errors]


def score_the_sample_of_kinds(**options):
    mark = re.compile(r"\[(.*?)>(.*?)\]")
    lines = (ROOT / "benchmarks/kinds.txt").read_text("utf-8").splitlines()
    lines = [line for line in lines if not line.startswith(("#", "="))]
    n_offered = n_fixed = n_alarms = 0
    for line in lines:
        text, right = mark.sub(r"\1", line), mark.sub(r"\2", line)
        errors = check(text, **options)
        if text == right:
            assert correct(text, errors) == text
            n_alarms += bool(errors)
        else:
            n_fixed += correct(text, errors) == right
            n_offered += any(apply_edits(text, [e]) == right for e in errors if e.suggestions)
    return n_offered, n_fixed, n_alarms


def test_the_floor_on_the_sample_of_kinds():
    n_offered, n_fixed, n_alarms = score_the_sample_of_kinds()
    assert n_offered >= 55 and n_fixed >= 32 and n_alarms <= 3


def test_the_essays_typos_are_found():
    essay = (ROOT / "examples/essay.txt").read_text("utf-8")
    edits = {(essay[e.start_char : e.end_char], *e.suggestions[:1]) for e in check(essay)}
    assert {("己", "已"), ("道", "到")} <= edits


@pytest.mark.parametrize(
    "text",
    [
        "买方应于交货前支付定金叁万伍仟元整。",
        "本協議一式貳份，租金為每月捌仟元。",
        "郁老師和范小姐下午都來了。",
        "余家豪是我們班的班長。",
        "他最喜歡的球員是庫里。",
        "請先確認使用者的身分，再開啟這個連結。",
        "她在信裡寫道：“我们以后再见面吧。”我一直記得這句話。",
        "马云宵是我们公司的新同事。",
        "周末我想去图馆看书。",
        "我们打算把持续集成集成到这个项目里。",
        "我想在再一次感谢大家。",
    ],
)
def test_no_edit_is_made(both, text):
    assert both(text)._.corrected == text


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("市场里熙熙壤壤，到处都是人。", "市场里熙熙攘攘，到处都是人。"),
        ("她对这件事一直犹郁不绝。", "她对这件事一直犹豫不决。"),
        ("這次考試的范圍很大。", "這次考試的範圍很大。"),
        ("他對我說：「我门明天见。」然後就走了。", "他對我說：「我们明天见。」然後就走了。"),
    ],
)
def test_a_fix_is_whole_and_in_the_script_of_its_place(both, text, right):
    assert both(text)._.corrected == right
    assert both(right)._.corrected == right


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("两人寒喧了几句，他就迫不急待地走了。", "两人寒暄了几句，他就迫不及待地走了。"),
        ("兩人寒喧了幾句，他覺得關健在於多鍛練。", "兩人寒暄了幾句，他覺得關鍵在於多鍛鍊。"),
    ],
)
def test_listed_forms_are_corrected_in_the_writers_script(both, text, right):
    assert both(text)._.corrected == right


@pytest.mark.parametrize(
    ("text", "label", "right"),
    [
        ("这个问题非常复复杂，需要大家一起讨论。", "R", "这个问题非常复杂，需要大家一起讨论。"),
        ("他们都很喜这部电影。", "M", "他们都很喜欢这部电影。"),
        ("他吃饭在食堂。", "W", "他在食堂吃饭。"),
        ("我希望我的汉语水平越来越提高。", "S", "我希望我的汉语水平越来越高。"),
    ],
)
def test_each_grammar_type_has_a_suggestion(both, text, label, right):
    errors = [e for e in both(text)._.grammar_errors if e.label == label]
    assert right in [
        text[: e.start_char] + new + text[e.end_char :] for e in errors for new in e.suggestions
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("這個問題很重要，我們應該認真考濾。", [("濾", "慮")]),
        ("她的頭發很長，我們以后再聊。", [("發", "髮"), ("后", "後")]),
        ("臺灣和台灣都可以，他看著這本著名的小說。", []),
        ("这部原著的影响十分显著。", []),
    ],
)
def test_suggestions_come_in_the_writers_script(both, text, expected):
    assert typos(both(text)) == expected


@pytest.mark.parametrize("page", ["README.md", "docs/components.md", "docs/rules.md"])
def test_python_examples_print_what_they_show(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL))
    exec(code, {})
    shown = re.findall(r"^# > (.*)$", code, re.MULTILINE)
    assert shown and capsys.readouterr().out.splitlines() == shown


def test_the_first_command_prints_what_the_readme_shows(command, monkeypatch):
    monkeypatch.chdir(ROOT)
    output = command("check", "examples/essay.txt", status=1)
    readme = (ROOT / "README.md").read_text("utf-8")
    shown = re.findall(r"^(examples/essay.txt:.*) \(", readme, re.MULTILINE)
    assert len(shown) > 1 and all(line in output for line in shown)


def test_the_thorough_mode_works_with_the_real_model():
    try:
        load_verifier(THOROUGH)
    except ModelError as error:
        if "Can't download" not in str(error):
            raise
        pytest.skip(str(error))
    n_offered, n_fixed, n_alarms = score_the_sample_of_kinds(verifier=THOROUGH)
    assert n_offered >= 62 and n_fixed >= 37 and n_alarms <= 3
    text = "会议己经结束了，大家可以回去了。"  # a typo that BERT has seen often
    assert correct(text, check(text, verifier=THOROUGH)) == text.replace("己", "已")
