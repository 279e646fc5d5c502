import pytest

from spacy_cscerr.text.layout import keep_skipped, paragraph_ends, without_spacing

LONG = "上个星期六天气很好我和同屋一起去了"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("first", "rest", "is_wrap"),
    [
        (LONG, "颐和园。", True),
        (LONG, f"{LONG}\n颐和园。", True),
        ("他说，", "走吧。", True),
        (LONG + "。", "颐和园很大。", False),
        ("我的周末", LONG + "颐和园。", False),
        (LONG, "\n颐和园。", False),
        (LONG, "1. 颐和园。", False),
        (LONG, LONG, False),
        ("天气很好，我和", "同屋一起去了颐\n和园，还在湖边\n散步", True),
        ("床前明月光", "疑是地上霜\n举头望明月\n低头思故乡", False),
    ],
)
def test_which_breaks_are_wraps(first, rest, is_wrap, newline):
    text = f"{first}\n{rest}".replace("\n", newline)
    assert (len(first) not in paragraph_ends(text)) == is_wrap


def test_spacing_is_dropped_and_put_back():
    text = "\u3000我 用 big data，\r\n 好。\n\n完"
    read, offsets = without_spacing(text)
    assert read == "我用big data，好。\n完"
    assert "".join(text[offset] for offset in offsets) == read
    assert keep_skipped(text, offsets[:2], "你们") == "你 们"


def test_skipped_text_keeps_its_order_around_a_shorter_replacement():
    assert keep_skipped("甲 乙\n丙", [0, 2, 4], "") == " \n"
    assert keep_skipped("甲 乙\n丙\t丁", [0, 2, 4, 6], "戊") == "戊 \n\t"
