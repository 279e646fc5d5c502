import tracemalloc

import pytest

from spacy_cscerr.documents import json_lines
from spacy_cscerr.documents.json_lines import JsonLinesDocument
from spacy_cscerr.errors import InputError

LINE = '{"text": "上午他已经走了，我们都很想他。"}\n'


def sections(tmp_path, data, field="text", encoding=None):
    (tmp_path / "a.jsonl").write_bytes(data)
    return JsonLinesDocument(tmp_path / "a.jsonl", encoding, field).sections()


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("head_bytes", range(100, 160, 7))
def test_the_head_may_end_anywhere(tmp_path, monkeypatch, encoding, head_bytes):
    monkeypatch.setattr(json_lines, "HEAD_BYTES", head_bytes)
    data = ("\ufeff" + LINE * 9).encode(encoding)
    records = list(sections(tmp_path, data))
    stored = [data[r.first_byte : r.first_byte + r.n_bytes].decode(encoding) for r in records]
    assert stored == [LINE] * 9 and {r.text for r in records} == {LINE[10:-3]}


def test_a_bad_line_costs_only_itself(tmp_path):
    lines = [b"{", b'{"text": 3}', b'{"text": null}', b"[]", b"[" * 9999, b'{"text": "\xff"}']
    data = b"\n".join([LINE.encode(), *lines, LINE.encode()])
    with pytest.raises(InputError, match="give --encoding"):
        list(sections(tmp_path, data))
    read = sections(tmp_path, data, encoding="utf-8")
    outcomes = [getattr(section, "record_line", None) or str(section) for section in read]
    expected = [1, "3: not JSON", "4: the field", 5, "6: no field", "7: not JSON", "8: damaged", 9]
    for outcome, part in zip(outcomes, expected, strict=True):
        assert str(part) in str(outcome)


def test_a_key_with_a_dot_wins_over_a_path(tmp_path):
    [record] = sections(tmp_path, b'{"a": {"b": "x"}, "a.b": "y"}', "a.b")
    assert record.text == "y"


def test_a_large_file_is_not_read_whole(tmp_path):
    records = sections(tmp_path, (LINE[:-1] + " " * 10_000 + "\n").encode() * 4000)
    tracemalloc.start()
    n_records = sum(1 for _ in records)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert n_records == 4000 and peak < 15_000_000
