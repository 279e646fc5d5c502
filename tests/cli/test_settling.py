import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_cscerr import TextError
from spacy_cscerr.proofreading.settling import settle
from spacy_cscerr.text.edits import apply_edits, choose_edits


def fix(text, rules):
    def find(texts):
        return [
            [
                TextError(*match.span(), "spelling", 0.9, [rules[match[0]]], True)
                for match in re.finditer("|".join(rules), text)
            ]
            for text in texts
        ]

    [errors] = settle([text], find)
    return apply_edits(text, choose_edits(errors))


@pytest.mark.parametrize(
    ("rules", "fixed"),
    [
        ({"a": "b", "b": "c"}, "xcyc !"),
        ({"a": "", "xy": "z"}, "z !"),
        ({"a": "bb", "by": "c"}, "xbcbb !"),
        ({"a": "b", "b": "a", "!": "."}, "xaya ."),
    ],
)
def test_fixes_run_to_their_end_or_are_not_made(rules, fixed):
    assert fix("xaya !", rules) == fixed


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("abcd ", max_size=12))
def test_a_second_fix_changes_nothing(text):
    rules = {"ab": "e", "c": "ff", "ed": "g", "fd": ""}
    fixed = fix(text, rules)
    assert not re.search("|".join(rules), fixed)


def test_a_second_run_of_the_command_changes_nothing(cli, write, model_finds):
    model_finds({"门": "们", "辛": "幸"})
    essay = write("essay.txt", "请先登陆帐户。我门的生活越来越辛福了。\n")
    pairs = write("pairs.csv", "帐户,账户\n登陆账户,登录账户\n")
    cli("check", essay, "--replacements", pairs, "--fix")
    assert essay.read_text("utf-8") == "请先登录账户。我们的生活越来越幸福了。\n"
    assert cli("check", essay, "--replacements", pairs, "--diff").stdout == ""


def test_other_languages_are_counted_and_a_heading_goes_with_them(check, write):
    page = write("a.md", "己経 安全第一 按装\n\n設定を保存して下さい。画面が閉じます。\n")
    result = check(page)
    assert result.exit_code == 0 and "3 Japanese sentences not checked" in result.stderr


def test_a_table_of_mistakes_is_left_alone(found, write):
    table = "| 错 | 对 |\n|--|--|\n| 按装 | **安装** |\n\n请按装软件。\n"
    assert [error["line"] for error in found(write("a.md", table))] == [5]
