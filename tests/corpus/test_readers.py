import json

import pytest

from spacy_cscerr.corpus import pairs, results, sgml
from spacy_cscerr.corpus.jsonl import read_passages, write_passages
from spacy_cscerr.errors import InputError
from spacy_cscerr.types import Passage, TextError


@pytest.fixture
def read(write, spans):
    """Run a reader on some file contents: each passage's errors, and the skipped lines."""

    def run(reader, *contents, **options):
        skipped = []
        paths = [write(f"{i}.txt", content) for i, content in enumerate(contents)]
        passages = list(reader(*paths, skipped, **options))
        return [spans(passage) for passage in passages], [row.line for row in skipped]

    return run


def test_sighan13_sample(read):
    sample = """<DOC Nid="1"><P>我喜歡打藍球。</P><TEXT>
<MISTAKE wrong_position=5><WRONG>藍球</WRONG><CORRECT>籃球</CORRECT></MISTAKE></TEXT></DOC>
<DOC Nid="2"><P>天晴了。</P><TEXT><MISTAKE wrong_position=0>
</MISTAKE></TEXT></DOC>"""
    assert read(sgml.read_sighan13, sample) == ([[(4, 5, "spelling", "籃")], []], [])


def test_sighan_training_takes_the_nearest_occurrence(read):
    essay = """<ESSAY title="信"><TEXT><PASSAGE id="A-1">他在家，明天在來。</PASSAGE></TEXT>
<MISTAKE id="A-1" location="8"><WRONG>在</WRONG><CORRECTION>再</CORRECTION></MISTAKE>
<MISTAKE id="A-9" location="1"><WRONG>他</WRONG><CORRECTION>她</CORRECTION></MISTAKE>
<MISTAKE id="A-1" location="1"><WRONG>他</WRONG><CORRECTION>他們</CORRECTION></MISTAKE>
<MISTAKE id="A-1" location="1"><WRONG>你</WRONG><CORRECTION>妳</CORRECTION></MISTAKE></ESSAY>"""
    assert read(sgml.read_sighan_training, essay) == ([[(6, 7, "spelling", "再")]], [3, 4, 5])


def test_sighan_test_counts_a_damaged_character_once(read):
    inputs = "(pid=1)\t去".encode() + b"\xbe\x86" + "學效 \r\n(NID=2) 你好嗎\r\n(NID=3) 好".encode()
    truth = "1, 4, 校, 4, 校, 1, 去\n2, 1, 3\n3, 0 \n"
    expected = [[(3, 4, "spelling", "校")], [(0, 1, "spelling"), (2, 3, "spelling")], []]
    assert read(results.read_sighan_test, inputs, truth) == (expected, [])


def test_cged_test_keeps_official_spans(read):
    inputs = "1\t他高兴\n2\t我吃饭\n3\t没答案\n(sid=4)\t很好\n"
    truth = "1,\t2,\t2,\tM,\t很,，真\n1, 2, 2, M, 不\n2, 2, 3, M\n2, 3, 4, R\n3,\t\n4, correct\n"
    first = [(1, 1, "M", "很", "，真", "不")]
    official = [first, [(1, 3, "M"), (2, 4, "R", "")], []]
    assert read(results.read_cged_test, inputs, truth) == (official, [3])
    assert read(results.read_cged_test, inputs, truth, official=False) == ([first, []], [2, 3])


@pytest.mark.parametrize(
    ("text", "kind", "correction", "expected"),
    [
        ("我喜貓", "Missing", "我喜歡貓", (2, 2, "M", "歡")),
        ("我喜貓", "Selection", "我喜歡貓", (1, 2, "S", "喜歡")),
        ("我去游泳池", "Redundant", "我去游泳", (4, 5, "R", "")),
        ("我走先", "Disorder", "我先走", (1, 3, "W", "先走")),
    ],
)
def test_cged14_follows_the_annotated_type(read, text, kind, correction, expected):
    essay = f"""<ESSAY><TEXT><SENTENCE id="A-1">{text}</SENTENCE></TEXT>
<MISTAKE id="A-1"><TYPE>{kind}</TYPE><CORRECTION>{correction}</CORRECTION></MISTAKE></ESSAY>"""
    assert read(sgml.read_cged14, essay) == ([[expected]], [])


def test_cged15(read):
    doc = """<DOC><SENTENCE id="A">我到家</SENTENCE><MISTAKE start_off="4" end_off="4">
<TYPE>{}</TYPE><CORRECTION>我到家了</CORRECTION></MISTAKE></DOC>\n"""
    content = doc.format("Missing") + doc.format("Selection")
    assert read(sgml.read_cged_training, content) == ([[(3, 3, "M", "了")]], [3])


def test_cged_training(read):
    doc = """<DOC><TEXT id="1">\r\n他是高兴\r\n</TEXT><CORRECTION>\r\n他高兴极了\r\n</CORRECTION>
<ERROR start_off="5" end_off="6" type="M"></ERROR>
<ERROR start_off="2" end_off="2" type="R"></ERROR>
<ERROR start_off="2" end_off="2" type="R"></ERROR></DOC>"""
    assert read(sgml.read_cged_training, doc) == ([[(1, 2, "R", ""), (4, 4, "M", "极了")]], [])


def test_tocfl(read):
    essay = """<ESSAY id="1"><TEXT><P>\n小明：\n</P><P>\n我是忙。\n</P></TEXT>
<MISTAKE paragraph="2" start_off="2" end_off="2"><TYPE>Rshi</TYPE><CORRECTION>null </CORRECTION>
</MISTAKE><MISTAKE paragraph="2" start_off="3" end_off="3"><TYPE>Madv</TYPE>
<CORRECTION>很</CORRECTION></MISTAKE>
<MISTAKE paragraph="1" start_off="1" end_off="1"><CORRECTION>null</CORRECTION></MISTAKE></ESSAY>"""
    assert read(sgml.read_tocfl, essay) == ([[], [(1, 2, "R", ""), (2, 2, "M", "很")]], [9])


def test_m2_counts_words_and_reads_one_annotator(read):
    m2 = """S 我们 是 学习 一起
A 1 2|||R|||-NONE-|||REQUIRED|||-NONE-|||0
A 2 4|||W|||一起 学习|||REQUIRED|||-NONE-|||0
A 0 1|||S|||咱们|||REQUIRED|||-NONE-|||1
A 3 9|||S|||好|||REQUIRED|||-NONE-|||0

S 很 好
"""
    assert read(pairs.read_m2, m2) == ([[(2, 3, "R", ""), (3, 7, "W", "一起学习")], []], [5])


@pytest.mark.parametrize("annotation", ["1 1|||M-副词|||很", "0 0|||M-副词|||很", "?"])
def test_flacgec_trusts_only_edits_that_give_the_target(write, spans, annotation):
    row = {"source": "他高兴", "target": "他很高兴", "annotation": annotation}
    (passage,) = pairs.read_flacgec(write("dev.json", json.dumps({"0": row})))
    assert spans(passage) == [(1, 1, "M", "很")]


@pytest.mark.parametrize(
    ("reader", "content"),
    [
        (pairs.read_tab_pairs, "我门走\t我们走\r\n只有一列"),
        (pairs.read_json_pairs, '{"source": "我门走", "target": "我们走"}\n{"source": 1}'),
        (pairs.read_ecspell, "1\t我门走\t我们走\n1\t我门走\t我走"),
        (pairs.read_yaclc, "0\t我门走\t咱们走吧\t我们走\n1\t没有答案"),
    ],
)
def test_pairs(write, reader, content):
    skipped, path = [], write("pairs.txt", content)
    assert list(reader(path, skipped)) == [Passage("我门走", [], "我们走", "pairs-1")]
    assert [str(row).startswith(f"{path}:2: ") for row in skipped] == [True]


def test_passages_survive_a_file(tmp_path):
    errors = [TextError(1, 1, "M", suggestions=["很"]), TextError(1, 3, "S")]
    passages = [Passage("他高兴\u2028\n𠮷", errors, None, "a"), Passage("好", [], "好")]
    write_passages(tmp_path / "new" / "set.jsonl", passages)
    assert list(read_passages(tmp_path / "new" / "set.jsonl")) == passages


def test_a_bad_passage_is_named(write):
    path = write("set.jsonl", '\n{"text": "好", "errors": [[0, 1, "X", []]]}')
    with pytest.raises(InputError, match="set.jsonl:2: .*labels"):
        list(read_passages(path))
