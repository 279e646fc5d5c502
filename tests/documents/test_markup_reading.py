"""What is read of Markdown and subtitles: ‹this› is never edited, and ?this is named as unread."""

from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_cscerr.documents.markdown.reader import find_markdown_prose
from spacy_cscerr.documents.markup.subtitles import find_subtitle_prose
from spacy_cscerr.documents.prose import Comment

any_newline = pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])


def read(find, source):
    """The texts to check, each shown to lie where it says."""
    parts, offsets = [], []
    for prose in find(source):
        if isinstance(prose, str):
            parts.append(f"?{prose}")
            continue
        if isinstance(prose, Comment):
            continue
        offsets += prose.offsets
        chars = list(zip(prose.text, prose.offsets, strict=True))
        assert all(i in prose.stand_ins or source[at] == c for i, (c, at) in enumerate(chars))
        locked = set(prose.offsets) if prose.is_read_only else prose.read_only_offsets
        text = ""
        for is_locked, run in groupby(chars, lambda char, locked=locked: char[1] in locked):
            words = "".join(char for char, _ in run)
            text += f"‹{words.strip()}›" if is_locked and words.strip() else words
        parts.append("\n".join(text.strip().splitlines()))
    assert offsets == sorted(set(offsets))
    return list(filter(None, parts))


BLOCKS = [
    ("```\n甲\n```\n\n    乙\n\n~~~\n丙\n~~~\n丁", ["丁"]),
    ("- 甲\n\n  ```\n  乙\n  ```\n1. 丙", ["甲", "丙"]),
    ("> 甲\n> 乙  \n> 丙<br>丁", ["甲乙", "丙", "丁"]),
    ("| 甲 | 甲 |\n|--|--|\n| `乙\\|` | 丙\\|丁 |", ["甲", "甲", "X", "丙|丁"]),
    ("| 甲 |\n|--|\n| 乙 | 丙 |", ["甲", "乙", "?table cells past the last column"]),
    ("- [ ] 甲\n- [x] 乙", ["甲", "乙"]),
    ("甲\n:   乙\n    丙\n\n    丁\n\n戊\n: 己", ["甲", "乙丙", "丁", "戊", "己"]),
    ("[小李]: 车来了。\n\n[站]: 车站.md", ["[小李]: 车来了。"]),
]
FRONT_MATTER = [
    ("---\ntitle: 甲\n---\n乙", ["甲", "乙"]),
    (
        "---\n# 注\n\ntitle:甲。\ntags:\n- 乙\n摘要: |\n  丙。\n...\n丁",
        ["?malformed front matter", "丁"],
    ),
    ("---\n标题: 甲\n---\n乙", ["甲", "乙"]),
    ("\n+++\n\ntitle = '甲'\n+++\n乙", ["甲", "乙"]),
    ('{\n  "title": "甲"\n}\n乙', ["甲", "乙"]),
    ("---\n\n甲\n\n---\n乙", ["甲", "乙"]),
    ("---\n注意：下雨了。\n\n- 带伞\n\n---\n乙", ["注意：下雨了。", "带伞", "乙"]),
    ("---\n# 甲\n\n- 乙\n\n---", ["‹甲›", "乙"]),
    ("---\n注意: 下雨了。\n\n---\n乙", ["‹注意: 下雨了。›", "乙"]),
    ("---\nQ：下雨了。\n\n---\n乙", ["‹Q：下雨了。›", "乙"]),
    ("---\nNote: 甲\n\n下雨了。\n\n---\n乙", ["‹Note: 甲›", "‹下雨了。›", "乙"]),
]
ANCHORS = [
    ("# 甲 #\n乙\n---\n> ## 丙", ["‹甲›", "‹乙›", "‹丙›"]),
    ("# 甲 {#乙}\n## 丙 {: #a .b }\n## 丁 {/* #a */}", ["甲", "丙", "丁"]),
    ('<h2>甲</h2>\n<h2 id="a">乙</h2>丙', ["‹甲›", "乙", "丙"]),
    ("见[1. 甲](a.md#1-%E7%94%B2)和[乙](#丙)", ["见‹1. 甲›和乙"]),
    ('见<a href="#甲">甲</a>和[乙][a]\n\n[a]: #乙', ["见‹甲›和‹乙›"]),
    ("[甲][乙]和[丙]\n\n[乙]: /丁\n[丙]: /戊", ["甲和‹丙›"]),
]
CONTAINERS = [
    ("!!! note\n\n    甲\n\n        乙\n\n丙", ["甲", "丙"]),
    ('!!! tip inline end "甲"\n    乙\n\n\n\n    丙', ["甲", "乙", "丙"]),
    ("!!!note 甲\n\t乙\n???+ 丙\n    丁", ["甲", "乙", "丙", "丁"]),
    ('=== "甲"\n\n    乙\n=== "丙"\n    ```\n    丁\n    ```', ["‹甲›", "乙", "‹丙›"]),
    ('- 甲\n\n    ===! "A"\n\n        ??? note\n\n            乙', ["甲", "‹A›", "乙"]),
    ("::: tip 甲\n乙\n:::\n:::note[丙]\n丁\n:::", ["甲", "乙", "丙", "丁"]),
    ('::: {#图 title="甲"}\n乙\n:::\n/// note | 丙\n丁\n///', ["甲", "乙", "丙", "丁"]),
    ("> [!NOTE]\n> 甲\n\n> [!tip]- 乙\n> 丙", ["甲", "乙", "丙"]),
    ("{% note info %}\n甲\n{% endnote %}", ["X", "甲", "X"]),
    ("```{note}\n甲\n```", ["?admonitions in code fences"]),
]
INDENTED = [
    ("    雨停了，我们\n    出门吧。\n\n\t天晴了。", ["‹雨停了，我们出门吧。›", "‹天晴了。›"]),
    ("    Linux 很好用。", ["‹Linux 很好用。›"]),
    ('    # 雨停了。\n    print("天晴了。")\n\n    天气 = 1\n\n    say: 雨停了。', []),
    ("<div>\n\n    <p>雨停了。</p>\n\n</div>", ["‹雨停了。›"]),
    ("例如：\n\n    <p>雨停了。</p>", ["例如："]),
    ("\u3000\u3000甲", ["甲"]),
]
CODE = [
    ("用`甲`和``乙`丙``或<code>丁</code>", ["用X和X或X"]),
    ("甲\n{% highlight c %}\n乙\n\n丙\n{% endhighlight %}\n丁", ["甲", "丁"]),
    ("{{< highlight go >}}\n甲\n\n乙\n{{< /highlight >}}丙", ["丙"]),
    ('{% raw %}\nsay("雨停了。")\n{% endraw %}\n甲{% raw %}乙{% endraw %}', ["甲X"]),
    ("{% raw %}\n雨停了。\n{% endraw %}", ["?raw template blocks"]),
    ("```\n{% raw %}\n```\n甲\n```\n{% endraw %}\n```", ["甲"]),
    ("{% highlight c %}\n甲", ["X", "甲"]),
    ('<div class="mermaid">\n甲\n\n乙\n</div>\n丙', ["丙"]),
    ("::: mermaid\n甲\n:::\n<<< @/乙.js\n丙", ["丙"]),
    ("import A from './甲'\nimport {\n  B,\n} from '乙'\nimport '丙'\n丁", ["丁"]),
    ("export const a = {\n  b: '甲(',\n\n  c: '乙',\n}\n\n丙", ["丙"]),
    ("export const a = (\n\n甲", ["甲"]),
    (
        "import 语句\n\nexport default 用来导出，很常见",
        ["import 语句", "export default 用来导出，很常见"],
    ),
    ('甲[[乙]]{{ 丙 }}{{< ref "丁" >}}[[戊|己]]', ["甲XXX己"]),
]
FORMULAS = [
    ("甲$乙$[^注]\n\n$$\n丙\n\n丁\n$$\n\n[^注]: 注", ["甲X", "注"]),
    (r"甲\(\text{乙}\)\[丙^2\]$ \text{丁，戊} $$$己$$和$ 路程/时间 $", ["甲XXXX和X"]),
    ("\\[\n甲\n\n\\]\n\\begin{align*}\n乙\n\n\\end{align*}\n丙", ["丙"]),
    (r"\[注意\]甲", ["‹[注意]›甲"]),
    ("花 $ 5 买书，剩 $ 3", ["花 $ 5 买书，剩 $ 3"]),
    ("从$5涨到$8", ["从$5涨到$8"]),
    ("把$HOME/bin加到$PATH", ["把$HOME/bin加到$PATH"]),
    ("$$\n\n雨停了。\n\n$$\n甲\n$$", ["$$", "雨停了。"]),
]
HTML = [
    ("<!-- 甲 -->\n[a]: /戊\n\n乙<b title='丙'>丁</b>\\*", ["乙丁*"]),
    ("<div>\n    甲<b>乙</b>\n<p>丙</p></div>", ["甲乙", "丙"]),
    ("<details><summary>甲</summary>\n```\n乙\n\n丙\n```\n丁", ["甲", "丁"]),
    ("<div><pre>\n甲\n\n乙\n</pre></div>\n<script>丙</script>丁", ["丁"]),
    ("<Tabs values={[{label: '甲'}]} @click=\"乙\">\n丙\n</Tabs>", ["丙"]),
    ("<ruby>甲<rp>(</rp><rt>jiǎ</rt></ruby>乙&nbsp;丙&amp;&#19969;", ["甲乙丙&丁"]),
    ("&#30002;&#20057;", ["甲乙", "?words written as entities"]),
    ("<!--\n雨停了。\n\n-->\n甲", ["?comments", "甲"]),
    ("<!--\n\n甲", ["<!--", "甲"]),
    ('<img src="雨停了。.png"><img alt="雨停了。">', ["?HTML attributes", "XX"]),
]
LINKS = [
    ('看[**甲**乙](丁.md "丙")和![图](丁.png)', ["看甲乙和X"]),
    ('[甲](a "雨停了。")![天晴了。](b)', ["?link titles", "?picture descriptions", "甲X"]),
    ("[甲](我的 文件.md)或<https://a.example/乙>", ["[甲]X或X"]),
    ("**https://a.example/**甲[b.example/c](d)乙", ["https://a.example/ 甲b.example/c 乙"]),
    ("https://a.example/\n甲", ["https://a.example/ 甲"]),
    ("**甲**/**乙**，_丙_，I/O**丁**", ["甲/乙，丙，I/O 丁"]),
    ("[甲][乙]", ["[甲]‹[乙]›"]),
]
MARKDOWN = BLOCKS + FRONT_MATTER + ANCHORS + CONTAINERS + INDENTED + CODE + FORMULAS + HTML + LINKS


@any_newline
@pytest.mark.parametrize(("source", "expected"), MARKDOWN)
def test_markdown(source, expected, newline):
    assert read(find_markdown_prose, source.replace("\n", newline)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "见https://a.example/甲：乙，「https://a.example/b」丙",
        "https://a.example/_甲_/~~乙~~/*丙*?a=$1&b=$c&amp;d",
        r"C:\甲\_乙\a.txt 和 \\host\丙\.d",
        "docs/__init__/甲_乙.py",
        "甲_乙@a.example #丙_丁",
    ],
)
def test_addresses_stay_whole(text):
    assert read(find_markdown_prose, text) == [text]


def test_a_null_character_hides_nothing():
    assert [prose.text for prose in find_markdown_prose("甲\0乙")] == ["甲\ufffd乙"]


def test_a_footnote_is_not_found_in_its_label():
    [prose] = find_markdown_prose("[^甲]: 甲")
    assert list(prose.offsets) == [6]


@pytest.mark.parametrize("depth", [12, 400])
@pytest.mark.parametrize(
    "line",
    [lambda i: "  " * i + "- 甲", lambda i: ">" * i + " 甲", lambda i: "\t" * i + "!!! a 甲"],
)
def test_any_depth_is_read(line, depth):
    parts = read(find_markdown_prose, "\n".join(map(line, range(depth))) + "\n\n乙")
    assert "".join(parts).count("甲") == depth and parts[-1] == "乙"


CUE = "0:01 --> 0:02\n"
EVENTS = "[Events]\nDialogue: 0,0:1,0:2,乙,丙,0,0,0,,"
SUBTITLES = [
    (f"1\n{CUE}{{\\an8}}<i>甲</i>乙\n丙\n\n2\n0:3 --> 0:4\n丁", ["甲乙\n丙", "丁"]),
    (f"1\n{CUE}\n2\n{CUE}甲\n3\n{CUE}乙\n", ["甲", "乙"]),
    (f"1\n\n{CUE}\n甲\n\n乙\n\n2\n\n{CUE}\n丙", ["甲", "乙", "丙"]),
    ("0：01，5 -> 0:02\n甲\n\n2 0:3 ——> 0:4 乙\n0:5→0:6 X1:2\n丙", ["甲", "乙", "丙"]),
    (f"{CUE}<甲>{{乙}}<A计划><Go 入门><font color=红>丙</font>", ["<甲>{乙}<A计划><Go 入门>丙"]),
    (f"甲\n\n1\n{CUE}乙\n\n丙\n{CUE}", ["?lines outside cues", "乙", "‹丙›"]),
    (f"WEBVTT 甲\n\nNOTE 甲\n\n乙\n{CUE}<v 丙>丁\n\nNOTE 戊", ["丁"]),
    (f"WEBVTT\n\n{CUE}\n甲\n{CUE}乙\n{CUE}丙\n\n丁", ["乙", "丙", "‹丁›"]),
    ("WEBVTT\n\nSTYLE\n::cue(.甲) {}\n\nREGION\nid:乙\n\n0:1 --> 0:2 region:乙\n丙", ["丙"]),
    (f"WEBVTT\n\n{CUE}甲\n\nNOTE\n雨停了。", ["甲", "?comments"]),
    (f"{CUE}<v.a 丙><ruby>甲<rt.b>jiǎ</rt></ruby><0:01.5><c.丁>乙&lrm;&#25098;&lt;", ["甲乙戊<"]),
    (f"{CUE}Dialogue: 甲", ["Dialogue: 甲"]),
    (f"Title: 甲\n{EVENTS}{{\\fn丁}}戊,己\\N庚\\h辛<壬>\n", ["戊,己\n庚辛<壬>"]),
    (f"{EVENTS}{{\\p1}}m 0 0 l 1.5 -2{{\\p0}}甲{{\\pos(1,2)}}b{{注}}", ["甲b"]),
    (f"{EVENTS}甲{{雨停了。}}\nComment: 0,天晴了。", ["?comments", "甲", "?comments"]),
    (f"{EVENTS}甲\n丁\nDialogue: 0,戊", ["甲", "?lines outside cues", "?malformed cues"]),
    ("Format: Name, Bold\n[events]\nformat: Style, Text\n dialogue:乙,甲,丙", ["甲,丙"]),
    ("[Events]\nFormat: Start, Text, Style\nDialogue: 0,甲,丙,乙", ["甲,丙"]),
]


@any_newline
@pytest.mark.parametrize(("source", "expected"), SUBTITLES)
def test_subtitles(source, expected, newline):
    assert read(find_subtitle_prose, source.replace("\n", newline)) == expected


BITS = [*"甲乙。a/ \t\n\r|>*_`[](){}\\!<$#-:&\u3000\u2028", "\n\n", "\n|-|\n", "[^甲]: ", "    "]
BITS += ["```", "<code>", "<!--", "-->", "!!! ", ":::", "\n: ", "import {", "&nbsp;", "](a)", CUE]


@pytest.mark.parametrize(("find", "start"), [(find_markdown_prose, ""), (find_subtitle_prose, CUE)])
@settings(max_examples=300, derandomize=True, deadline=None)
@given(source=st.lists(st.sampled_from(BITS), max_size=40).map("".join))
def test_any_text_keeps_its_offsets(find, start, source):
    assert "".join(read(find, start + source)).count("甲") <= source.count("甲")
