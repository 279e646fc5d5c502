"""The guards, on made-up findings, so that new weights can't change these tests."""

import re

import pytest

from spacy_cscerr import TextError
from spacy_cscerr.guards.vetting import vet_findings, vet_replacements
from spacy_cscerr.text.script import fold_script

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
        "他现〔再>在〕在家。",
        "他小心〔冀冀>翼翼〕地走过去。",
        "这个消息令人震〔憾>撼〕。",
        "我们过元〔霄>宵〕节。",
        "我们己经到了。\n请先〔按>安〕装软件。",
        "房间是 3×4 米，我〔己>已〕经量过了。",
        "我们分别用〔己>已〕经写好的程序测试。",
        "程序出现错误，我〔己>已〕经修好了。",
        "我〔己>已〕经把结果写进 a.txt 了。",
        "我〔己>已〕经把结果写进 docs/a.txt 了。",
        "我〔己>已〕经学会了Node.js的用法。",
        '他说"我〔己>已〕经写完了"。',
        "這次考試的〔范>範〕圍很大。",
        "他說：「這次考試的〔范>範〕圍很大。」",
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


@pytest.mark.parametrize("vet", [vet_findings, vet_replacements])
@pytest.mark.parametrize(
    "marked",
    [
        "不要写成**迫不〔急>及〕待**。",
        "是迫不及待而不是迫不〔急>及〕待。",
        "常见错别字有：按排、〔己>已〕经、再接再励。",
        "下列词语书写正确的一项是（ ）\nA. 按排\nB. 迫不〔急>及〕待\nC. 已经",
        "下列各句中没有错别字的是：\nA．他按排好了。\n\nB．我〔己>已〕经到了。",
        "A. 迫不〔急>及〕待\nB. 再接再厉",
        "~~迫不〔急>及〕待~~",
        "别用迫不〔急>及〕待这种写法。",
        "错误：我〔己>已〕经到了。",
        "病句：我〔己>已〕经到了。",
        "× 我〔己>已〕经到了。",
        "我〔己>已〕经到了。（×）",
        "迫不〔急>及〕(及)待",
        "迫不〔急>及〕待（及）",
        "〔按>安〕排的按是别字。",
        "迫不〔急>及〕待\n迫不及待",
        "我已经到了。\n我〔己>已〕经到了。",
        "| 错误 | 正确 |\n|---|---|\n| 请〔按>安〕排一下 | 请安排时间 |",
        "禁用词：〔帐>账〕号",
        "資料放在 資料/工作〔按>安〕排/三月 裡。",
        "请看工作〔按>安〕排-final.docx。",
        "请看工作〔按>安〕排（终稿）.docx。",
        "请看工作〔按>安〕排.numbers。",
        "网址是迫不〔急>及〕待.中国。",
        '{"name": "〔帐>账〕号"}',
        '  "〔帐>账〕号": 1,',
        'login(user, "〔帐>账〕号")',
        "login(〔帐>账〕号, 密码)",
        'return "〔帐>账〕号不存在，请重试。"',
        'git commit -m "修改〔帐>账〕号"',
        "先运行 cd 工作〔按>安〕排 再继续。",
        "SELECT 〔帐>账〕号 FROM 用户;",
        "select * from 用户 where 〔帐>账〕号 = 1",
        "〔帐>账〕号 = 3",
        "=VLOOKUP(A1,〔帐>账〕号表!A:B,2)",
        "\\begin{equation}\nx = 〔帐>账〕号\n\\end{equation}",
        "参见[[工作〔按>安〕排]]。",
        "你好，{〔帐>账〕号}！",
        'user["〔帐>账〕号"]',
        "他傳來一句「我在〔后>後〕台等你」，就關機了。",
    ],
)
def test_what_may_be_mentioned_or_literal_is_not_changed(marked, vet):
    error = vetted(marked, vet)
    assert not (error and error.confident)


@pytest.mark.parametrize(
    "marked",
    [
        "不要用别人的“〔帐>账〕号”登录。",
        "我们〔己>已〕经改为线上办公，已经通知大家。",
        "详见https://example.com/我们〔己>已〕经更新了全部内容。",
        "我们〔己>已〕经把全部文件放到了docs/a.txt",
        "我们〔己>已〕经把文件发给了wang@example.com",
        "我们请〔于>於〕敏來開會。",
        "新来的同事叫陈元〔霄>宵〕。",
        "李震〔憾>撼〕是我们的班长。",
        "他小心〔冀>翼〕冀地走过去。",
        "我己〔己>已〕经写完了。",
        "我〔己>已〕己经写完了。",
        "你〔因>应〕该该早点来。",
    ],
)
def test_a_weak_cue_keeps_the_finding(marked):
    assert not vetted(marked).confident


@pytest.mark.parametrize(
    "marked",
    [
        "這座宮殿美〔侖>輪〕美奐。",
        "選手們個個〔磨>摩〕拳擦掌。",
        "他說話直〔接>截〕了當。",
        "請不要〔冒>貿〕然行動。",
    ],
)
def test_a_form_that_taiwan_accepts_is_wrong_only_in_simplified_text(marked):
    assert vetted(marked) is None
    assert vetted(fold_script(marked)).confident


@pytest.mark.parametrize(
    ("text", "fixes", "is_applied"),
    [
        ("街上熙熙壤壤。", {4: "攘", 5: "攘"}, True),
        ("我己己经写完了。", {1: "已", 2: "已"}, False),
        ("这件事衣清二础。", {3: "一", 6: "楚"}, False),  # the first changes a numeral
    ],
)
def test_the_fixes_of_one_word_stand_or_fall_together(text, fixes, is_applied):
    errors = [TextError(i, i + 1, "spelling", 0.99, [char], True) for i, char in fixes.items()]
    [kept] = vet_findings([text], [errors])
    assert [error.confident for error in kept] == [is_applied] * len(fixes)


def test_a_replacement_does_not_cut_a_word():
    assert not vetted("他考上了东〔北大>北京大学〕学。", vet_replacements).confident
    assert vetted("他考上了〔北大>北京大学〕。", vet_replacements).confident
    assert vetted("请核对〔帐>账〕单。", vet_replacements).confident
