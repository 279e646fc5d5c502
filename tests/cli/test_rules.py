from pathlib import Path

import spacy

TEXT = '雨停了,我们走。。他说"好",就去了(很快)...\n'


def test_fix_mends_everything_at_once(check, write):
    path = write("a.txt", TEXT)
    check(path, "--fix")
    assert path.read_text("utf-8") == "雨停了，我们走。他说“好”，就去了（很快）……\n"
    assert check(path, "--diff").stdout == ""


def test_switches_and_own_rules(found, check, write):
    own = write("own.toml", "[[rule]]\nid = 'rain'\npattern = '雨'\nmessage = 'wet'")
    errors = found(
        write("a.txt", TEXT),
        "--rules",
        own,
        "--disable",
        "punctuation",
        "--enable",
        "doubled-mark,dash",
    )
    assert [(e["rule"], e["severity"]) for e in errors] == [
        ("rain", "warning"),
        ("doubled-mark", "error"),
    ]
    result = check("a.txt", "--disable", "rains")
    assert result.exit_code == 2 and "no rule is called 'rains'" in result.stderr


def test_workers_find_and_say_the_same(cli, write):
    options = "check", write("a.txt", TEXT), "--only", "rules", "--lang", "zh"
    assert "全角" in cli(*options).stdout == cli(*options, "--jobs", 2).stdout


def test_a_pipelines_own_settings_hold(found, write):
    nlp = spacy.blank("zh")
    nlp.add_pipe("spelling_detector")
    nlp.add_pipe("rule_checker", config={"disable": ["punctuation"]})
    nlp.to_disk(Path("saved"))
    errors = found(
        write("a.txt", "我们明天再走。。好,好。"), "--model", "saved", "--enable", "doubled-mark"
    )
    assert [error["rule"] for error in errors] == ["doubled-mark"]
