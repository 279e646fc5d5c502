"""Personal names, which the models and the lists take for misspelt words."""

import re

from ..text.misspellings import find_misspellings
from ..text.script import is_han
from ..text.segments import part_of_speech, word_around, word_at

_TITLE = re.compile(
    "先生|女士|小姐|太太|夫人|老师|教授|博士|医[生师]|律师|同学|同志|经理|主任|[校院局部市县]长"
)
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖萧田董潘袁蔡蒋余于杜叶程魏苏"
    "吕丁任卢姚沈钟锺姜崔谭陆范汪廖石金韦贾夏付傅方邹熊白孟秦邱丘侯江尹薛闫阎雷龙史陶贺毛段郝顾龚邵"
    "万覃武钱戴严莫孔常汤赖康易施洪文牛樊葛邢安齐伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳甘祝包宁"
    "尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆"
    "农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师仇栾隋商刁"
    "沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼"
)
_DOUBLE_SURNAMES = ("欧阳", "司马", "司徒", "上官", "诸葛", "东方", "皇甫", "慕容", "夏侯", "令狐")
_NO_GIVEN_NAMES = (
    "的了是在有和与很不也都就我你他她它这那其此一两没要会对把被从到上下内里外太更最又还"
)


def may_be_name(before: str, old: str, new: str, after: str) -> bool:
    """Whether an edit of folded text may lie in a name."""
    text, at = before + old + after, len(before)
    if len(old) == 1 and old in _SURNAMES:
        if _TITLE.match(after):
            return True
        # Only the script changes. 由于敏 reads as 由于, but leaves a given name over.
        if old == new and (rest := text[word_at(text, at).stop :]):
            given = word_around(rest, 0)
            is_stray = len(given) == 1 and is_han(given) and given not in _NO_GIVEN_NAMES
            return is_stray or part_of_speech(given) == "nr"
    # A listed word after a surname that is no part of another word: 李坐阵.
    if (at, new, 2) not in find_misspellings(text):
        return False
    head = text[: word_at(before + new + after, at).start]
    surname = head and word_around(head, len(head) - 1)
    return surname in _DOUBLE_SURNAMES or (len(surname) == 1 and surname in _SURNAMES)
