"""The stable ids of the models' findings, and how much each matters."""

import re
from collections.abc import Collection

from ..text.edits import trim_edit
from ..text.script import fold_script
from ..text.segments import REACH, part_of_speech, word_at
from ..text.variants import PARTICLES
from ..types import SELECTION, SPELLING, WORD_ORDER, Severity, TextError

PARTICLE = "de-particle"
BY_LABEL = {
    SPELLING: "typo",
    "M": "missing-word",
    "R": "extra-word",
    SELECTION: "wrong-word",
    WORD_ORDER: "word-order",
}
CATEGORIES = (*BY_LABEL.values(), PARTICLE)
SURE, LIKELY = 0.9, 0.5
# Here the character is part of a word, and no house style accepts another.
_WORDS = re.compile(
    "觉得|记得|获得|取得|值得|显得|懂得|使得|晓得|免得|难得|舍得|赢得|认得|懒得|省得|心得"
    "|所得|不得|不得不|不得已|不得了|不由得|舍不得|怪不得|恨不得|巴不得|来得及|目的|目的地|标的"
)


def category(text: str, error: TextError) -> str:
    return PARTICLE if particle_at(text, error) else BY_LABEL.get(error.label, error.label)


def particle_at(text: str, error: TextError) -> tuple[int, str] | None:
    """The place and the right particle, if the error only swaps 的, 地 and 得."""
    if error.label not in (SPELLING, SELECTION) or not error.suggestions:
        return None
    written = text[error.start_char : error.end_char]
    if not any(particle in written for particle in PARTICLES):
        return None
    start, end, new = trim_edit(error.start_char, written, error.suggestions[0])
    if not (end - start == len(new) == 1 and new in PARTICLES and text[start] in PARTICLES):
        return None
    before = text[max(0, start - REACH) : start]
    mended = fold_script(before + new + text[end : end + REACH])
    place = word_at(mended, len(before))
    word = mended[place.start : place.stop]
    is_word = len(word) > 1 and (
        _WORDS.fullmatch(word)
        or (place.start == len(before) and word not in ("得很", "的话"))
        or (new == "地" and part_of_speech(word)[0] in "ns")
    )
    return None if is_word else (start, new)


def severity(error: TextError) -> Severity:
    """A sure finding is an error and a likely slip a warning; the faint, and wording, are hints."""
    if error.confident:
        return "error"
    is_wording = error.label == WORD_ORDER or (error.label != SPELLING and not error.suggestions)
    if is_wording or error.score < LIKELY:
        return "hint"
    return "error" if error.label == SPELLING and error.score >= SURE else "warning"


def without_categories(
    text: str, errors: list[TextError], muted: Collection[str]
) -> list[TextError]:
    return [error for error in errors if category(text, error) not in muted] if muted else errors
