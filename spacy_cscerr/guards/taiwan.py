"""Taiwan's standard words, which models trained on the mainland's text take for typos.

OpenCC's phrase tables know many. taiwan_words.txt is a model-written list of others that differ
from the mainland's by a character, or that the mainland hardly uses.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from importlib.resources import files

from ..text.once import once
from ..text.pinyin import sound_likeness, syllable_of
from ..text.script import convert_words, fold_script
from ..text.segments import word_at

MAX_WORD = 5
# Taiwan's standard forms, then those that Hong Kong or everyday writing prefers.
_OTHER_FORMS = dict(
    zip("臺裡著為線衛麵眾啟汙溼祕峰群", "台裏着爲綫衞麪衆啓污濕秘峯羣", strict=True)
)


def is_taiwan_word_at(written: str, start: int, end: int) -> bool:
    """Whether `written[start:end]`, or that gap, lies inside one of Taiwan's words."""
    return any(
        fold_script(written[first:last]) in _listed() or _is_opencc_word(written[first:last])
        for first, last in _spans_around(written, start, end)
    )


def localize(written: str, start: int, end: int, suggestion: str) -> str | None:
    """A suggestion as the writer of the Traditional text would have it, if at all."""
    suggestion = "".join(_form_in(written, char) for char in suggestion)
    before, after = written[max(0, start - MAX_WORD) : start], written[end : end + MAX_WORD]
    if len(suggestion) != end - start or suggestion == written[start:end]:
        return suggestion
    mended = before + suggestion + after
    for first, last in _spans_around(mended, len(before), len(before) + len(suggestion)):
        word = mended[first:last]
        if not _is_mainland_word(word) or word in written:
            continue
        local = mended[:first] + convert_words(fold_script(word), "s2twp") + mended[last:]
        options = [suggestion]
        if len(local) == len(mended) and local.startswith(before) and local.endswith(after):
            options.insert(0, local[len(before) : len(before) + len(suggestion)])
        # Taiwan uses some of the mainland's words too, such as 支持; a typo's sound tells which.
        best = max(options, key=lambda option: _likeness(written[start:end], option))
        is_typo = len(word_at(fold_script(before + written[start:end] + after), len(before))) == 1
        return best if best != suggestion or is_typo else None
    return suggestion


def _spans_around(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    start, end = (start - 1, end + 1) if start == end else (start, end)
    for first in range(max(0, end - MAX_WORD), start + 1):
        for last in range(max(end, first + 2), min(len(text), first + MAX_WORD) + 1):
            yield first, last


def _is_entry(word: str, is_converted: Callable[[str], bool]) -> bool:
    """OpenCC has no look-up, but an entry gets converted where neither of its parts does."""
    return is_converted(word) and not is_converted(word[1:]) and not is_converted(word[:-1])


@lru_cache(maxsize=10_000)
def _is_opencc_word(word: str) -> bool:
    return _is_entry(word, lambda w: convert_words(w, "tw2sp") != convert_words(w, "tw2s"))


@lru_cache(maxsize=10_000)
def _is_mainland_word(word: str) -> bool:
    folded = fold_script(word)
    return _is_entry(folded, lambda w: convert_words(w, "s2twp") != convert_words(w, "s2tw"))


def _likeness(written: str, suggestion: str) -> float:
    pairs = zip(written, suggestion, strict=True)
    return sum(sound_likeness([syllable_of(a)], [syllable_of(b)]) for a, b in pairs)


def _form_in(written: str, char: str) -> str:
    other = _OTHER_FORMS.get(char)
    return other if other and other in written and char not in written else char


@once
def _listed() -> frozenset[str]:
    words = files(__package__).joinpath("taiwan_words.txt").read_text("utf-8")
    return frozenset(fold_script(words).split())
