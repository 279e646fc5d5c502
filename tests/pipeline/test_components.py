import json

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.lang.zh import ChineseTokenizer
from spacy.tokens import Doc

from spacy_cscerr import ModelError
from spacy_cscerr.pipeline.tokenizer import LinearChineseTokenizer
from spacy_cscerr.runtime.weights import Weights

TEXT = "老师己经去医院检查身体。这些学生今天参加学校的动会。"
ODD = "经理明年春天坐火车到北京看书，那个孩子每个星期在学校讨论身体。"
NAMES = "spelling_detector", "grammar_diagnoser"


def found(doc):
    return doc._.spelling_errors, doc._.grammar_errors


def typos(doc):
    return [(doc.text[e.start_char : e.end_char], e.suggestions[0]) for e in doc._.spelling_errors]


def test_every_attribute_is_set(tiny):
    doc = tiny(TEXT)
    assert typos(doc) == [("己", "已")]
    assert [token.text for token in doc if token._.is_error] == ["己"]
    assert [span.text for span in doc.spans["spelling"]] == ["己"]
    [gap] = [e for e in doc._.grammar_errors if e.label == "M"]
    assert (gap.start_char, gap.end_char, gap.suggestions[0]) == (23, 23, "运")
    assert [(span.text, span.label_) for span in doc.spans["cged"]] == [("己", "S"), ("动", "M")]
    assert doc._.findings == [*doc._.spelling_errors, gap]
    assert json.loads(json.dumps(doc._.findings_json)) == [e.to_dict() for e in doc._.findings]
    assert doc._.corrected == TEXT.replace("己", "已").replace("动", "运动")


def sourced(source, names):
    nlp = spacy.blank("zh")
    for name in names:
        nlp.add_pipe(name, source=source)
    return nlp


@pytest.mark.parametrize("name", NAMES)
def test_each_component_works_alone(tiny, load_tiny, name, tmp_path):
    expected = [e if own == name else [] for own, e in zip(NAMES, found(tiny(TEXT)), strict=True)]
    sourced(load_tiny(), [name]).to_disk(tmp_path)
    assert any(expected) and list(found(spacy.load(tmp_path)(TEXT))) == expected


@pytest.mark.parametrize("names", [NAMES, NAMES[::-1]])
@pytest.mark.parametrize("is_saved", [False, True])
def test_two_components_share_one_pass(tiny, load_tiny, lines, passes, tmp_path, names, is_saved):
    nlp, texts = sourced(load_tiny(), names), [line.replace("已", "己") for line in lines[20:30]]
    if is_saved:
        nlp.to_disk(tmp_path)
        nlp = spacy.load(tmp_path)
    expected = [found(tiny(text)) for text in texts]
    assert any(map(all, expected))
    for docs in (map(nlp, texts), nlp.pipe(texts), nlp.pipe(texts, batch_size=3)):
        passes.clear()
        assert [*map(found, docs)] == expected
        assert sorted(passes) == sorted(texts)


def test_new_components_share_the_bundled_weights(passes):
    nlp = spacy.blank("zh")
    for name in NAMES:
        nlp.add_pipe(name)
    nlp("他迫不急待地走了。")
    assert len(passes) == 1


def test_a_shared_pass_serves_different_settings(load_tiny, passes):
    nlp = load_tiny()
    nlp.get_pipe(NAMES[0]).threshold, nlp.get_pipe(NAMES[0]).profile = 1, "published"
    nlp.get_pipe(NAMES[1]).threshold, nlp.get_pipe(NAMES[1]).profile = 0, "learner"
    doc = nlp(ODD)
    assert len(passes) == 1
    assert found(doc) == ([], load_tiny(threshold=0, profile="learner")(ODD)._.grammar_errors)


def test_components_with_different_weights_share_nothing(tiny, load_tiny, passes):
    nlp = load_tiny()
    checker = nlp.get_pipe("spelling_detector").checker
    weights = checker.get_weights()
    checker.set_weights(weights | Weights({"tag.2.bias": weights.arrays["tag.2.bias"] - 50}))
    doc = nlp(TEXT.replace("己经", "今天"))
    assert len(passes) == 2 and found(doc) == ([], tiny(doc.text)._.grammar_errors)
    assert doc._.grammar_errors


def test_word_tokens_give_the_same_records(tiny):
    words = ["老师", "己经", "去医院检查身体。", "这些学生今天参加学校", "的动会", "。"]
    doc = tiny(Doc(tiny.vocab, words, [False] * len(words)))
    assert found(doc) == found(tiny(TEXT))
    assert [token.text for token in doc if token._.is_error] == ["己经"]
    assert ("的动会", "M") in [(span.text, span.label_) for span in doc.spans["cged"]]


def test_behind_a_trained_pipeline(tiny, load_tiny):
    nlp = pytest.importorskip("zh_core_web_sm").load()
    for name in NAMES:
        nlp.add_pipe(name, source=load_tiny())
    assert found(nlp(TEXT)) == found(tiny(TEXT))


def test_a_second_run_replaces_the_first(tiny, load_tiny):
    doc = tiny(tiny(TEXT))
    assert found(doc) == found(tiny(TEXT))
    doc = load_tiny(threshold=1.0).get_pipe("spelling_detector")(doc)
    assert not any(token._.is_error for token in doc) and not doc.spans["spelling"]
    assert found(doc) == ([], tiny(TEXT)._.grammar_errors)


@pytest.mark.parametrize(
    "text", ["", " ", "\r\n", "Hello, world 42!", "🎉𠮷\0", "https://a.org/b?c=d"]
)
def test_text_without_known_han_gives_empty_results(tiny, text):
    doc = tiny(text)
    assert found(doc) == ([], []) and doc._.corrected == text
    assert list(doc.spans["cged"]) == list(doc.spans["spelling"]) == []


@pytest.mark.parametrize("filler", [" ", "\u3000", "\u200b", "\t ", "\ufeff"])
def test_spacing_changes_nothing_but_offsets(tiny, filler):
    doc = tiny(filler + filler.join(TEXT))
    assert typos(doc) == [("己", "已")]
    assert doc._.corrected.replace(filler, "") == tiny(TEXT)._.corrected
    assert doc._.corrected.count(filler) == len(TEXT)


def test_latin_urls_and_emoji_shift_nothing(tiny):
    text = "🎂𠮷 see https://example.org/" + "a/" * 200 + "\n\n老师己经去医院检查身体。🎉"
    assert [e.start_char for e in tiny(text)._.spelling_errors] == [text.index("己")]


@pytest.mark.parametrize("stop", ["。", "，", ""])
def test_long_text_is_read_to_its_end(load_tiny, stop):
    sentence = f"我们迫不急待地看书{stop}"  # a listed idiom, which any weights find
    doc = load_tiny(profile="learner")(sentence * 300)
    starts = [e.start_char for e in doc._.spelling_errors if e.suggestions[0] == "及"]
    assert starts == list(range(4, len(sentence) * 300, len(sentence)))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([TEXT, "頭發", "复复", "\n", " ", "。"]) | st.text(max_size=6)).map(
        "".join
    )
)
def test_any_text_gets_sound_records(tiny, text):
    doc = tiny(text)
    for errors in found(doc):
        assert errors == sorted(errors)
        for error in errors:
            assert 0 <= error.start_char <= error.end_char <= len(text) and 0 <= error.score <= 1
            assert (error.label == "M") == (error.start_char == error.end_char)
            assert not any(
                c.isascii() and c.isalnum() for c in text[error.start_char : error.end_char]
            )
    assert [c for c in doc._.corrected if c.isascii()] == [c for c in text if c.isascii()]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"threshold": 50}, "from 0 to 1"),
        ({"profile": "novel"}, "profile must be"),
        ({"model": {"@architectures": "spacy_cscerr.LatticeGrammar.v1"}}, "spelling architectures"),
        (
            {"model": {"@architectures": "spacy_cscerr.LatticeSpelling.v1", "top_width": 64}},
            "top_width = 64",
        ),
    ],
)
def test_unusable_settings_are_named(config, message):
    nlp = spacy.blank("zh")
    with pytest.raises(ModelError, match=message):
        nlp.add_pipe("spelling_detector", config=config)
        nlp(TEXT)


def test_han_characters_in_a_url_are_left_alone(tiny):
    doc = tiny("请访问https://例子.com/迫不急待/?q=迫不急待&v=2查看，我们迫不急待地看书。")
    assert [e.start_char for e in doc._.spelling_errors if "及" in e.suggestions] == [
        doc.text.rindex("急")
    ]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("我a \n\t\u3000\x1c\xa0\u200b") | st.characters(codec="utf-8")))
def test_the_linear_tokenizer_gives_spacys_tokens(tiny, text):
    original = ChineseTokenizer(tiny.vocab)
    assert type(tiny.tokenizer) is LinearChineseTokenizer
    assert tiny.tokenizer(text).to_bytes() == original(text).to_bytes()
