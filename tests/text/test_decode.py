import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_cscerr.errors import InputError
from spacy_cscerr.text.decode import read_bytes, read_text

SIMPLIFIED = [
    "今天天气很好。",
    "我门明天去学校。\r\n他们都很喜这部电影。\r\n",
    "第3章 Python入门指南\n",
]
TRADITIONAL = ["今天天氣很好。", "我門明天去學校。\r\n他們都很喜這部電影。\r\n"]


def decode(data, encoding=None):
    return read_bytes(data, encoding)[:2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [*SIMPLIFIED, *TRADITIONAL, "", "好", "hello", "𠮷😀……！！"])
def test_unicode(text, encoding):
    assert decode(text.encode(encoding))[0] == text


def test_big_endian_utf16():
    assert decode("\ufeff你好".encode("utf-16-be")) == ("你好", "utf_16_be")


@pytest.mark.parametrize("text", [*SIMPLIFIED, "这位老师的名字里有一个𠮷字，很少见。"])
def test_gb18030(text):
    assert decode(text.encode("gb18030")) == (text, "gb18030")


@pytest.mark.parametrize("text", TRADITIONAL)
def test_big5(text):
    assert decode(text.encode("big5")) == (text, "cp950")


def test_a_named_encoding_settles_an_ambiguous_file():
    assert decode("你好".encode("gbk"), "gbk")[0] == "你好"
    assert decode("你好".encode("utf-8-sig"), "utf-8")[0] == "你好"


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", None, "UTF-8"),
        (b"PK\x03\x04\x14\x00\x06\x00", None, "binary"),
        (b"\x81\xff\x81\xff\xff", None, "not text"),
        ("天气".encode("gbk"), "utf-8", "not valid utf-8"),
        (b"a", "klingon", "unknown encoding"),
    ],
)
def test_unusable_data(data, encoding, message):
    with pytest.raises(InputError, match=message):
        decode(data, encoding)


def test_errors_name_the_file(tmp_path):
    (tmp_path / "essay.docx").write_bytes(b"PK\x03\x04\x00")
    for name in ("essay.docx", "missing.txt"):
        with pytest.raises(InputError, match=name):
            read_text(tmp_path / name)


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.text(st.characters(min_codepoint=7, codec="utf-8") | st.sampled_from("我们的，。")))
def test_valid_utf8_always_wins(text):
    reading = read_bytes(text.encode())
    assert reading.text == text.removeprefix("\ufeff") and reading.is_sure


@pytest.mark.parametrize("text", ["你好", "己经", "我们走吧", "谢谢老师", "他迟道了。"])
def test_short_gbk(text):
    assert decode(text.encode("gbk")) == (text, "gb18030")


def test_only_a_clear_winner_is_sure():
    assert not read_bytes("你好".encode("gbk")).is_sure
    assert read_bytes("你好".encode("gbk"), "gbk").is_sure
    assert read_bytes(SIMPLIFIED[1].encode("gbk")).is_sure
    assert read_bytes(TRADITIONAL[1].encode("big5")).is_sure


@pytest.mark.parametrize(
    "data",
    ["今日はとてもいい天気ですね。".encode("shift_jis"), SIMPLIFIED[0].encode() * 3 + b"\xe4"],
)
def test_what_only_passes_for_gbk_is_refused(data):
    with pytest.raises(InputError, match="damaged"):
        decode(data)


def test_hong_kong_big5():
    text = "他在深水埗上班，每天都要坐𨋢到十樓，下班以後才回到屋邨吃晚飯。"
    assert read_bytes(text.encode("big5hkscs")) == (text, "big5hkscs", 0, True)


@pytest.mark.parametrize("name", ["gbk", "cp936"])
@pytest.mark.parametrize("text", ["这张车票要20€。", "€€5，個人票价是3€", "€\n€"])
def test_the_refusal_of_windows_gbk_names_an_encoding_that_reads_it(text, name):
    data = b"\x80".join(part.encode("gbk") for part in text.split("€"))
    with pytest.raises(InputError, match="--encoding gbk"):
        decode(data)
    read, encoding = decode(data, name)
    assert read == text and text.encode(encoding) == data
    assert io.TextIOWrapper(io.BytesIO(data), encoding).read() == text


def test_windows_gbk_still_tells_damage():
    encoding = decode(b"", "gbk")[1]
    assert b"\x80\xff".decode(encoding, "surrogateescape") == "€\udcff"
    assert "€😀".encode(encoding, "replace") == b"\x80?"
    with pytest.raises(InputError, match="not valid gbk"):
        decode(b"\x80\xff", "gbk")


@pytest.mark.parametrize("name", ["gbk", "cp950", "big5hkscs"])
def test_what_is_read_keeps_its_length_in_bytes(name):
    encoding = decode(b"", name)[1]
    codes = (code.to_bytes(2, "big") for code in range(0x8000, 0x10000))
    read = (code.decode(encoding, "surrogateescape") for code in codes)
    assert {len(text.encode(encoding, "surrogateescape")) for text in read} == {2}
