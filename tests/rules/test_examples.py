import pytest

from spacy_cscerr import correct
from spacy_cscerr.rules.catalog import built_in_rules
from spacy_cscerr.rules.rule_set import RuleSet
from spacy_cscerr.text.script import to_traditional
from spacy_cscerr.types import LANGUAGES

each_rule = pytest.mark.parametrize("rule", built_in_rules(), ids=lambda rule: rule.id)


def found_by(rule, text, lang="en"):
    return [e for e in RuleSet(enable=rule.id).find(text, lang) if e.rule == rule.id]


@each_rule
def test_a_rule_flags_its_wrong_examples(rule):
    assert rule.wrong and [text for text in rule.wrong if not found_by(rule, text)] == []


@each_rule
def test_no_rule_flags_the_right_examples(rule):
    rules = RuleSet(enable=rule.id)
    assert rule.right and [(text, e.rule) for text in rule.right for e in rules.find(text)] == []


@each_rule
def test_a_rule_speaks_three_languages(rule):
    messages = [found_by(rule, rule.wrong[0], lang)[0].message for lang in LANGUAGES]
    assert len(set(messages)) == 3 and not any("{" in m or "\n" in m for m in messages)


@each_rule
def test_a_confident_fix_leaves_nothing_to_fix(rule):
    assert not (rule.confident and rule.group == "sentence")
    for text in rule.wrong:
        errors = found_by(rule, text)
        if all(error.confident for error in errors):
            assert not found_by(rule, correct(text, errors))


@each_rule
def test_sentences_and_numbers_are_read_in_either_script(rule):
    if rule.group in ("sentence", "number"):
        assert [t for t in rule.wrong if not found_by(rule, to_traditional(t))] == []
