"""Forms that a text talks about rather than uses, as in 不要写成“迫不急待”."""

import re

from ..text.script import fold_script
from ..types import TextError

MAX_FORM = 10  # characters
MAX_SHORT_QUOTATION = 4
REACH = 60  # characters of the line on each side
_RUN_END = re.compile(r"[^\u3400-\u9fff]")
_SENTENCE_END = re.compile(r"[。！？!?\n]")
_OPENING, _CLOSING = "“‘「『\"'【", "”’」』\"'】"
_WRITTEN_AS = "(?:[写打拼误错读念][成作为]|误用为?|错用为?)"
_SHOULD_BE = "(?:应[该当]?(?:为|作|是|写)|应[该当]?改[为成作]|改[为成作]|(?:正确|规范)的?写法)"
_ABOUT_WRITING = re.compile(
    rf"{_WRITTEN_AS}|{_SHOULD_BE}|写法|写错|错写|误写|打错|拼错|拼写|错字|别字|笔误|异形词|异体字|[简繁]体"
    r"|[不别勿][要能应可该]?[写用]|是错的|错误[：:的]|[这那]个[词字]|一词|成语|[词字]语|误[：:]|[✗✘❌×]"
)
_AFTER_FORM = re.compile(rf"{_SHOULD_BE}|是(?:错的|错别字|别字|错误的?写法)|一词")
_BEFORE_FORM = re.compile(rf"(?:{_WRITTEN_AS}|不[要能]写)了?[：:]?$")


def is_mention(text: str, error: TextError) -> bool:
    """Whether the error is part of such a form, by what its line says."""
    if not error.suggestions:
        return False
    start, end, suggestion = error.start_char, error.end_char, error.suggestions[0]
    before = text[max(0, start - REACH) : start].rpartition("\n")[2]
    after = text[end : end + REACH].partition("\n")[0]
    head, tail = _RUN_END.split(before)[-1], _RUN_END.split(after)[0]
    is_short = len(head) + end - start + len(tail) <= MAX_FORM
    others = _RUN_END.split(before)[:-1] + _RUN_END.split(after)[1:]
    # Side by side with its right form, as in a table of common mistakes.
    mended = head + suggestion + tail
    if is_short and len(mended) > 1 and mended in others:
        return True
    before, after, head, tail, suggestion = map(
        fold_script, (before, after, head, tail, suggestion)
    )
    if is_short:
        left, right = before.removesuffix(head), after.removeprefix(tail)
        sentence = _SENTENCE_END.split(left)[-1] + " " + _SENTENCE_END.split(right)[0]
        if _are_quotes(left, right) and _ABOUT_WRITING.search(sentence):
            return True
    # Without quotes, it takes both the cue and the right form: 已经常被写成己经.
    pairs = before[-1:] + suggestion, suggestion + after[:1]
    rest = _SENTENCE_END.split(before)[-1] + " " + _SENTENCE_END.split(after)[0]
    has_cue = _AFTER_FORM.search(after[:8]) or any(
        _BEFORE_FORM.search(before[: len(before) - i]) for i in range(min(4, len(head) + 1))
    )
    return bool(has_cue) and any(len(pair) > 1 and pair in rest for pair in pairs)


def is_in_label(text: str, start: int, end: int) -> bool:
    """Whether it lies in a title or a very short quotation: a name, a button or a pun, perhaps."""
    before, after = text[max(0, start - REACH) : start], text[end : end + REACH]
    head, tail = _RUN_END.split(before)[-1], _RUN_END.split(after)[0]
    is_short = len(head) + end - start + len(tail) <= MAX_SHORT_QUOTATION
    is_title = before.rfind("《") > before.rfind("》") and "》" in after
    return is_title or (
        is_short and _are_quotes(before.removesuffix(head), after.removeprefix(tail))
    )


def _are_quotes(left: str, right: str) -> bool:
    return left.endswith(tuple(_OPENING)) and right.startswith(tuple(_CLOSING))
