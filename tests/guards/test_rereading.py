from spacy_cscerr.detection.candidates import Candidate
from spacy_cscerr.detection.engine import bundled_detector
from spacy_cscerr.detection.spelling.rereading import complete_idioms, reconcile
from spacy_cscerr.text.literals import mask_literals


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


def test_a_completed_idiom_has_no_more_chances_than_suggestions():
    fix = Candidate(1, 2, "spelling", 0.9, "豫疑", True, chances=[0.9, 0.05])
    completed = complete_idioms("犹郁不绝", {1: fix}, bundled_detector())[3]
    assert completed.suggestions == "决" and len(completed.chances) <= 1
