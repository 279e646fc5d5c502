"""What the bundled models may and may not change."""

import pytest

from spacy_cscerr.detection.candidates import Candidate
from spacy_cscerr.detection.spelling.rereading import reconcile
from spacy_cscerr.text.literals import mask_literals


@pytest.mark.parametrize(
    "text",
    [
        "买方应于交货前支付定金叁万伍仟元整。",
        "本協議一式貳份，租金為每月捌仟元。",
        "郁老師和范小姐下午都來了。",
        "余家豪是我們班的班長。",
        "他最喜歡的球員是庫里。",
        "請先確認使用者的身分，再開啟這個連結。",
        "她在信裡寫道：“我们以后再见面吧。”我一直記得這句話。",
        "马云宵是我们公司的新同事。",
        "周末我想去图馆看书。",
        "我们打算把持续集成集成到这个项目里。",
        "我想在再一次感谢大家。",
    ],
)
def test_no_edit_is_made(both, text):
    assert both(text)._.corrected == text


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("市场里熙熙壤壤，到处都是人。", "市场里熙熙攘攘，到处都是人。"),
        ("她对这件事一直犹郁不绝。", "她对这件事一直犹豫不决。"),
        ("這次考試的范圍很大。", "這次考試的範圍很大。"),
        ("他對我說：「我门明天见。」然後就走了。", "他對我說：「我们明天见。」然後就走了。"),
    ],
)
def test_a_fix_is_whole_and_in_the_script_of_its_place(both, text, right):
    assert both(text)._.corrected == right
    assert both(right)._.corrected == right


def test_a_second_reading_adds_what_is_sure_and_doubts_half_a_word():
    def typo(i, char, confident=False):
        return {i: Candidate(i, i + 1, "spelling", 0.5, char, confident)}

    sure = typo(1, "葡", True)
    assert reconcile("吃普淘", sure, typo(2, "萄", True))[2].confident
    assert not reconcile("吃普淘", sure, typo(2, "萄"))[1].confident
    assert not reconcile("吃普萄", sure, typo(1, "普"))[1].confident
    assert reconcile("吃普萄很高性", sure, typo(5, "兴"))[1].confident


def test_masks_keep_offsets_and_the_prose():
    text = "见 https://a.org/帮助,我己经看了 `代码` 和 a/文件.txt。"
    assert mask_literals(text) == "见 https://a.org/aa,我己经看了 `aa` 和 a/aa.txt。"
