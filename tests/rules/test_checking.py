import runpy
from pathlib import Path
from random import Random

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_cscerr import InputError, check, correct
from spacy_cscerr.reports import render
from spacy_cscerr.rules.catalog import built_in_rules
from spacy_cscerr.rules.rule_set import RuleSet
from spacy_cscerr.text.stretches import MAX_STRETCH

ROOT = Path(__file__).parents[2]
TEXT = "雨停了,我们走。。他用Python算出2月30日。"


def ids(text=TEXT, **options):
    return [error.rule for error in check(text, only="rules", **options)]


def pipeline(**config):
    nlp = spacy.blank("zh")
    nlp.add_pipe("rule_checker", config=config)
    return nlp


def test_switches():
    assert ids() == ["half-width-mark", "doubled-mark", "impossible-date"]
    assert ids(disable="punctuation") == ["impossible-date"]
    assert ids(disable="punctuation, number", enable=["doubled-mark"]) == ["doubled-mark"]
    assert ids(enable="style").count("latin-spacing") == 2
    assert ids(enable="style", disable="latin-spacing") == ids()
    assert ids(ignore=["2月30日"]) == ["half-width-mark", "doubled-mark"]
    with pytest.raises(InputError, match="did you mean doubled-mark"):
        ids(disable="doubled-marks")


def test_the_rules_join_the_models_unless_one_is_asked_for():
    text = "我己经写完了,走吧。"
    assert [error.rule for error in check(text)] == ["typo", "half-width-mark"]
    assert [error.rule for error in check(text, only="spelling")] == ["typo"]


def test_markup_makes_no_false_alarm():
    text = (
        '# 没有句号的标题\n\n调用 `f(a,"b`，见[文档](http://a.b/c(1))。他说：“**很好**。”\n\n'
        "> “第一段。\n>\n> “第二段。”\n\n1) 一项（见\n   下行）\n- `b`，还有![图](a.png)。\n\n"
        "```\n好,好(\n```\n\nThe word 己经, like 迟道, is wrong.\n"
    )
    assert ids(text, type="markdown") == []
    cues = (
        "1\n00:00:01,000 --> 00:00:02,000\n他说“先走\n\n2\n00:00:03,000 --> 00:00:04,000\n别等我”\n"
    )
    assert ids(cues, type="subtitles") == []


def test_a_quotation_may_cross_the_cut_in_a_long_text():
    filler = "今天的天气很好。\n" * (MAX_STRETCH // 9 - 20)
    assert ids(filler + "“开头。\n" + "中间还有很多话。\n" * 40 + "结尾。”\n") == []
    assert ids(filler + "“开头。\n" + "中间还有很多话。\n" * 40) == ["unpaired-mark"]


def test_suggestions_are_in_the_writers_script():
    text = '他們說這是"緣分"，門口停著一張汽車。'
    assert [e.suggestions[0] for e in check(text, only="rules")] == ["「", "」", "輛"]


def test_any_text_gives_sound_records():
    random, rules = Random(0), RuleSet(enable="style")
    examples = [text for rule in built_in_rules() for text in (*rule.wrong, *rule.right)]
    scraps = [*examples, "\n", "\r\n", " ", "0", "９９", "٣", "𠀀"]
    for _ in range(3000):
        parts = random.choices(scraps, k=4)
        text = "".join(p[random.randrange(len(p)) :][: random.randint(1, 20)] for p in parts)
        for error in rules.find(text):
            assert 0 <= error.start_char <= error.end_char <= len(text) and error.message, text


def test_the_component_gives_what_check_gives():
    doc, errors = pipeline(lang="zh")(TEXT), check(TEXT, only="rules", lang="zh")
    assert doc._.findings_json == [error.to_dict() for error in errors]
    assert doc._.rule_errors == errors
    assert [span.label_ for span in doc.spans["rules"]] == ["punctuation", "punctuation", "number"]
    assert doc._.corrected == correct(TEXT, errors) == "雨停了，我们走。他用Python算出2月30日。"
    assert "The calendar has no 2月30日" in render(doc, lang="en")


def test_records_survive_storing_and_joining():
    nlp = pipeline(lang="zh")
    doc = nlp(TEXT)
    [again] = (
        DocBin().from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    )
    assert again._.findings_json == doc._.findings_json
    joined = Doc.from_docs([doc, again])._.rule_errors
    assert [e.message for e in joined] == 2 * [e.message for e in doc._.rule_errors]


def test_a_saved_pipeline_keeps_its_own_rules(tmp_path):
    (path := tmp_path / "own.toml").write_text(
        "[[rule]]\nid='rain'\npattern='雨'\nmessage='wet'", "utf-8"
    )
    pipeline(rules=str(path), disable=["punctuation"]).to_disk(tmp_path / "saved")
    path.unlink()
    found = spacy.load(tmp_path / "saved")(TEXT)._.rule_errors
    assert [error.rule for error in found] == ["rain", "impossible-date"]


def test_the_table_in_the_docs_is_current():
    script = runpy.run_path(str(ROOT / "scripts/write_rules_table.py"))
    page = script["PAGE"].read_text("utf-8")
    assert script["with_table"](page) == page, "run scripts/write_rules_table.py"
