import json

import pytest

import spacy_cscerr

WRONG = {"己经": "已经", "按装": "安装"}
FIRST, SECOND = "他己经走了。", "请先按装软件。"


def marked(text, type="markdown"):
    errors = spacy_cscerr.check(text, type=type, replacements=WRONG)
    return [text[error.start_char : error.end_char] for error in errors]


def notebook(source):
    return json.dumps({"cells": [{"cell_type": "markdown", "source": source}]}, ensure_ascii=False)


@pytest.mark.parametrize(
    ("type", "text"),
    [
        ("markdown", f"<!-- X -->\n{FIRST}\n{SECOND}"),
        ("markdown", f"\ufeff<!--X-->\r\n\r\n- {FIRST}\r\n- {SECOND}"),
        ("mdx", f"{{/* X */}}\n{FIRST}\n\n{SECOND}"),
        ("html", f"<!-- X -->\n<p>{FIRST}</p>\n<p>{SECOND}</p>"),
        ("rst", f".. X\n\n{FIRST}\n{SECOND}"),
        ("po", f'# X\nmsgid "a"\nmsgstr "{FIRST}"\n\nmsgid "b"\nmsgstr "{SECOND}"\n'),
        ("notebook", notebook(f"<!-- X -->\n{FIRST}\n{SECOND}")),
        ("subtitles", f"WEBVTT\n\nNOTE X\n\n00:01.000 --> 00:02.000\n{FIRST}\n{SECOND}\n"),
    ],
)
def test_each_formats_comments(check, type, text):
    assert marked(text, type) == ["己经", "按装"]
    assert marked(text.replace("X", "cscerr-disable-next-line"), type) == ["按装"]
    assert marked(text.replace("X", "cscerr-disable"), type) == []


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        ("disable", "enable", ["己经", ","]),
        ("disable typo -- 原文如此", "enable typo", [",", "己经", ","]),
        ("disable", "enable half-width-mark", [","]),
        ("disable punctuation, spelling", "enable rules", [","]),
        ("disable typo", "disable rules", [","]),
        ("disable-next-line half-width-mark", "disable-next-line", ["己经"]),
    ],
)
def test_ids(check, first, second, left):
    text = "<!-- cscerr-{} -->\n他己经走了,好吧。\n\n"
    assert marked(text.format(first) + text.format(second)) == left


def test_the_same_line_and_a_code_sample(check):
    assert marked(f"{FIRST} <!-- cscerr-disable-line -->\n{SECOND}") == ["按装"]
    assert marked(f"```\n<!-- cscerr-disable -->\n```\n{FIRST}") == ["己经"]


def test_fix_leaves_them_alone_and_a_mistaken_one_is_named(check, write):
    text = "<!-- cscerr-disable-next-line -->\n{}\n\n<!-- cscerr-disable typos -->\n{}\n"
    path = write("a.md", text.format(FIRST, SECOND) + "\n<!-- cscerr-ignore -->")
    said = check(path, "--fix").stderr
    assert path.read_text("utf-8").startswith(text.format(FIRST, "请先安装软件。"))
    assert "a.md: line 4: comment: no rule is called 'typos' here; did you mean typo?" in said
    assert "line 7: comment: cscerr-ignore is none of" in said
