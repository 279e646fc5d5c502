import bz2
import gzip
import json
import lzma
import tracemalloc

import pytest

from spacy_cscerr import InputError
from spacy_cscerr.corpus import plain_text
from spacy_cscerr.corpus.plain_text import read_text_lines, stream_passages, stream_text_lines

LINES = ["今天的天氣很好，我們一起去公園散步。", "這個問題非常複雜，需要認真討論。"] * 40
PACKERS = {"": bytes, ".xz": lzma.compress, ".gz": gzip.compress, ".bz2": bz2.compress}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "big5"])
@pytest.mark.parametrize("sample", [1001, 1002, 1003, 1 << 18])
def test_the_encoding_is_found_wherever_the_sample_ends(tmp_path, monkeypatch, encoding, sample):
    monkeypatch.setattr(plain_text, "SAMPLE_BYTES", sample)
    (path := tmp_path / "a.txt").write_bytes("\r\n".join(LINES).encode(encoding))
    assert read_text_lines(path) == LINES


@pytest.mark.parametrize("suffix", PACKERS)
def test_packed_text_after_a_long_ascii_start(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(plain_text, "SAMPLE_BYTES", 1000)
    data = "\n".join(["licence"] * 300 + LINES).encode("gbk")
    (tmp_path / f"a.txt{suffix}").write_bytes(PACKERS[suffix](data))
    assert list(stream_passages(tmp_path)) == LINES


def test_wikiextractor_output_in_both_formats(tmp_path):
    (tmp_path / "AA").mkdir()
    tagged = '<doc id="1" url="?curid=1" title="数学">\n数学\n\n数学研究数量。\n</doc>\n'
    (tmp_path / "AA" / "wiki_00").write_text(tagged, "utf-8")
    row = json.dumps(
        {"id": "2", "title": "哲学", "text": "哲学（）研究-{zh-cn:问题;zh-tw:問題}-。\n它很古老。"}
    )
    (tmp_path / "AA" / "wiki_01.bz2").write_bytes(bz2.compress(row.encode()))
    expected = ["数学", "数学研究数量。", "哲学研究问题。", "它很古老。"]
    assert list(stream_passages(tmp_path)) == expected


def test_a_file_without_line_breaks_is_cut_into_sentences(tmp_path):
    (tmp_path / "a.txt").write_text("".join(LINES), "utf-8")
    passages = list(stream_passages(tmp_path))
    assert "".join(passages) == "".join(LINES)
    assert all(len(passage) <= 126 and passage.endswith("。") for passage in passages)


def test_memory_stays_below_the_size_of_the_file(tmp_path):
    (path := tmp_path / "a.txt").write_text(("".join(LINES) + "\n") * 5000, "utf-8")
    tracemalloc.start()
    n_lines = sum(1 for _ in stream_text_lines(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert n_lines == 5000 and peak < path.stat().st_size / 2


@pytest.mark.parametrize(
    "name, data, message",
    [
        ("a.txt.xz", lzma.compress("\n".join(LINES).encode())[:-20], "ended before"),
        ("a.txt", "文本\n".encode() * 50_000 + "文本".encode("gbk"), "doesn't go on so"),
        ("a.txt", b"\x00\x01\x02\x03", "save it as UTF-8"),
        ("a.jsonl", '{"content": "文本"}'.encode(), 'a string "text"'),
    ],
    ids=["cut short", "two encodings", "binary", "other field"],
)
def test_unreadable_files_are_named(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        list(stream_passages(tmp_path))
