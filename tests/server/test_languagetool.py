import json
import shutil
import subprocess
from pathlib import Path

import language_tool_python
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_cscerr.documents.document import Section
from spacy_cscerr.server.access import Access
from spacy_cscerr.server.languagetool.annotations import read_text
from spacy_cscerr.server.languagetool.matches import Matches
from spacy_cscerr.types import TextError

VENDOR = Path(__file__).parents[2] / "scripts/vendor"
TEXT = "😀我们己经在图书馆认真地看书。老师今天给家里人写写信。"
MENDED = "😀我们已经在图书馆认真地看书。老师今天给家里人写信。"


def ask(client, **parameters):
    response = client.post("/v2/check", data={"language": "auto", **parameters})
    assert response.status_code == 200, response.text
    return response.json()


def applied(text, matches):
    """As a client in JavaScript or Java would."""
    units = text.encode("utf-16-le")
    for match in reversed(matches):
        start, end = 2 * match["offset"], 2 * (match["offset"] + match["length"])
        units = units[:start] + match["replacements"][0]["value"].encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le")


def test_a_reply(client):
    reply = ask(client, text=TEXT, c="1", preferredVariants="en-US")
    assert applied(TEXT, reply["matches"]) == MENDED
    assert reply["language"]["code"] == reply["language"]["detectedLanguage"]["code"] == "zh-CN"
    assert reply["sentenceRanges"] == [[0, 16], [16, 28]]
    typo = reply["matches"][0]
    assert (typo["offset"], typo["length"], typo["replacements"][0]) == (4, 2, {"value": "已经"})
    assert (typo["shortMessage"], typo["sentence"]) == ("错别字", TEXT[:15])
    assert (typo["rule"]["id"], typo["rule"]["category"]["id"]) == ("TYPO", "TYPOS")
    assert typo["context"] == {"text": TEXT, "offset": 4, "length": 2}


def test_every_way_of_sending_it(client):
    reply, fields = ask(client, text=TEXT), {"language": "auto", "text": TEXT}
    assert ask(client, data=json.dumps({"text": TEXT}), mode="allButTextLevelOnly") == reply
    assert client.get("/v2/check", params=fields).json() == reply
    assert client.post("/v2/check?language=auto", content=f"text={TEXT}").json() == reply
    assert client.post("/v2/check", files={k: (None, v) for k, v in fields.items()}).json() == reply


def test_languages(client):
    for text in "This are wrong.", "私は図書館で本を読みます,とても楽しい。", "":
        reply = ask(client, text=text)
        assert (reply["matches"], reply["language"]["code"]) == ([], "zz")
    assert ask(client, text=TEXT, language="de-DE")["matches"] == []
    reply = ask(client, text="我們己經在圖書館認真地看書。")
    assert (reply["language"]["code"], reply["matches"][0]["shortMessage"]) == ("zh-TW", "錯別字")
    assert ask(client, text=TEXT, motherTongue="en-US")["matches"][0]["shortMessage"] == "spelling"


@pytest.mark.parametrize(
    ("parameters", "ids"),
    [
        ({"disabledRules": "TYPO,WHITESPACE_RULE"}, ["EXTRA_WORD"]),
        ({"disabledCategories": "GRAMMAR"}, ["TYPO"]),
        ({"enabledRules": "TYPO,UNKNOWN", "enabledOnly": "true"}, ["TYPO"]),
        ({"level": "picky"}, ["TYPO", "EXTRA_WORD"]),
        ({"mode": "textLevelOnly"}, []),
    ],
    ids=str,
)
def test_switches(client, parameters, ids):
    assert [m["rule"]["id"] for m in ask(client, text=TEXT, **parameters)["matches"]] == ids


@pytest.mark.parametrize(
    "fields",
    [
        {"text": TEXT, "language": ""},
        {},
        {"text": TEXT, "data": '{"text": ""}'},
        {"data": "{"},
        {"data": '{"annotation": [{"text": 1}]}'},
        {"data": '{"annotation": [{}]}'},
    ],
)
def test_bad_requests(client, fields):
    response = client.post("/v2/check", data={"language": "auto"} | fields)
    assert response.status_code == 400 and response.text.startswith("Error: ")


def test_words(client):
    assert client.post("/v2/words/add", data={"word": "己经"}).json() == {"added": True}
    assert client.post("/v2/words/add", data={"word": "己经"}).json() == {"added": False}
    assert client.get("/v2/words", params={"username": "me"}).json() == {"words": ["己经"]}
    assert len(ask(client, text=TEXT)["matches"]) == 1
    assert client.post("/v2/words/delete", data={"word": "己经"}).json() == {"deleted": True}
    assert len(ask(client, text=TEXT)["matches"]) == 2


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["我们", "已经", "𠮷", "书", "<b>"]), min_size=1), st.data())
def test_a_widened_match_makes_the_same_edit_and_spares_markup(pieces, data):
    items = [{"markup" if piece == "<b>" else "text": piece} for piece in ["老师", *pieces]]
    source, prose = read_text(None, json.dumps({"annotation": items}))
    start = data.draw(st.sampled_from(prose.offsets))
    length, new = data.draw(st.sampled_from([(0, "的"), (1, ""), (1, "门")]))
    error = TextError(start, start + length, "spelling", 1, [new])
    [match] = Matches(Section(None, source, [prose], 0), "en").of([error])
    assert match["length"] > 0
    if match["replacements"]:  # a character with markup on both sides has no neighbour to take in
        assert applied(source, [match]) == source[:start] + new + source[start + length :]
        assert not set("<b>") & set(match["replacements"][0]["value"])
    else:
        assert source[start - 1] == ">" and source[start + 1 : start + 2] in ("<", "")


@pytest.mark.parametrize("token", [None, "a-token-for-the-tests"])
def test_language_tool_python(serve, token):
    access = Access(token)
    url = f"{str(serve(access).base_url).rstrip('/')}{access.prefix}/"
    with language_tool_python.LanguageTool("zh-CN", remote_server=url) as tool:
        assert [match.matched_text for match in tool.check(TEXT[1:])][0] == "己经"
        assert tool.correct(TEXT) == MENDED


@pytest.mark.skipif(not (VENDOR / "node_modules").exists(), reason="needs npm ci in scripts/vendor")
def test_annotatedtext_remark(client):
    source = "# 我们😀\n\n- 我们**己经**在[图书馆](./己经)认真地看书。\n\n"
    source += f"```\n{TEXT}\n```\n\n{TEXT}`己经`\n"
    script = """
        import { build } from "annotatedtext-remark";
        console.log(JSON.stringify(build(process.argv[1])));
    """
    data = subprocess.check_output(
        ["node", "--input-type=module", "-e", script, source], cwd=VENDOR
    )
    mended = source.replace("**己", "**已").replace(f"{TEXT}`己", f"{MENDED}`己")
    assert applied(source, ask(client, data=data.decode())["matches"]) == mended


MACRO = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
 script:language="StarBasic">
Sub Main
  Dim locale As New com.sun.star.lang.Locale
  locale.Language = "zh" : locale.Country = "CN"
  checker = createUnoService("org.openoffice.lingu.LanguageToolGrammarChecker")
  Open "{output}" For Output As #1
  If checker.hasLocale(locale) Then
    result = checker.doProofreading("1", "{text}", locale, 0, Len("{text}"), Array())
    For Each found In result.aErrors
      Print #1, found.nErrorStart, found.nErrorLength, Asc(found.aSuggestions(0))
    Next
  End If
  Close #1
End Sub
</script:module>"""
SETTINGS = """
<item oor:path="/org.openoffice.Office.Linguistic/GrammarChecking/LanguageTool">
<prop oor:name="BaseURL" oor:op="fuse"><value>{url}/v2</value></prop>
<prop oor:name="IsEnabled" oor:op="fuse"><value>true</value></prop>
</item></oor:items>"""


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice(url, tmp_path, write):
    office = ["soffice", "--headless", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"]
    office.append("macro:///Standard.Module1.Main")
    subprocess.run(office, check=True, timeout=120)  # makes the profile, with an empty macro
    output = tmp_path / "found.txt"
    registry = tmp_path / "profile/user/registrymodifications.xcu"
    registry.write_text(registry.read_text().replace("</oor:items>", SETTINGS.format(url=url)))
    write("profile/user/basic/Standard/Module1.xba", MACRO.format(text=TEXT, output=output))
    subprocess.run(office, check=True, timeout=120)
    rows = [list(map(int, line.split())) for line in output.read_text().splitlines()]
    assert len(rows) == 2 and rows[0] == [4, 2, ord("已")]
