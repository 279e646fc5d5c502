import pytest

from spacy_cscerr.corpus.labelling import for_grammar, for_spelling
from spacy_cscerr.corpus.user import read_user_file
from spacy_cscerr.errors import InputError
from spacy_cscerr.types import Passage

WRONG, RIGHT = "我門明天去學校。", "我們明天去學校。"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "big5"])
@pytest.mark.parametrize(
    "line",
    [
        f"{WRONG}\t{RIGHT}\r\n",
        f'\n"{WRONG}"\t {RIGHT}\t\t',
        f'{{"source": "{WRONG}", "target": "{RIGHT}", "label": 1}}\n',
        f'{{"text": "{WRONG}", "errors": [[0, 2, "spelling", ["我們"]]]}}',
    ],
)
def test_formats(write, spans, line, encoding):
    skipped = []
    (passage,) = for_spelling(read_user_file(write("mine.txt", line.encode(encoding)), skipped))
    assert (passage.text, passage.correction, skipped) == (WRONG, RIGHT, [])
    assert spans(passage) == [(1, 2, "spelling", "們")]


def test_bad_rows_are_reported_and_skipped(write):
    lines = [
        "错句\t正确",
        f"{WRONG}\t{RIGHT}",
        "只有一列",
        "wrong\tright",
        '{"source": "好"',
        '{"text": "好", "errors": [[0, 5, "S", []]]}',
        '{"text": "好", "errors": [[0, 1, "spelling", ["很好"]]]}',
    ]
    skipped, path = [], write("mine.tsv", "\n".join(lines))
    assert [passage.id for passage in read_user_file(path, skipped)] == ["mine-2"]
    assert [(row.path, row.line) for row in skipped] == [(path, n) for n in (1, 3, 4, 5, 6, 7)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (f"{WRONG},{RIGHT}", "1: 0 tabs"),
        (f"1\t{WRONG}\t{RIGHT}", "1: 2 tabs"),
        (f"right\twrong\n{RIGHT}\t{WRONG}", "swap the columns"),
        (f'[{{"source": "{WRONG}", "target": "{RIGHT}"}}]', "JSON list"),
    ],
)
def test_an_unusable_file_is_refused(write, content, message):
    with pytest.raises(InputError, match=f"mine.tsv:.*{message}"):
        read_user_file(write("mine.tsv", content), [])


def test_only_substitutions_are_spelling(spans):
    middle = "昨天下午在学校门口的小书店里面又一次遇到了"
    pairs = [
        Passage("请交做业", correction="请交作业"),
        Passage("很好", correction="很好"),
        Passage("认真习学", correction="认真学习"),
        Passage("他高兴", correction="他很高兴"),
        Passage(f"朋友{middle}老师", correction=f"老师{middle}朋友"),
    ]
    assert [spans(p) for p in for_spelling(pairs)] == [[(2, 3, "spelling", "作")], []]
    labels = ["".join(error.label for error in p.errors) for p in for_grammar(pairs)]
    assert labels == ["S", "", "W", "M", "SS"]
