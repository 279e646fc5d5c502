"""The M, R, S and W errors that lie between a wrong text and its correction."""

import re
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ..types import MISSING, REDUNDANT, SELECTION, WORD_ORDER, TextError
from .script import is_han, script_leaning, to_simplified
from .segments import cut

MAX_MOVE_WIDTH = 16
MAX_CHANGES_PER_MOVE = 4
# CGED treats these as words of their own, even where a dictionary has 很多, 这个 or 看到.
FUNCTION_WORDS = frozenset(
    "的了着得地是在有不没很都也就还又再这那一个到上里中来去会要能和对把被给而所之些种"
    "著沒還這個裡裏來會對給種"
)


class _Change(NamedTuple):
    """wrong[start:end] becomes right[new_start:new_end]."""

    start: int
    end: int
    new_start: int
    new_end: int

    def through(self, last: _Change) -> _Change:
        return _Change(self.start, last.end, self.new_start, last.new_end)

    def sides(self, wrong: str, right: str) -> tuple[str, str]:
        return wrong[self.start : self.end], right[self.new_start : self.new_end]


def find_edits(wrong: str, right: str) -> list[TextError]:
    """Errors in text order that don't overlap; applying their suggestions gives `right`.

    Spans follow CGED: a swap or a short move is one W, and an S covers whole words, except for a
    typo, which is one character.
    """
    changes = _join_moves(_changes(wrong, right), wrong, right)
    if not changes:
        return []
    words, new_words = _word_boundaries(wrong), _word_boundaries(right)
    spans: list[_Change] = []
    for i, change in enumerate(changes):
        old, new = change.sides(wrong, right)
        if sorted(old) == sorted(new):
            spans.append(change)
        elif _is_typo(change, wrong, right, words, new_words):
            pairs = enumerate(range(change.new_start, change.new_end), change.start)
            spans += [_Change(at, at + 1, new_at, new_at + 1) for at, new_at in pairs]
        elif _is_repetition(change, wrong, right):
            spans.append(change)
        else:
            low = spans[-1].end if spans else 0
            high = changes[i + 1].start if i + 1 < len(changes) else len(wrong)
            widened = _widen(change, low, high, words, new_words)
            spans.append(change if _is_own_word(change, widened, wrong, right) else widened)
    return [_error(span, wrong, right) for span in spans]


def _changes(wrong: str, right: str) -> list[_Change]:
    changes: list[_Change] = []
    for op in Levenshtein.opcodes(wrong, right):
        if op.tag != "equal":
            change = _Change(op.src_start, op.src_end, op.dest_start, op.dest_end)
            if changes and changes[-1].end == change.start:
                change = changes.pop().through(change)
            changes.append(change)
    return changes


def _join_moves(changes: list[_Change], wrong: str, right: str) -> list[_Change]:
    """Join neighbouring changes that together only reorder characters."""
    joined, i = [], 0
    while i < len(changes):
        last = i
        # 的 for 得 and then 得 for 的 are two typos, not a swap.
        reach = 1 if _sound_alike(*changes[i].sides(wrong, right)) else MAX_CHANGES_PER_MOVE
        for j in range(i, min(i + reach, len(changes))):
            old, new = changes[i].through(changes[j]).sides(wrong, right)
            if len(old) <= MAX_MOVE_WIDTH and sorted(old) == sorted(new):
                last = j
                break
        joined.append(changes[i].through(changes[last]))
        i = last + 1
    return joined


def _word_boundaries(text: str) -> set[int]:
    # The dictionary is Simplified. Only runs of Han characters form words here.
    text = re.sub("[^\u4e00-\u9fff]", "，", text)
    if script_leaning(text) > 0:
        text = to_simplified(text)
    return {0, *accumulate(map(len, cut(text)))}


def _is_typo(change: _Change, wrong: str, right: str, words: set[int], new_words: set[int]) -> bool:
    old, new = change.sides(wrong, right)
    if _sound_alike(old, new):
        return True
    # A look-alike character breaks a word into pieces; a badly chosen word is still a word.
    stands_alone = {change.start, change.end} <= words
    in_word = not {change.new_start, change.new_end} <= new_words
    return len(old) == len(new) == 1 and stands_alone and in_word


def _sound_alike(old: str, new: str) -> bool:
    pairs = zip(old, new, strict=True)
    return len(old) == len(new) and all(_sounds(a) & _sounds(b) for a, b in pairs)


@cache
def _sounds(char: str) -> frozenset[str]:
    """Toneless readings, without the contrasts that many speakers lack (zh/z, ng/n, n/l)."""
    from pypinyin import Style, pinyin

    if not is_han(char):
        return frozenset()
    readings = pinyin(char, Style.NORMAL, heteronym=True)[0][:2]
    return frozenset(re.sub("^n", "l", re.sub("(?<=[zcs])h|(?<=n)g", "", r)) for r in readings)


def _is_repetition(change: _Change, wrong: str, right: str) -> bool:
    """Whether the change only doubles or undoubles something, as in 想 and 想想."""
    old, new = change.sides(wrong, right)
    if old and new:
        return False
    piece = old or new
    return wrong.endswith(piece, 0, change.start) or wrong.startswith(piece, change.end)


def _widen(change: _Change, low: int, high: int, words: set[int], new_words: set[int]) -> _Change:
    """Grow `change` to whole words of both texts, within wrong[low:high]."""
    start, end, new_start, new_end = change
    # An empty side has no words to complete.
    has_old, has_new = start < end, new_start < new_end

    def inside_word(at: int, new_at: int) -> bool:
        return (has_old and at not in words) or (has_new and new_at not in new_words)

    while start > low and inside_word(start, new_start):
        start, new_start = start - 1, new_start - 1
    while end < high and inside_word(end, new_end):
        end, new_end = end + 1, new_end + 1
    return _Change(start, end, new_start, new_end)


def _is_own_word(change: _Change, widened: _Change, wrong: str, right: str) -> bool:
    """Whether the change, or all the rest of its dictionary word, is made of function words."""
    rest = wrong[widened.start : change.start] + wrong[change.end : widened.end]
    changed = "".join(change.sides(wrong, right))
    return FUNCTION_WORDS.issuperset(changed) or FUNCTION_WORDS.issuperset(rest)


def _error(change: _Change, wrong: str, right: str) -> TextError:
    old, new = change.sides(wrong, right)
    if not old:
        label = MISSING
    elif not new:
        label = REDUNDANT
    else:
        label = WORD_ORDER if sorted(old) == sorted(new) else SELECTION
    return TextError(change.start, change.end, label, suggestions=[new])
