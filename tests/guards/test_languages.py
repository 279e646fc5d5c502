import pytest

from spacy_cscerr.guards.languages import find_foreign

FOREIGN = [
    ("Japanese", "資料を確認してから、担当者に連絡して下さい。"),
    ("Japanese", "明日の会議は中止です。"),
    ("Cantonese", "佢琴日同我講，話今個禮拜唔得閒返嚟食飯。"),
    ("Cantonese", "你知唔知道边度有得卖呢本书啊？"),
    ("Classical Chinese", "夫學者所以求益耳，見人讀數十卷書，便自高大，凌忽長者。"),
    ("Classical Chinese", "臣闻地广者粟多，国大者人众，兵强则士勇。"),
    ("Classical Chinese", "空山新雨后，天气晚来秋。"),
]
MANDARIN = [
    "我己经把作业写完了。",
    "他對我說ありがとう，我卻不知道怎麼回答。",
    "我们去奈雪の茶坐一会儿吧。",
    "迫不急待",
    "被告人系初犯，依法可以从轻处罚。",
    "你呢？",
    "你干嘛呀，别闹啦！",
    "未经许可，不得入内，违者必究。",
    "山清水秀，鸟语花香，美不胜收，令人流连忘反。",
    "",
]


def unchecked(text):
    [foreign] = find_foreign([text])
    return [(f.language, text[f.start_char : f.end_char]) for f in foreign if f.is_sure]


@pytest.mark.parametrize(("language", "text"), FOREIGN)
def test_another_language_is_named_and_left_unchecked(both, language, text):
    assert unchecked(text) == [(language, text)]
    doc = both(f"我己经写完了。\n\n{text}")
    assert {e.start_char for e in doc._.spelling_errors + doc._.grammar_errors} == {1}


@pytest.mark.parametrize("text", MANDARIN)
def test_mandarin_is_checked(text):
    assert unchecked(text) == []


def test_a_quotation_is_judged_apart_from_its_sentence():
    text = "老师在黑板上写了一句话：“學而不思則罔，思而不學則殆。”我己经抄下来了。"
    assert unchecked(text) == [("Classical Chinese", "學而不思則罔，思而不學則殆。")]


def test_a_japanese_title_casts_no_doubt_on_its_sentence():
    [found] = find_foreign(["我最近在看《雨の日の物語》。"])
    assert all(sentence.start_char > 5 for sentence in found)


def test_a_line_of_kanji_goes_with_its_document():
    heading = "利用規約"
    assert unchecked(heading) == []
    assert ("Japanese", heading) in unchecked(f"{heading}\n\n{FOREIGN[0][1]}{FOREIGN[1][1]}")


def test_texts_are_judged_the_same_together_and_spaced_out():
    texts = [*MANDARIN, *(text for _, text in FOREIGN)]
    assert find_foreign(texts) == [find_foreign([text])[0] for text in texts]
    for language, text in FOREIGN:
        assert unchecked(" ".join(text)) == [(language, " ".join(text))]
