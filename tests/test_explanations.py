import pickle

import pytest
import spacy

from spacy_cscerr import InputError, TextError, check
from spacy_cscerr.explanations.messages import explain


def explained(marked, new, label="spelling", lang="en", score=0.8):
    start, end = marked.index("["), marked.index("]") - 1
    error = TextError(start, end, label, score, [] if new is None else [new])
    return explain(marked.replace("[", "").replace("]", ""), [error], lang)[0]


@pytest.mark.parametrize(
    ("marked", "new", "label", "message"),
    [
        ("留下了印[像]。", "象", "spelling", "印像 → 印象 (yìnxiàng), same sound"),
        ("去银[航]取钱", "行", "spelling", "银航 → 银行 (yínháng), same sound"),
        ("我[己]经到了", "已", "spelling", "己经 → 已经 (yǐjīng), similar shape"),
        ("我[因]该去", "应", "spelling", "因该 → 应该 (yīnggāi), similar sound"),
        ("我们的[猫]友", "朋", "spelling", "猫友 → 朋友 (péngyǒu)"),
        ("剪了頭[發]", "髮", "spelling", "頭發 → 頭髮 (tóufà), one character in Simplified"),
        ("他跑[的]很快", "得", "spelling", "跑的很快 → 跑得很快: 得 links a verb"),
        ("好，他很喜[]这本书。", "欢", "M", "“欢” seems to be missing: 他很喜欢这本书"),
        ("人非常[很]多。", "", "R", "“很” seems to be extra: 人非常多"),
        ("我[吃饭在家]。", "在家吃饭", "W", "“吃饭在家” seems to be out of order: 我在家吃饭"),
        ("我[]学生。", None, "M", "A word seems to be missing at ‸: 我‸学生"),
    ],
)
def test_messages(marked, new, label, message):
    assert explained(marked, new, label).message.startswith(message)


def test_only_the_wording_is_translated():
    assert explained("印[像]", "象", lang="zh").message == "印像 → 印象（yìnxiàng），同音，形近"
    assert explained("这[个]书", "本", "S", "zh-hant").message == "「个」宜改為「本」：这本书"
    with pytest.raises(InputError, match="unknown language"):
        check("好", lang="fr")


def test_a_particle_inside_a_word_is_a_typo():
    assert explained("他认真[的]学习", "地").rule == "de-particle"
    assert explained("我觉[的]很好", "得").rule == explained("达到目[地]了", "的").rule == "typo"


def test_severity_follows_the_score():
    assert [explained("印[像]", "象", score=x).severity for x in (0.95, 0.6, 0.3)] == [
        "error",
        "warning",
        "hint",
    ]
    assert explained("我[吃饭在家]", "在家吃饭", "W", score=0.8).severity == "hint"


def test_an_unread_message_can_be_pickled():
    assert pickle.loads(pickle.dumps(explained("印[像]", "象"))).message.startswith("印像")


def test_particles_can_be_switched_off():
    text = "他跑的很快，我己经追不上了。"
    assert [error.rule for error in check(text)] == ["de-particle", "typo"]
    [error] = check(text, disable=["de-particle"], lang="zh")
    nlp = spacy.blank("zh")
    for name in ("spelling_detector", "grammar_diagnoser"):
        nlp.add_pipe(name, config={"disable": ["de-particle"], "lang": "zh"})
    assert nlp(text)._.findings_json == [error.to_dict()]
