import random
from itertools import pairwise

import pytest

from spacy_cscerr.text.align import find_edits
from spacy_cscerr.text.edits import apply_edits


@pytest.mark.parametrize(
    ("wrong", "right", "expected"),
    [
        ("天气很好", "天气很好", []),
        ("", "好", [(0, 0, "M", "好")]),
        ("他高兴", "他很高兴", [(1, 1, "M", "很")]),
        ("我吃饭", "我吃饭了", [(3, 3, "M", "了")]),
        ("我想一下", "我想想一下", [(2, 2, "M", "想")]),
        ("他是很高兴", "他很高兴", [(1, 2, "R", "")]),
        ("我们一起习学", "我们一起学习", [(4, 6, "W", "学习")]),
        ("我看书在图书馆。", "我在图书馆看书。", [(1, 7, "W", "在图书馆看书")]),
        ("他们都很喜电影", "他们都很喜欢电影", [(4, 5, "S", "喜欢")]),
        ("他們都很喜電影", "他們都很喜歡電影", [(4, 5, "S", "喜歡")]),
        ("我们发明了问题", "我们发现了问题", [(2, 4, "S", "发现")]),
        ("交洁的月光", "皎洁的月光", [(0, 1, "S", "皎")]),
        ("这条衔道很长", "这条街道很长", [(2, 3, "S", "街")]),
        ("跑的快得人", "跑得快的人", [(1, 2, "S", "得"), (3, 4, "S", "的")]),
    ],
)
def test_spans_follow_cged(wrong, right, expected):
    found = [(e.start_char, e.end_char, e.label, *e.suggestions) for e in find_edits(wrong, right)]
    assert found == expected


def test_edits_give_the_correction():
    rng = random.Random(0)
    pieces = [*"的得了在再想，。 a1𠮷😀\n", "我们", "喜欢", "图书馆", "學習", "发现", "发明"]
    labels = set()
    for _ in range(3000):
        words = rng.choices(pieces, k=rng.randrange(12))
        right = "".join(words)
        for _ in range(rng.randrange(4)):
            at = rng.randint(0, len(words))
            old = words[at : at + rng.randrange(3)]
            words[at : at + len(old)] = rng.choice([[], old[::-1], [rng.choice(pieces)[:2]]])
        wrong = "".join(words)
        edits = find_edits(wrong, right)
        assert apply_edits(wrong, edits) == right
        assert edits == sorted(edits)
        assert all(a.end_char <= b.start_char for a, b in pairwise(edits))
        for edit in edits:
            old, new = wrong[edit.start_char : edit.end_char], edit.suggestions[0]
            assert old != new
            assert (edit.label == "M", edit.label == "R") == (not old, not new)
            assert (edit.label == "W") == (sorted(old) == sorted(new))
            labels.add(edit.label)
    assert labels == set("MRSW")
