"""What reports say, in each of their languages."""

import re
from functools import cache

from ..explanations.languages import check_language
from ..text.script import to_traditional
from ..types import GRAMMAR_LABELS, SPELLING, TextError
from .marking import NOTE, is_note

LABELS = (SPELLING, *GRAMMAR_LABELS)
# Controls, direction overrides and halves of characters: they would act, not show.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_ENGLISH = {
    "tag": "en",
    SPELLING: "spelling",
    "M": "missing word",
    "R": "extra word",
    "S": "wrong word",
    "W": "word order",
    "punctuation": "punctuation",
    "character": "character",
    "number": "number",
    "sentence": "sentence pattern",
    "style": "house style",
    "custom": "own rule",
    "space": "insert a space",
    "stop": ". ",
    "title": "Proofreading report",
    "delete": "delete “{old}”",
    "insert": "insert {new}",
    "or": " or ",
    "colon": ": ",
    "total": "in all",
    "clean": "No errors found.",
    "line": "line {line}",
    "caution": "Marked by a program, which misses some errors and may flag correct text.",
    "exercise": "Each mark shows where something may be wrong. Write your correction beside it.",
    NOTE: "note",
    "error": "sure",
    "warning": "likely",
    "hint": "hint",
    "summary": "Class summary",
    "file": "file",
    "characters": "characters",
    "errors": "errors",
    "rate": "per 1000 characters",
    "hints": "of which hints",
    "commonest": "commonest errors",
    "students": "students",
    "times": "times",
    "examples": "examples",
    "remark": "remark",
    "unread": "not read",
    "partly read": "partly not read",
}
_CHINESE = {
    "tag": "zh-Hans",
    SPELLING: "错别字",
    "M": "缺词",
    "R": "多词",
    "S": "用词不当",
    "W": "语序不当",
    "punctuation": "标点",
    "character": "字符",
    "number": "数字",
    "sentence": "病句",
    "style": "体例",
    "custom": "自定规则",
    "space": "补上空格",
    "stop": "。",
    "title": "批改报告",
    "delete": "删去“{old}”",
    "insert": "补上{new}",
    "or": "或",
    "colon": "：",
    "total": "合计",
    "clean": "没有发现错误。",
    "line": "第 {line} 行",
    "caution": "本报告由电脑自动生成，可能有漏报或误报，仅供参考。",
    "exercise": "标出的地方可能有错，请在旁边改正。",
    NOTE: "批注",
    "error": "确定",
    "warning": "可能",
    "hint": "提示",
    "summary": "全班汇总",
    "file": "文件",
    "characters": "字数",
    "errors": "错误数",
    "rate": "每千字错误",
    "hints": "其中提示",
    "commonest": "常见错误",
    "students": "人数",
    "times": "次数",
    "examples": "例句",
    "remark": "备注",
    "unread": "未能读取",
    "partly read": "部分内容未读取",
}


@cache
def wording(lang: str) -> dict[str, str]:
    if lang == "zh-hant":
        converted = {key: to_traditional(text) for key, text in _CHINESE.items()}
        return converted | {"tag": "zh-Hant"}
    check_language(lang)
    return _ENGLISH if lang == "en" else _CHINESE


def advice(text: str, error: TextError, lang: str) -> str:
    """What to do about an error in `text`, such as 己 → 已; empty for a gap with no suggestion."""
    words = wording(lang)
    old = one_line(text[error.start_char : error.end_char])
    options = [one_line(suggestion) for suggestion in error.suggestions]
    if not options:
        return old
    if not old and options[0].isspace():
        return words["space"]
    if not options[0].strip():
        return words["delete"].format(old=old)
    if not old:
        return words["insert"].format(new=words["or"].join(f"“{new}”" for new in options))
    return f"{old} → {' / '.join(filter(None, options))}"


def describe(text: str, error: TextError, lang: str) -> str:
    """The kind of error, the advice and the explanation."""
    words, message = wording(lang), one_line(error.message)
    if is_note(error):
        return words["colon"].join([words[NOTE], note_text(error)])
    if error.label == SPELLING and len(error.suggestions) == 1 and " → " in message:
        return words["colon"].join([words[SPELLING], message])  # which holds all the advice
    return words["stop"].join(filter(None, [headline(text, error, lang), message]))


def headline(text: str, error: TextError, lang: str) -> str:
    """The kind of error and the advice."""
    words = wording(lang)
    return words["colon"].join(filter(None, [words[error.label], advice(text, error, lang)]))


def note_text(note: TextError) -> str:
    """A reader's own remark, with its lines."""
    return "\n".join(map(one_line, note.message.strip().splitlines()))


def printable(text: str) -> str:
    """`text` at the same length, unable to steer a terminal or break an XML file."""
    return _UNPRINTABLE.sub("\ufffd", text)


def one_line(text: str) -> str:
    return printable(re.sub(r"[\r\n\u2028]\s*", "", text).replace("\t", " "))
