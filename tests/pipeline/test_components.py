import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.lang.zh import ChineseTokenizer
from spacy.tokens import Doc

from spacy_cscerr import ModelError
from spacy_cscerr.pipeline.tokenizer import LinearChineseTokenizer

TEXT = "晚上交洁的月光照在湖面上。他们都很喜这部电影。"
NAMES = "spelling_detector", "grammar_diagnoser"


def found(doc):
    return doc._.spelling_errors, doc._.grammar_errors


def typos(doc):
    return [(doc.text[e.start_char : e.end_char], e.suggestions[0]) for e in doc._.spelling_errors]


def test_the_first_example(both):
    doc = both(TEXT)
    assert typos(doc) == [("交", "皎")]
    assert [token.text for token in doc if token._.is_error] == ["交"]
    assert [span.text for span in doc.spans["spelling"]] == ["交"]
    [gap] = [e for e in doc._.grammar_errors if e.label == "M"]
    assert (gap.start_char, gap.end_char, gap.suggestions[0]) == (18, 18, "欢")
    assert ("这", "M") in [(span.text, span.label_) for span in doc.spans["cged"]]
    assert doc._.corrected == TEXT.replace("交", "皎")


@pytest.mark.parametrize(
    ("text", "label", "right"),
    [
        ("这个问题非常复复杂，需要大家一起讨论。", "R", "这个问题非常复杂，需要大家一起讨论。"),
        ("飞机因为天气原取消了。", "M", "飞机因为天气原因取消了。"),
        ("他吃饭在食堂。", "W", "他在食堂吃饭。"),
        ("我希望我的汉语水平越来越提高。", "S", "我希望我的汉语水平越来越高。"),
    ],
)
def test_each_grammar_type_has_a_suggestion(both, text, label, right):
    errors = [e for e in both(text)._.grammar_errors if e.label == label]
    assert right in [
        text[: e.start_char] + new + text[e.end_char :] for e in errors for new in e.suggestions
    ]


@pytest.mark.parametrize("names", [NAMES[:1], NAMES[1:], NAMES[::-1]])
def test_alone_and_in_either_order(both, names):
    nlp = spacy.blank("zh")
    for name in names:
        nlp.add_pipe(name)
    expected = [
        e if name in names else [] for name, e in zip(NAMES, found(both(TEXT)), strict=True)
    ]
    assert list(found(nlp(TEXT))) == expected


def test_word_tokens_give_the_same_records(both):
    words = [
        "晚上",
        "交洁",
        "的",
        "月光",
        "照在",
        "湖面上",
        "。",
        "他们",
        "都",
        "很",
        "喜这部",
        "电影",
        "。",
    ]
    doc = both(Doc(both.vocab, words, [False] * len(words)))
    assert found(doc) == found(both(TEXT))
    assert [token.text for token in doc if token._.is_error] == ["交洁"]
    assert ("喜这部", "M") in [(span.text, span.label_) for span in doc.spans["cged"]]


def test_behind_a_trained_pipeline(both):
    nlp = pytest.importorskip("zh_core_web_sm").load()
    for name in NAMES:
        nlp.add_pipe(name)
    assert found(nlp(TEXT)) == found(both(TEXT))


def test_a_second_run_replaces_the_first(both):
    doc = both(both(TEXT))
    assert found(doc) == found(both(TEXT))
    nlp = spacy.blank("zh", vocab=both.vocab)
    nlp.add_pipe("spelling_detector", config={"threshold": 1.0})
    doc = nlp(doc)
    assert not any(token._.is_error for token in doc) and not doc.spans["spelling"]
    assert found(doc) == ([], both(TEXT)._.grammar_errors)


@pytest.mark.parametrize(
    "text", ["", " ", "\r\n", "Hello, world 42!", "🎉𠮷\0", "https://a.org/b?c=d"]
)
def test_text_without_known_han_gives_empty_results(both, text):
    doc = both(text)
    assert found(doc) == ([], []) and doc._.corrected == text
    assert list(doc.spans["cged"]) == list(doc.spans["spelling"]) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("這個問題很重要，我們應該認真考濾。", [("濾", "慮")]),
        ("她的頭發很長，我們以后再聊。", [("發", "髮"), ("后", "後")]),
        ("臺灣和台灣都可以，他看著這本著名的小說。", []),
        ("这部原著的影响十分显著。", []),
    ],
)
def test_suggestions_come_in_the_writers_script(both, text, expected):
    assert typos(both(text)) == expected


@pytest.mark.parametrize("filler", [" ", "\u3000", "\u200b", "\t ", "\ufeff"])
def test_spacing_changes_nothing_but_offsets(both, filler):
    doc = both(filler + filler.join(TEXT))
    assert typos(doc) == [("交", "皎")]
    assert doc._.corrected.replace(filler, "") == both(TEXT)._.corrected
    assert doc._.corrected.count(filler) == len(TEXT)


def test_latin_urls_and_emoji_shift_nothing(both):
    text = "🎂𠮷 see https://example.org/" + "a/" * 200 + " 我们己经用GPU跑完了实验🎉"
    doc = both(text)
    assert doc._.corrected == text.replace("己", "已")
    assert all(text[e.start_char] == "己" for errors in found(doc) for e in errors)


@pytest.mark.parametrize(
    "sentence", ["他己经把作业写完了。", "他己经把作业写完了，", "他己经把作业写完了"]
)
def test_long_text_is_read_to_its_end(both, sentence):
    starts = [e.start_char for e in both(sentence * 300)._.spelling_errors]
    assert starts == list(range(1, len(sentence) * 300, len(sentence)))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([TEXT, "頭發", "复复", "\n", " ", "。"]) | st.text(max_size=6)).map(
        "".join
    )
)
def test_any_text_gets_sound_records(both, text):
    doc = both(text)
    for errors in found(doc):
        assert errors == sorted(errors)
        for error in errors:
            assert 0 <= error.start_char <= error.end_char <= len(text) and 0 <= error.score <= 1
            assert (error.label == "M") == (error.start_char == error.end_char)
            assert not any(
                c.isascii() and c.isalnum() for c in text[error.start_char : error.end_char]
            )
    assert [c for c in doc._.corrected if c.isascii()] == [c for c in text if c.isascii()]


def test_a_threshold_filters_by_score(both):
    nlp = spacy.blank("zh")
    for name in NAMES:
        nlp.add_pipe(name, config={"threshold": 0})
    for name, every, usual in zip(NAMES, found(nlp(TEXT)), found(both(TEXT)), strict=True):
        assert len(every) > len(usual)
        assert [e for e in every if e.score >= both.get_pipe(name).threshold] == usual


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"threshold": 50}, "from 0 to 1"),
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


def test_the_components_declare_what_they_set(both):
    assert not any(both.analyze_pipes()["problems"].values())
    assert "token._.is_error" in both.get_pipe_meta("spelling_detector").assigns


def test_han_characters_in_a_url_are_left_alone(both):
    text = "请访问https://例子.com/己经/迟道?q=按装&v=2查看，我们己经更新了。"
    assert both(text)._.corrected == text.replace("我们己经", "我们已经")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("我a \n\t\u3000\x1c\xa0\u200b") | st.characters(codec="utf-8")))
def test_the_linear_tokenizer_gives_spacys_tokens(both, text):
    original = ChineseTokenizer(both.vocab)
    assert type(both.tokenizer) is LinearChineseTokenizer
    assert both.tokenizer(text).to_bytes() == original(text).to_bytes()


def test_a_long_word_gets_its_inner_character_back(both):
    [error] = both("实室里不许吃东西。")._.grammar_errors
    assert (error.start_char, error.suggestions, error.confident) == (1, ["验"], False)
    [error] = both("這個週末我要去圖館還書。")._.grammar_errors
    assert (error.label, error.start_char, error.suggestions) == ("M", 8, ["書"])
    assert not both("请在地图上标出馆舍的位置。")._.grammar_errors
