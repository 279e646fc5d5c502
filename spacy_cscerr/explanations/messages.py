"""One line about a model's finding, from what is known: its words, their sounds and its fix."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from ..text.edits import trim_edit
from ..text.layout import SPACING
from ..text.pinyin import sound_likeness
from ..text.script import fold_script, script_leaning, to_simplified
from ..text.segments import word_edges_around
from ..types import MISSING, REDUNDANT, SPELLING, WORD_ORDER, TextError
from .categories import category, particle_at, severity
from .languages import localized
from .readings import look_alike, readings_of, spell, syllables_of, without_tone

CONTEXT = 12  # characters of the clause on each side
MAX_WORD = 8  # characters that get their pinyin
_CLAUSE_EDGE = re.compile(r"[，。！？；：,!?;\r\n\u2028]")
_PHRASES = {
    "typo": ("{old} → {new}{pinyin}{kind}", "{old} → {new}{pinyin}{kind}"),
    "pinyin": (" ({pinyin})", "（{pinyin}）"),
    "same sound": (", same sound", "，同音"),
    "tone": (", same sound but for the tone", "，音同调不同"),
    "near sound": (", similar sound", "，音近"),
    "shape": (", similar shape", "，形近"),
    "merged": (
        ", one character in Simplified script but two in Traditional",
        "，简体同字，繁体有别",
    ),
    "swapped": (", characters swapped", "，前后颠倒"),
    "的": (
        "{old} → {new}: 的 links a modifier to a noun, or stands for the noun",
        "{old} → {new}：修饰或指代名词用“的”",
    ),
    "地": (
        "{old} → {new}: 地 links a modifier to the verb or adjective after it",
        "{old} → {new}：修饰后面的动词或形容词用“地”",
    ),
    "得": (
        "{old} → {new}: 得 links a verb or adjective to the complement after it",
        "{old} → {new}：动词或形容词后接补语用“得”",
    ),
    "insert": ("“{new}” seems to be missing: {clause}", "似缺少“{new}”：{clause}"),
    "delete": ("“{old}” seems to be extra: {clause}", "“{old}”似属多余：{clause}"),
    "replace": ("“{new}” may suit better than “{old}”: {clause}", "“{old}”宜改为“{new}”：{clause}"),
    "reorder": ("“{old}” seems to be out of order: {clause}", "“{old}”的语序宜调整：{clause}"),
    "bare M": ("A word seems to be missing at ‸: {clause}", "‸ 处似缺少词语：{clause}"),
    "bare W": ("“{old}” seems to be out of order", "“{old}”的语序可能不当"),
    "bare R": ("“{old}” seems to be extra", "“{old}”似属多余"),
    "bare": ("“{old}” may be wrong here", "“{old}”在这里可能有误"),
}


def explain(text: str, errors: Iterable[TextError], lang: str) -> list[TextError]:
    """With a `rule`, a `severity` and a `message`, where they have no rule yet."""
    return [error if error.rule else _explained(text, error, lang) for error in errors]


def _explained(text: str, error: TextError, lang: str) -> TextError:
    # Only the neighbourhood waits with the message, so that a record doesn't keep a long text.
    origin = max(0, error.start_char - CONTEXT - 1)
    near = text[origin : error.end_char + CONTEXT]
    message: Any = error.message or partial(_message, near, origin, error, lang)
    return replace(error, rule=category(text, error), message=message, severity=severity(error))


def _message(text: str, origin: int, error: TextError, lang: str) -> str:
    start, end = error.start_char - origin, error.end_char - origin
    before = _plain(_CLAUSE_EDGE.split(text[max(0, start - CONTEXT) : start])[-1])
    after = _plain(_CLAUSE_EDGE.split(text[end : end + CONTEXT])[0])
    old, new = _plain(text[start:end]), _plain("".join(error.suggestions[:1]))
    if not error.suggestions:
        key = f"bare {error.label}" if error.label in (MISSING, REDUNDANT, WORD_ORDER) else "bare"
        message = _say(key, lang, old=old, clause=f"{before}‸{after}")
    elif particle := particle_at(text, replace(error, start_char=start, end_char=end)):
        head, tail = _whole_words(before, old, new, after, margin=1)
        message = _say(particle[1], lang, old=head + old + tail, new=head + new + tail)
    elif error.label == SPELLING:
        head, tail = _whole_words(before, old, new, after)
        message = _typo(head + old + tail, head + new + tail, lang)
    else:
        key = "insert" if not old else "delete" if not new else "replace"
        lead = "…" if len(before) == CONTEXT < start else ""
        clause = lead + before + new + after + ("…" if len(after) == CONTEXT else "")
        key = "reorder" if error.label == WORD_ORDER else key
        message = _say(key, lang, old=old, new=new, clause=clause)
    return message


def _whole_words(before: str, old: str, new: str, after: str, margin: int = 0) -> tuple[str, str]:
    """What completes the mended words on each side; with a `margin`, their neighbours too."""
    start, end, _ = trim_edit(len(before), old, new)
    mended = fold_script(before + new + after)
    end += len(new) - len(old)
    edges = word_edges_around(mended, start, end)
    first = max((edge for edge in edges if edge <= start - margin), default=0)
    last = min((edge for edge in edges if edge >= end + margin), default=len(mended))
    return before[first:], after[: max(0, last - len(before) - len(new))]


def _typo(old: str, new: str, lang: str) -> str:
    if not new:
        return _say("bare R", lang, old=old)
    syllables = syllables_of(_as_in_dictionary(new)) if len(new) <= MAX_WORD else []
    if len(new) == 1 and len(old) == 1:  # with no word to settle its reading
        shared = [reading for reading in readings_of(new)[:2] if reading in readings_of(old)[:1]]
        syllables = shared or syllables
    pinyin = _say("pinyin", lang, pinyin=spell(syllables)) if syllables else ""
    kinds = "".join(_say(kind, lang) for kind in _confusions(old, new, syllables))
    return _say("typo", lang, old=old, new=new, pinyin=pinyin, kind=kinds)


def _as_in_dictionary(word: str) -> str:
    """In Simplified script, where 著名 keeps its 著 but 看著 doesn't."""
    return to_simplified(word, True) if script_leaning(word) > 0 or "著" in word else word


def _confusions(old: str, new: str, syllables: list[str]) -> list[str]:
    """What holds of every changed character."""
    if len(old) != len(new) or not syllables:
        return []
    if fold_script(old) == fold_script(new):
        return ["merged"]
    if sorted(old) == sorted(new):
        return ["swapped"]
    changes = [own for own in zip(old, new, syllables, strict=True) if own[0] != own[1]]
    heard = [(readings_of(fold_script(wrong)), sound) for wrong, _, sound in changes]
    likeness = min(sound_likeness(map(without_tone, own), [without_tone(s)]) for own, s in heard)
    if all(sound in own for own, sound in heard):
        kinds = ["same sound"]
    else:
        kinds = ["tone"] if likeness == 1 else ["near sound"] if likeness else []
    return kinds + ["shape"] * all(look_alike(wrong, right) for wrong, right, _ in changes)


def _plain(text: str) -> str:
    """On one line, with a space only between Latin words."""
    return re.sub(r"(?<![!-~]) | (?![!-~])", "", SPACING.sub(" ", text))


def _say(key: str, lang: str, **values: str) -> str:
    english, chinese = _PHRASES[key]
    return localized({"en": english, "zh": chinese}, lang).format(**values)
