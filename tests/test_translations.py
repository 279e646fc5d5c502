"""No message of the translated commands lacks a translation."""

import ast
import re
from pathlib import Path

import pytest

import spacy_cscerr
from spacy_cscerr.cli.language import TRANSLATED
from spacy_cscerr.guards.languages import LANGUAGES
from spacy_cscerr.messages.catalog import FIELD, translate, translation_of, translations

PACKAGE = Path(spacy_cscerr.__file__).parent
SOURCES = [
    *(f"cli/{name}.py" for name in (*TRANSLATED, "outputs")),
    *(f"{part}/**/*.py" for part in ("cache", "documents", "filtering", "language_server")),
    *(f"{part}/**/*.py" for part in ("project", "proofreading", "reports", "rules", "runtime")),
    *("detection/detector.py", "pipeline/loading.py", "server/listening.py", "verifiers/*.py"),
    *("text/decode.py", "text/term_files.py"),
]
SPEAKERS = re.compile(
    r"(Cscerr|Input|Model)Error|_?say|remark|translated|Unusable|_reject|note_unread"
)
FOR_PYTHON_CALLERS = ("A text must", "type must", "only must", "A threshold is", "ignore must")
NEVER_SHOWN = ("<", "Extra data", "some other XML", "word processors allow", "they have no other")


def spoken(path):
    """The strings in those calls, with 7 for each field."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Call) and SPEAKERS.fullmatch(ast.unparse(node.func).split(".")[-1]):
            yield from strings(node)


def strings(node):
    if isinstance(node, ast.JoinedStr):
        yield "".join(p.value if isinstance(p, ast.Constant) else "7" for p in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):  # a docstring
        for child in ast.iter_child_nodes(node):
            yield from strings(child)


def test_each_message_in_the_source_has_a_translation():
    paths = [path for pattern in SOURCES for path in PACKAGE.glob(pattern)]
    messages = {m for path in paths for m in spoken(path) if re.search("[a-z]+ [a-z]+", m)}
    assert len(messages) > 100
    missing = [
        message
        for message in sorted(messages)
        if translate(message, "zh") == message
        and not message.startswith(FOR_PYTHON_CALLERS)
        and not is_filled_in_later(message)
    ]
    assert missing == []


def is_filled_in_later(message):
    """A field of it holds words, which the catalog spells out."""
    pattern = ".*".join(map(re.escape, message.split("7")))
    return "7" in message and any(re.fullmatch(pattern, known) for known in translations())


def test_each_phrase_that_messages_are_made_of_is_in_the_catalog():
    """Such as advice in a constant, or the name of a part that isn't read."""
    known = "\n".join(translations()).replace("(s)", "s")
    parts = "documents", "filtering", "project", "proofreading", "verifiers"
    phrases = {
        phrase.strip(" ;:,.")
        for part in parts
        for path in (PACKAGE / part).rglob("*.py")
        for text in strings(ast.parse(path.read_text("utf-8")))
        if not text.startswith(FOR_PYTHON_CALLERS + NEVER_SHOWN)
        for phrase in text.split("7")
        if re.search("[A-Za-z]{2} [a-z]{2}", phrase)
    }
    assert sorted(phrase for phrase in phrases if not is_in(known, phrase)) == []


def is_in(known, phrase):
    return (
        phrase in known
        or translate(f"7 {phrase}", "zh") != f"7 {phrase}"
        or all(clause in known for clause in phrase.split(": "))
    )


def test_the_languages_that_are_not_checked_have_names():
    assert set(LANGUAGES) <= translations().keys()


@pytest.mark.parametrize("lang", ["zh", "zh-hant"])
def test_a_translation_keeps_the_fields_and_the_options(lang):
    for english in translations():
        chinese = translation_of(english, lang)
        assert set(FIELD.findall(chinese)) == set(FIELD.findall(english)) - {"detail"}, english
        assert all(option in chinese for option in re.findall(r"--[a-z-]+", english)), english


def test_the_users_own_words_are_kept():
    message = "软件: charts {n}.txt: line 3: the field '内存' is not a string"
    assert translate(message, "zh-hant") == "软件: charts {n}.txt: 第 3 行：欄位 '内存' 不是字串"
