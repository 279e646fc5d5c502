"""What the header of a list of replacements says of its columns."""

import re
from functools import cache
from typing import Literal

from .script import to_traditional

Role = Literal["wrong", "right", "either"]
MAX_HEADING = 40  # characters

_WORDS = {
    "wrong": """错 误 错误 错别 别字 易错 有误 白字 原 原文 原始 原来 旧 源 禁用 禁止 避免 忌用 弃用
        废弃 慎用 敏感 异形 异体 查找 寻找 搜索 搜寻 改前 修改前 更正前 纠正前 替换前 待替换 被替换
        wrong incorrect error mistake typo misspelling misspelled misspelt bad old original source
        src from before find search avoid banned forbidden deprecated rejected variant ❌ ✗ ✘ ×""",
    "right": """正 对 正确 正体 规范 标准 推荐 建议 首选 统一 官方 新 目标 应 应该 应当 改 修改 更正
        纠正 改正 订正 修正 校正 修订 替换 替代 取代 代替 right correct corrected correction good
        new target tgt to after fix fixed replace replacement substitute substitution suggestion
        suggested prefer preferred recommended approved accepted standard canonical ✅ ✓ ✔ √""",
    "use": "用 使用 采用 use do write say",
    "not": "不 非 勿 别 不要 not non dont never",
    "noun": """字 词 语 词语 词汇 词条 词组 词形 字形 用字 用词 用语 术语 写法 用法 说法 拼写 形式
        表述 表达 名 称 名称 名词 文字 文本 内容 值 列 栏 示例 简体 繁体 word term form spelling
        text phrase usage name value string expression column col simplified traditional""",
    "filler": "的 为 成 作 写 后 请 常见 with as be should it instead common the",
}
_ASIDE = re.compile(r"(?<=\w)\s*[(（].*[)）]")
_NOT_WORDS = re.compile(r"[^\w❌✗✘×✅✓✔√]|[\d_]|(?<=[a-z]{3})s\b")  # a plural's s too
# An ending that headings have and terms rarely do.
_HEADING_END = re.compile(r"(?i).(?:[写寫用说說]法|用[词詞语語字]|[术術][语語]|\b(?:term|form)s?)$")


def named_columns(cells: list[str]) -> list[int]:
    """Where a header has the wrong and the right form; empty if it doesn't tell."""
    roles = list(map(_role, cells))
    wrong, right, either = (
        [i for i, role in enumerate(roles) if role == wanted]
        for wanted in ("wrong", "right", "either")
    )
    if right and not wrong and len(either) == 1 and either[0] < right[0]:
        wrong = either  # as in "term, replacement"
    return [wrong[0], right[0]] if wrong and right else []


def could_be_header(cells: list[str]) -> bool:
    """Whether a row has the words of a header, and isn't just a typo of one, as 正却 → 正确 is."""
    filled = list(filter(None, cells))
    headings = [cell for cell in filled if _role(cell) or _HEADING_END.search(cell)]
    if len(filled) == 2 and headings == filled[1:]:
        return len(set(filled[0]) & set(filled[1])) < len(set(filled[1])) / 2
    return bool(headings) and len(filled) > 1


def _role(cell: str) -> Role | None:
    """None unless the cell is made of the words that headings use."""
    kind_of, word = _vocabulary()
    if len(cell) > MAX_HEADING or not word.search(cell.lower()):
        return None
    letters = _NOT_WORDS.sub("", _ASIDE.sub("", cell).lower())
    words = word.findall(letters)
    if sum(map(len, words)) < len(letters):
        return None
    kinds = {kind_of[found] for found in words}
    if "wrong" in kinds or "not" in kinds and kinds & {"right", "use"}:
        return "wrong"
    if "right" in kinds or "use" in kinds and "noun" not in kinds:
        return "right"
    return "either" if "noun" in kinds else None


@cache
def _vocabulary() -> tuple[dict[str, str], re.Pattern[str]]:
    """The kind of each word in either script, and a pattern that finds the longest."""
    kind_of = {
        form: kind
        for kind, words in _WORDS.items()
        for word in words.split()
        for form in (word, to_traditional(word))
    }
    return kind_of, re.compile("|".join(sorted(kind_of, key=len, reverse=True)))
