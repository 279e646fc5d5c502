import pytest

from spacy_cscerr import InputError, check, correct
from spacy_cscerr.rules import rule as rule_module

OWN = """
[[rule]]
id = "no-exclaim"
pattern = '(?P<word>\\w{2})(?P<at>！+)'
message = { en = "No {text} after {word} {here}", zh = "“{word}”后不用叹号" }
suggestions = ["。"]
severity = "hint"
confident = true
wrong = ["好极了！"]
right = ["好极了。"]
"""
MINIMAL = {"id": "mine", "pattern": "甲", "message": "no"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_rule_from_a_file(tmp_path, encoding):
    (path := tmp_path / "own.toml").write_bytes(OWN.replace("\n", "\r\n").encode(encoding))
    text = "欢迎光临！！`光临！`"
    [error] = check(text, only="rules", rules=path)
    assert (error.rule, error.label, error.severity) == ("no-exclaim", "custom", "hint")
    assert error.message == "No ！！ after 光临 {here}"
    assert correct(text, [error]) == "欢迎光临。`光临！`"
    assert check(text, only="rules", rules=path, lang="zh-hant")[0].message == "「光临」後不用歎號"
    assert check(text, only="rules", rules=path, disable="no-exclaim") == []


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"patern": "x"}, "unknown key 'patern'"),
        ({"code": "pairs.unpaired"}, "unknown key 'code'"),
        ({"pattern": "("}, "bad pattern"),
        ({"pattern": "(a{9999}){9999}"}, "repeats"),
        ({"message": ""}, "no message"),
        ({"message": {"fr": "non"}}, "languages"),
        ({"suggestions": "乙"}, "list of strings"),
        ({"severity": "fatal"}, "severity"),
        ({"id": "a b"}, "an id"),
        ({"id": "dash"}, "taken"),
        ({"wrong": ["乙"]}, "misses its example"),
        ({"right": ["甲"]}, "flags its example"),
    ],
)
def test_a_bad_rule_is_refused(fields, complaint):
    with pytest.raises(InputError, match=complaint):
        check("", only="rules", rules=[MINIMAL | fields])


@pytest.mark.parametrize("content", ['id = "a"', "[rule]\nid = 'a'", '[[rule]]\npattern = "\\d"'])
def test_a_bad_file_is_named(tmp_path, content):
    (path := tmp_path / "own.toml").write_text(content)
    with pytest.raises(InputError, match="own.toml"):
        check("", only="rules", rules=path)


def test_a_slow_pattern_is_stopped(monkeypatch):
    monkeypatch.setattr(rule_module, "MATCH_SECONDS", 0.05)
    with pytest.raises(InputError, match="the rule mine took"):
        check("好" * 80 + "！", only="rules", rules=[MINIMAL | {"pattern": "(好|好好)+$"}])
