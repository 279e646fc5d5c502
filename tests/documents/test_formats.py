"""What is read of each text format, what a fix may touch, and where its comments are."""

import json
import tomllib
from itertools import groupby

import polib
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_cscerr.documents.places import Place
from spacy_cscerr.documents.text import StringDocument, find_comments, prose_finder
from spacy_cscerr.errors import InputError
from spacy_cscerr.text.edits import apply_edits
from spacy_cscerr.types import TextError


def section_of(kind, source):
    [section] = StringDocument(source, prose_finder(kind)).sections()
    return section


def read(kind, source):
    """‹This› is never edited, and ?this is named as unread."""
    section, texts = section_of(kind, source), []
    for prose in section.prose:
        chars = list(zip(prose.text, prose.offsets, strict=True))
        for i, (char, offset) in enumerate(chars):
            assert i in prose.stand_ins or char.isspace() or source[offset] == char
        locked = set(prose.offsets) if prose.is_read_only else prose.read_only_offsets
        runs = groupby(chars, lambda char, locked=locked: char[1] in locked and char[0] != " ")
        for_each = ((is_locked, "".join(char for char, _ in run)) for is_locked, run in runs)
        texts.append("".join(f"‹{run}›" if is_locked else run for is_locked, run in for_each))
    return [text.strip() for text in texts if text.strip()] + [f"?{n}" for n in section.unread]


def fixed(kind, source, old, new):
    """With each safe replacement of `old` made."""
    errors = [
        prose.locate(TextError(i, i + len(old), "S", 1, [new], True), source)
        for prose in section_of(kind, source).prose
        for i in range(len(prose.text))
        if prose.text.startswith(old, i)
    ]
    return apply_edits(source, sorted(error for error in errors if error and error.confident))


def notebook(*cells, **options):
    cells = [{"cell_type": kind, "source": source} for kind, source in cells]
    return json.dumps({"cells": cells}, **{"indent": 1, "ensure_ascii": False} | options)


GRID = "+------+------+\n| 甲乙 | 甲乙 |\n| 丙丁 | 戊己 |\n+------+------+\n"
HTML = [
    ("<title>甲</title><p>乙<b>丙</b>\n  丁<br>戊<p>己", ["甲", "乙丙丁", "戊", "己"]),
    ("<p>甲<code>无<i>无</i></code>乙<pre>无<p>无</pre>丙", ["甲X乙", "丙"]),
    ("<script>a<b;'</p>无'</script><style>无</style><svg><svg/><text>无</text></svg>甲", ["X甲"]),
    ("<p>甲<code>无</p><p>乙", ["甲X", "乙"]),
    ("<ruby>甲<rt>jiǎ<rb>乙<rp>(</rp></ruby>丙<del>无</del>", ["甲乙丙"]),
    ("<p>甲&amp;乙&nbsp;丙", ["甲&乙丙"]),
    ("<p>甲 < 乙 &foo; &#x4e19;</p>", ["甲 < 乙 &foo; 丙"]),
    ("<p>甲<img src=无 alt='乙' title=丙>丁", ["甲X丁", "乙", "丙"]),
    ('<meta name="description" content="甲"><meta name="keywords" content="无">', ["甲"]),
    ("<p>甲{{ 无 }}乙<?php 无 ?>丙<!-- 无 -->丁</p>", ["甲X乙丙丁"]),
    ("<select><option>甲<option value=b>乙</select>", ["‹甲›", "乙"]),
    ('<script src="a"/><p>甲</p>', ["甲"]),
]
MDX = [
    ('import A from "无"\nexport const b = {\n\n  c: "无",\n}\n\n甲', ["甲"]),
    ("<Tabs>\n    <Tab>\n        甲\n        ```\n        无\n\n        无\n        ```\n", ["甲"]),
    ('甲{a ? "无}" : {b: {c: {d: {}}}}}乙{" "}丙', ["甲X乙丙"]),
    ('<A\n  b={[{c: {d: {e: "无"}}},\n\n  "无"]}\n  f={() => <p>it\'s</p>}\n/>\n甲', ["甲"]),
    ("{list.map(a =>\n\n  <b>无</b>)}\n\n甲", ["甲"]),
    ("\\{甲\\} <B c='无'>乙</B>\n\n# 丙 {#id}\n\n# 丁 {/* #id */}", ["{甲} 乙", "丙", "丁"]),
]
RST = [
    ("甲\n====\n\n乙\n丙::\n\n   无\n\n丁\n----\n\n戊\n^^^^", ["‹甲›", "乙丙:", "‹丁›", "‹戊›"]),
    ("甲 **乙** 丙\\ ``无``\\ 丁 [1]_ |无|", ["甲 乙 丙X丁  X"]),
    (":ref:`甲 <无>` :doc:`无` `乙 <http://无>`__ `丙`_ 丁_", ["甲 X 乙 ‹丙› ‹丁›"]),
    ("甲，*乙*，丙", ["甲‹，›乙‹，›丙"]),
    ("- 甲\n\n\t乙\n\n丙\n  丁\n\n:戊: 己", ["甲", "乙", "丙", "丁", "‹戊›", "己"]),
    (".. note:: 甲\n   乙\n\n   .. code-block:: c\n      :caption: 丙\n\n      无", ["甲乙", "丙"]),
    (".. versionadded:: 1.0\n   甲\n.. py:function:: f(无)\n\n   乙", ["甲", "乙"]),
    (".. figure:: 无.png\n   :alt: 甲\n\n   乙\n\n.. include:: 无.rst", ["甲", "乙"]),
    (".. list-table:: 甲\n\n   * - 乙\n     - 乙", ["甲", "乙", "乙"]),
    (".. glossary::\n\n   甲\n      乙", ["‹甲›", "乙"]),
    (".. _无: http://a\n.. |a| replace:: 甲\n.. [1] 乙\n\n>>> 无", ["甲", "乙"]),
    (".. odd::\n\n   雨停了。", ["?odd directives"]),
    (GRID, ["甲乙丙丁", "甲乙戊己"]),
    ("==== ====\n甲   甲\n乙   甲\n==== ====", ["甲", "甲", "乙", "甲"]),
    ("+----+\n| 甲乙 |\n+----+", ["?malformed tables"]),
]
PO = [
    ('msgid ""\nmsgstr "Team: 无\\n"\n\n# 无\nmsgid "a"\nmsgstr ""\n"甲"\n"乙"', ["甲乙"]),
    ('msgid "a"\nmsgid_plural "b"\nmsgstr[0] "甲%(无)s乙%1$d丙{无}(_F)"', ["甲X乙X丙X"]),
    ('msgctxt "无"\nmsgid "甲"\nmsgstr "\\"乙\\"<b>丙</b>"\n#~ msgstr "无"', ["‹甲›", '"乙"丙']),
]
FRONT_MATTER = [
    ("---\ntitle: 甲 # 无\nslug: 无\ndescription: >-\n  乙\n  丙\n---\n丁", ["甲", "乙丙", "丁"]),
    ("---\ntitle: '甲''乙'\nsummary: \"丙\\\"丁\"\n---", ["甲'乙", '丙"丁']),
    ("---\nslug: &a 无\ntitle: *a\n---", []),
    ("---\ntitle: 甲: 乙\n---", ["?malformed front matter"]),
    ("+++\ntitle = \"甲\\\"\"\nsummary = '乙\\'\n[menu]\ntitle = '无'\n+++", ['甲"', "乙\\"]),
    ('{\n"title": "甲", "slug": "无"\n}\n乙', ["甲", "乙"]),
]
CASES = [
    (kind, source, expected)
    for kind, cases in {
        "html": HTML,
        "mdx": MDX,
        "rst": RST,
        "po": PO,
        "markdown": FRONT_MATTER,
    }.items()
    for source, expected in cases
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("kind", "source", "expected"), CASES, ids=range(len(CASES)))
def test_what_is_read(kind, source, expected, newline):
    assert read(kind, source.replace("\n", newline)) == expected


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.sampled_from(CASES), st.data())
def test_a_file_that_is_half_typed_keeps_its_offsets(case, choices):
    kind, source, _ = case
    start, end = sorted(choices.draw(st.integers(0, len(source))) for _ in "ab")
    try:
        read(kind, source[:start] + source[end:])
    except InputError as error:
        assert kind == "po" and "line" in str(error)


def test_a_notebooks_markdown_cells_are_read_and_named():
    source = notebook(("code", ["# 无"]), ("markdown", ["甲\n", '乙"`无`']), ("markdown", "丙"))
    assert read("notebook", source) == ['甲乙"X', "丙"]
    assert section_of("notebook", source).place(source.index("乙")) == Place("cell", 2)


@pytest.mark.parametrize(
    ("kind", "source", "message"),
    [
        ("notebook", '{\n"cells": [\n<<<<<<< HEAD', "not JSON at line 3"),
        ("notebook", '{"worksheets": []}', "not a notebook of format 4"),
        ("notebook", notebook(("markdown", [1])), "cell 1 is damaged"),
        ("po", 'msgid "a"\nmsgstr "甲"乙"', "line 2: not PO syntax"),
    ],
)
def test_a_malformed_file_is_refused(kind, source, message):
    with pytest.raises(InputError, match=message):
        section_of(kind, source)


@pytest.mark.parametrize(
    ("kind", "source", "load"),
    [
        ("po", 'msgid "a"\nmsgstr "\\"他己"\n"经\\n"', lambda text: polib.pofile(text)[0].msgstr),
        (
            "notebook",
            notebook(("markdown", ['"他己\n', "经\n"])),
            lambda text: "".join(json.loads(text)["cells"][0]["source"]).replace("\n", "", 1),
        ),
        ("markdown", '---\ntitle: "\\"他己经\\n"\n---', lambda t: yaml.safe_load(t[:-3])["title"]),
        ("markdown", '+++\ntitle = "\\"他己经\\n"\n+++', lambda t: tomllib.loads(t[3:-3])["title"]),
    ],
)
def test_a_fix_keeps_a_string_whole(kind, source, load):
    assert load(fixed(kind, source, "己经", "已经")) == '"他已经\n'
    for unsafe in ('"', "\\", "\n"):
        assert fixed(kind, source, "他", unsafe) == source


@pytest.mark.parametrize(
    ("kind", "source", "old", "new", "is_made"),
    [
        ("html", "<p>甲乙", "乙", "<b", False),
        ("html", "<a title=甲乙>", "乙", "a b", False),
        ("html", "<a title='甲乙'>", "乙", "a b", True),
        ("mdx", "甲乙", "乙", "{", False),
        ("markdown", "的- 甲", "的", "", False),
        ("markdown", "---\ntitle: 甲乙\n---", "乙", ": a", False),
        ("rst", GRID, "丁", "卯", True),
        ("rst", GRID, "丁", "", False),
        ("rst", "甲\n的 Linux", "的", "", False),
        ("rst", "甲，*乙*", "，", "丙", False),
        ("rst", "甲的乙", "的", "", True),
        ("po", 'msgid "a"\nmsgstr "甲乙"', "乙", "%", False),
    ],
)
def test_a_fix_is_made_only_if_it_keeps_the_structure(kind, source, old, new, is_made):
    assert fixed(kind, source, old, new) == (source.replace(old, new) if is_made else source)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("kind", "source", "expected"),
    [
        ("text", "<!-- a -->", {}),
        (
            "markdown",
            "<!-- a -->\n甲<!--b-->`<!--x-->`\n```\n<!--x-->\n```\n\n    <!--x-->\n\n"
            "- <!--\n  c\n\n  -->",
            {"<!-- a -->": "a", "<!--b-->": "b", "<!--\n  c\n\n  -->": "c"},
        ),
        (
            "mdx",
            "{/* a */}\n甲{ /*b*/ }`{/*x*/}`\n<A>\n    ```\n    {/*x*/}\n    ```",
            {"{/* a */}": "a", "{ /*b*/ }": "b"},
        ),
        (
            "html",
            "<!-- a --><pre><!--x--></pre><script><!--x--></script>{# b #}",
            {"<!-- a -->": "a", "{# b #}": "b"},
        ),
        (
            "rst",
            ".. a\n\n::\n\n   .. x\n\n.. note::\n\n   ..\n      b\n\n.. _x: y",
            {".. a": "a", "..\n      b": "b"},
        ),
        ("po", '# a\n#. b\nmsgid "# x"\nmsgstr ""\n#~ msgid "x"', {"# a": "a", "#. b": "b"}),
        (
            "notebook",
            notebook(("code", "<!--x-->"), ("markdown", ['<!-- "a" -->\n'])),
            {'<!-- \\"a\\" -->': '"a"'},
        ),
        ("subtitles", "WEBVTT\n\nNOTE a\n\n00:01.000 --> 00:02.000\n甲", {"NOTE a": "a"}),
    ],
)
def test_comments_are_listed_but_not_those_in_code(kind, source, expected, newline):
    source = source.replace("\n", newline)
    found = [(source[start:end], text) for start, end, text in find_comments(source, kind)]
    assert found == [(marked.replace("\n", newline), text) for marked, text in expected.items()]
