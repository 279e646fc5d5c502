"""Forms that a text talks about rather than uses, as in 不要写成“迫不急待”.

Only a plain mention is dropped. Any other cue just keeps the edit from being applied unseen.
"""

import re
from dataclasses import replace

from ..text.layout import SENTENCE_END, SENTENCE_MARK, SPACING, STARTS_ITEM
from ..text.script import fold_script
from ..types import TextError

MAX_FORM = 10  # characters
REACH = 150  # characters on each side
LIST_REACH = 2000  # back to the line that introduces a list
_RUN_END = re.compile(r"[^\u3400-\u9fff]")
_OPENING, _CLOSING = tuple("“‘「『\"'【[（(〈<*_~"), tuple("”’」』\"'】]）)〉>*_~")
_WRITTEN_AS = "[写打拼误错读念][成作为]|[误错]用"
_SHOULD_BE = "应[该当]?[为作是写用]|[改换][为成作]"
_TOPIC = re.compile(
    "(?<![识区分类性级特个空明])[错别白]字(?![符段节体母典幕])|病句|语病|笔误|勘误|正误|改错(?!误)|易错"
    "|[错误]写|[写打拼]错|异[形体][词字]"
    r"|(?:错误|正确|规范)的?(?:写法|用[法词字])|禁用[词语]|字形|书写(?:完?全部?)?(?:正确|有误|无误)"
    r"|(?m:(?:^|\|) *(?:错误?|误)\w{0,2} *[|\t])"
)
_SPELT = re.compile(f"{_WRITTEN_AS}|别字|错字|是错的|[写打拼]错|笔误")
_LABEL = re.compile(
    r"(?:[错误]|[错反]例|错误\w\w|原[句文]|修改前|不推荐|(?i:bad|wrong))\**[：:】\]）)]"
    r"|[✗✘❌]|^\W*×|×\W*$|~~.+~~|^\W*[A-HＡ-Ｈ][.．、)）](?![A-Za-z])"
)
_WEAK = re.compile(
    f"{_WRITTEN_AS}|{_SHOULD_BE}|写法|拼写|[简繁]体|[不别勿][要能应可该]?[写用]|[禁避][止免用]"
    "|错[误的了]|有误|[这那]个[词字]|一词|成语|[词字]语"
)
# These stand right beside the form, of which a few characters may lie outside the error.
_BEFORE = re.compile(rf"(?:{_WRITTEN_AS}|[不别勿][要能应可该]?写)了?\W*\w{{0,3}}$")
_AFTER = re.compile(
    r"\w{0,3}\W*(?:应[该当]?(?:[为作]|写|改[为成作])|[是写]错|一词|这[个种](?:[词字]|写法))"
)
_CONTRAST = re.compile(rf"{_SHOULD_BE}|不是|而非|[不别勿][要能应可该]?使?用|[代取][替代]|→|[-=]>")
_GLOSS = re.compile(r"[(（\[【](?![一二三四五六七八九十])[\u3400-\u9fff][)）\]】]")  # 迫不急(及)待
_OPTION = re.compile(r"[(（]?[A-HＡ-Ｈa-h][\W\u3400-\u9fff]|[①-⑳]|.*\t")


def vet_mention(text: str, error: TextError) -> TextError | None:
    """What stands of an error that may be part of such a form."""
    if not error.suggestions:
        return error
    start, end, new = error.start_char, error.end_char, fold_script(error.suggestions[0])
    above = fold_script(text[max(0, start - REACH) : start])
    below = fold_script(text[end : end + REACH])
    before, after = above.rpartition("\n")[2], below.partition("\n")[0]
    (*earlier, head), (tail, *later) = _RUN_END.split(before), _RUN_END.split(after)
    mended = head + new + tail
    # Side by side with its right form, as in a table of common mistakes.
    if 1 < len(mended) <= MAX_FORM and mended in earlier + later:
        return None
    before, after = SPACING.sub("", before), SPACING.sub("", after)
    head, tail = _RUN_END.split(before)[-1], _RUN_END.split(after)[0]
    is_quoted = (
        len(head + new + tail) <= MAX_FORM
        and before.removesuffix(head).endswith(_OPENING)
        and after.removeprefix(tail).startswith(_CLOSING)
    )
    sentence = f"{SENTENCE_END.split(before)[-1]} {SENTENCE_END.split(after)[0]}"
    forms = before[-1:] + new, new + after[:1], new
    has_right_form = any(len(form) > 1 and form in sentence for form in forms)
    has_cue_beside = _BEFORE.search(before) or _AFTER.match(after)
    if (is_quoted and _SPELT.search(sentence)) or (has_cue_beside and has_right_form):
        return None
    line = before + fold_script(text[start:end]) + after
    is_doubtful = error.confident and (
        has_cue_beside
        or (is_quoted and _WEAK.search(sentence))
        or (has_right_form and _CONTRAST.search(f"{before[-8:]} {after[:8]}"))
        or (len(mended) > 1 and mended in _RUN_END.split(above)[:-1] + _RUN_END.split(below)[1:])
        or re.match(rf"\w{{0,3}}[(（]\w{{0,3}}{re.escape(new)}\w{{0,3}}[)）]", after if new else "")
        or _GLOSS.search(before[-5:] + text[start:end] + after[:6])
        or _LABEL.search(line)
        or _TOPIC.search(line)
        or _is_listed_as_wrong(text, start)
    )
    return replace(error, confident=False) if is_doubtful else error


def _is_listed_as_wrong(text: str, position: int) -> bool:
    """By the question above its options, or the head of its list or table."""
    lines = text[max(0, position - LIST_REACH) : position].split("\n")[:-1]
    for line in map(str.strip, reversed(lines)):
        folded = fold_script(line[-REACH:])
        if _TOPIC.search(folded) or (len(line) <= MAX_FORM and _LABEL.search(folded)):
            return True
        is_item = STARTS_ITEM.match(line) or _OPTION.match(line) or not SENTENCE_MARK.search(line)
        if not is_item or line.startswith("#"):
            break
    return False
