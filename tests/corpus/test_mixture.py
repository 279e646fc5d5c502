import pytest

from spacy_cscerr import InputError
from spacy_cscerr.corpus.mixture import Mixture
from spacy_cscerr.types import TASKS

SENTENCE = "我们明天上午在会议室讨论这个问题。"
ROW = '{"text": "天气是很好。", "errors": [[2, 3, "R", [""]]], "correction": "天气很好。"}\n'
QUIET = {"typo_rate": 0, "grammar_rate": 0}


def test_a_mixture_follows_its_shares_with_fresh_errors(write, tmp_path):
    write("text/a.txt", f"{SENTENCE}\n" * 50)
    write("grammar/real.jsonl", ROW)
    sources = {
        "real": {"files": ["grammar/*.jsonl"], "share": 1},
        "made": {"share": 3, "noise": {"typo_rate": 0.1}},
        "absent": {"files": ["user.jsonl"], "share": 9, "optional": True},
    }
    mixture = Mixture(tmp_path, sources, 1)
    first, second = (mixture.draw(number, 400) for number in range(2))
    assert Mixture(tmp_path, sources, 1).draw(1, 400) == second != first
    assert Mixture(tmp_path, sources, 2).draw(1, 400) != second
    made = [row.text for row in first if row.tasks == TASKS]
    assert len(made) == 300 and len(set(made)) > 100
    assert {row.text for row in first if row.tasks == ("grammar",)} == {"天气是很好。"}


def test_a_pass_takes_each_line_once(write, tmp_path, lines):
    write("text/a.txt", "\r\n\r\n".join(lines[:40]))
    write("text/b.txt", "\n".join(lines[40:100]) + "\n")
    mixture = Mixture(tmp_path, {"text": {"share": 1}}, 0)
    drawn = [row.text for number in range(4) for row in mixture.draw(number, 25)]
    assert sorted(drawn) == sorted(lines[:100])


def test_a_source_as_written_keeps_its_own_errors_unlabelled(write, tmp_path):
    write("real.jsonl", ROW)
    source = {"files": ["real.jsonl"], "share": 1, "noise": QUIET}
    [mended], [written] = (
        Mixture(tmp_path, {"real": source | {"as_written": choice}}, 0).draw(0, 1)
        for choice in (False, True)
    )
    assert (mended[:3], written[:3]) == (("天气很好。", [], TASKS), ("天气是很好。", [], ()))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"share": 1, "files": ["user.jsonl"]}, "mine finds nothing.*user.jsonl"),
        ({"share": 1, "files": ["user.jsonl"], "optional": True}, "no training data"),
        ({"share": 1, "file": "a.txt"}, "mine.*'file'"),
        ({"share": "half"}, "mine"),
        ({"share": 1, "noise": {"typos": 0.1}}, "mine.*'typos'"),
    ],
)
def test_an_unusable_source_is_named(write, tmp_path, source, message):
    write("text/a.txt", SENTENCE)
    with pytest.raises(InputError, match=message):
        Mixture(tmp_path, {"mine": source}, 0)
