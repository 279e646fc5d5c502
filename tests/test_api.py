import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from spacy_cscerr import CscerrError, InputError, check, check_many, correct
from spacy_cscerr.text.stretches import MAX_STRETCH

pytestmark = pytest.mark.usefixtures("tiny_engine")

TEXT = "老师己经去医院检查身体。经理经常给家里人写写信。"


def edits(text, **options):
    return [(text[e.start_char : e.end_char], e.suggestions[0]) for e in check(text, **options)]


def test_findings_come_in_text_order_with_each_typo_once():
    typo, doubled = errors = check(TEXT)
    assert json.loads(json.dumps(typo.to_dict())) == {
        **{"start_char": 2, "end_char": 3, "label": "spelling", "score": typo.score},
        **{"suggestions": ["已"], "confident": True, "rule": "typo", "severity": "error"},
        "message": "己经 → 已经 (yǐjīng), similar shape",
    }
    assert doubled.label == "R"
    assert correct(TEXT, errors) == TEXT.replace("己", "已").replace("写写", "写")
    assert correct(TEXT, []) == TEXT


def test_options_hold_for_one_call(write):
    usual = edits(TEXT)
    assert edits(TEXT, ignore=["己經"]) == edits(TEXT, ignore=write("a.txt", "己经")) == usual[1:]
    assert edits(TEXT, replacements={"老师": "教师"}) == [("老师", "教师"), *usual]
    assert edits(TEXT, only="spelling") == usual[:1]
    assert [e.label for e in check(TEXT, only="grammar")] == ["S", "R"]
    assert check(TEXT, profile="published") != check(TEXT)
    assert check(TEXT, profile="published", threshold=1) == []
    assert edits(TEXT) == usual


def test_threads_may_each_have_their_own_options():
    options = [{}, {"ignore": ["己经"]}, {"only": "grammar"}, {"profile": "published"}] * 12
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda own: check(TEXT, **own), options))
    assert found == [check(TEXT, **own) for own in options]


@pytest.mark.parametrize(
    ("type", "text"),
    [
        ("markdown", "\ufeff# 🎉\n\n```\n{0}\n```\n\n- 老师**己经**去医院检查身体。\n"),
        ("subtitles", "1\n00:00:01,000 --> 00:00:02,000\n<i>老师己经去医院检查身体。</i>\n"),
    ],
)
def test_offsets_count_the_markup(type, text):
    text = text.format(TEXT)
    [error] = check(text, type=type)
    assert (error.start_char, error.suggestions[0]) == (text.rindex("己"), "已")


@pytest.mark.parametrize("text", ["", " \n", "English", "🎉\ud800\0"])
def test_text_without_chinese_has_no_findings(text):
    assert check(text) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"text": TEXT.encode()}, "not bytes"),
        ({"text": None}, "not NoneType"),
        ({"type": "pdf"}, "type must be"),
        ({"profile": "novel"}, "profile must be"),
        ({"threshold": 50}, "from 0 to 1"),
        ({"threshold": float("nan")}, "from 0 to 1"),
        ({"only": "style"}, "only must be"),
        ({"ignore": [1]}, "list of strings"),
        ({"ignore": "nowhere.txt"}, "nowhere.txt"),
        ({"replacements": ["己经"]}, "must pair"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(CscerrError, match=message):
        check(**{"text": TEXT} | options)


def test_a_stream_is_read_lazily_and_fails_in_its_turn():
    assert list(islice(check_many(TEXT + " " * 999 for _ in count()), 2)) == [check(TEXT)] * 2
    results = check_many([TEXT, "", 7])
    assert [next(results), next(results)] == [check(TEXT), []]
    with pytest.raises(InputError, match="not int"):
        next(results)
    with pytest.raises(InputError, match="for one, call check"):
        check_many(TEXT)


@pytest.mark.parametrize("profile", ["auto", "learner"])
@pytest.mark.parametrize("length", [300, MAX_STRETCH + 3000])
@pytest.mark.parametrize("gap", ["", "\n", "\n\n"])
def test_the_api_the_command_and_the_components_agree(
    command, load_tiny, lines, write, profile, length, gap
):
    faulty = [line.replace("已", "己").replace("运动", "动") for line in lines]
    text = gap.join(faulty * 6)[:length]
    found = [error.to_dict() for error in check(text, profile=profile)]
    assert found and found == load_tiny(profile=profile)(text)._.findings_json
    options = "--format", "json", "--profile", profile
    output = command("check", write("a.txt", text), *options, status=1)
    rows = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    assert [{name: row[name] for name in found[0]} for row in rows] == found


def test_checking_takes_neither_spacy_nor_pytorch_nor_the_generator(run_python, write):
    path = write("a.md", "他迫不急待地走了。")
    code = f"""
import sys, spacy_cscerr
from spacy_cscerr.cli.main import app
assert spacy_cscerr.check({ascii(path.read_text("utf-8"))}, type="markdown")
assert app(["check", "a.md", "-o", "a.json"], standalone_mode=False) == 1
print(sorted({{"spacy", "thinc", "torch", "onnx", "spacy_cscerr.noise"}} & sys.modules.keys()))
"""
    assert run_python("-c", code).strip() == "[]"


@pytest.mark.parametrize("is_escaped", [False, True])
def test_a_notebook_is_corrected_however_json_spells_it(is_escaped):
    silenced = "<!-- cscerr-disable-next-line -->\n老师己经去医院检查身体。\n\n"

    def notebook(text):
        cells = [{"cell_type": "markdown", "source": ["😀\n\n", silenced, text]}]
        return json.dumps({"cells": cells}, ensure_ascii=is_escaped)

    source, mended = notebook(TEXT), notebook(correct(TEXT, check(TEXT)))
    assert correct(source, check(source, type="notebook")) == mended != source
