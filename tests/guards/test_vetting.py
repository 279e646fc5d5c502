"""The guards, on made-up findings, so that new weights can't change these tests."""

import re

import pytest

from spacy_cscerr import TextError
from spacy_cscerr.guards.vetting import vet_findings, vet_replacements

MARK = re.compile("〔(.*)>(.*)〕")


def vetted(marked, vet=vet_findings):
    """What is left of the confident finding 〔old>new〕."""
    mark = MARK.search(marked)
    error = TextError(mark.start(), mark.start() + len(mark[1]), "S", 0.99, [mark[2]], True)
    [errors] = vet([MARK.sub(r"\1", marked)], [[error]])
    return errors[0] if errors else None


@pytest.mark.parametrize(
    "marked",
    [
        "我〔己>已〕经写完了。",
        "他们的队伍很整〔其>齐〕。",
        "这个问题很复杂〔杂>〕，要慢慢来。",
        "我买了三〔各>个〕苹果。",
        "〔作>昨〕天下了一场雨。",
        "街上熙熙〔壤>攘〕攘，十分热闹。",
        "他说：“我〔己>已〕经把作业写完了。”",
        "Vue.js〔己>已〕经发布了新版本。",
        "详情见 https://example.com/a，我〔己>已〕经看过了。",
        "他和/或她〔己>已〕经同意了。",
        "苹果 $5，我〔己>已〕经付了 $10。",
        "這本書我〔己>已〕經看完了。",
    ],
)
def test_an_ordinary_typo_stays_confident(marked):
    assert vetted(marked).confident


@pytest.mark.parametrize(
    "marked",
    [
        "乙方应支付〔四>十〕万元。",
        "会议定在三〔月>年〕召开。",
        "他在 5 〔日>月〕到达。",
        "我们〔明>今〕天出发。",
        "请在周〔日>末〕之前交稿。",
        "他一共有〔>十〕三本书。",
        "全长二十〔米>里〕。",
        "這件衣服要〔兩>量〕千元。",
        "我想〔在>再〕再一次感谢大家。",
        "这是〔于>余〕先生的书。",
        "这家店的招牌是“〔衣>依〕见钟情”。",
        "我读过《〔己>已〕亥年的春天》。",
        "请打开我〔己>已〕经写完.txt看看。",
        "访问https://example.com/a查看〔己>已〕经更新的内容。",
        "变量 用户_〔己>已〕经登录 的值为真。",
        "話題 #我〔己>已〕經寫完了",
        "請大家給〔與>予〕協助。",
    ],
)
def test_a_doubtful_edit_is_reported_but_not_applied(marked):
    assert not vetted(marked).confident


@pytest.mark.parametrize(
    "marked",
    [
        "押金为〔伍>五〕仟元。",
        "合同一式〔肆>四〕份。",
        "共計新臺幣〔參>三〕萬元整。",
        "合计人民币贰佰元〔整>正〕。",
        "請出示身〔分>份〕證明。",
        "這個軟體不支〔援>源〕中文。",
        "每個執行〔緒>序〕都有自己的堆疊。",
        "請把兩條線〔連>鏈〕接起來。",
    ],
)
def test_capital_numerals_and_taiwans_words_are_correct(marked):
    assert vetted(marked) is None


@pytest.mark.parametrize("vet", [vet_findings, vet_replacements])
@pytest.mark.parametrize(
    "marked",
    [
        "不要写成“迫不〔急>及〕待”。",
        "「按〔步>部〕就班」是常見的錯別字。",
        "有人把已经写成〔己>已〕经。",
        "迫不〔急>及〕待应为迫不及待。",
        "| 再接再〔励>厉〕 | 再接再厉 |",
        "见 https://example.com/帮助/〔帐>账〕号.html 。",
        "见 HTTPS://EXAMPLE.COM/?q=〔帐>账〕号 。",
        "见 example.org/〔帐>账〕号 。",
        "见 https://example.com/wiki/书_(〔帐>账〕号) 。",
        "见 https://example.com/v2〔帐>账〕号/a 。",
        "见 localhost:8080/〔帐>账〕号 。",
        "打开 docs/〔帐>账〕号.md 看看。",
        "打开 ~/文档/〔帐>账〕号 看看。",
        "打开 /home/用户/〔帐>账〕号 看看。",
        "打开 D:\\资料\\〔帐>账〕号 看看。",
        "写信给 〔帐>账〕号@example.com 。",
        "运行 `删除〔帐>账〕号` 即可。",
        '调用 print("〔帐>账〕号") 即可。',
        "示例：\n```\n〔帐>账〕号\n```\n",
        "公式 $n_{〔帐>账〕号}$ 和 \\(x\\)。",
        "公式 \\(\\text{〔帐>账〕号}\\)。",
        '<a href="〔帐>账〕号">这里</a>',
        "この〔帳>賬〕簿を確認して下さい。",
    ],
)
def test_only_mandarin_prose_is_flagged(marked, vet):
    assert vetted(marked, vet) is None


@pytest.mark.parametrize(
    ("marked", "suggestion"),
    [
        ("這裡的網〔洛>絡〕很慢。", "絡"),
        ("這裡的網〔露>絡〕很慢。", "路"),
        ("這個操作〔借>界〕面很好用。", "介"),
        ("謝謝大家的支〔恃>持〕。", "持"),
        ("他從台北來，在月〔抬>臺〕上等車。", "台"),
        ("他從臺北來，在月〔抬>臺〕上等車。", "臺"),
    ],
)
def test_a_suggestion_is_a_word_that_the_writer_would_use(marked, suggestion):
    assert vetted(marked).suggestions == [suggestion]
