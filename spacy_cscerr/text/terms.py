"""The user's own terms: those never to flag, and wrong forms to flag always."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..types import TextError
from .layout import is_latin, keep_skipped, without_spacing
from .script import HAN_END, HAN_START, code_points, script_leaning, to_simplified, to_traditional


class Terms:
    """Finds terms in either script, across spacing and wrapped lines, in one pass over a text."""

    def __init__(
        self, ignore: Iterable[str] = (), replacements: Mapping[str, str] | None = None
    ) -> None:
        self.ignore = tuple(dict.fromkeys(ignore))
        self.replacements = dict(replacements or {})

    def __bool__(self) -> bool:
        return bool(self.ignore or self.replacements)

    def __reduce__(self) -> tuple[Any, ...]:
        return Terms, (self.ignore, self.replacements)

    def apply(self, text: str, errors: list[TextError], label: str) -> list[TextError]:
        """A model's `errors` without those on a term, and an error for each wrong form."""
        if not self.replacements and not (errors and self.ignore):
            return errors
        written, offsets = without_spacing(text)
        folded = _fold(written)
        wrong_forms = list(self._wrong_forms(written, folded))
        if not wrong_forms and not errors:
            return errors
        ignored = [(start, end) for start, end, _ in _matches(self._ignored, folded)]
        is_ignored = _Ranges(ignored).cover
        own, position = [], 0
        for start, end, right in sorted(wrong_forms, key=lambda form: (form[0], -form[1])):
            if start >= position and not is_ignored(start, end):
                # The spaces in a Latin phrase are part of what gets replaced.
                kept = () if " " in written[start:end] else offsets[start:end]
                suggestion = keep_skipped(text, kept, right)
                span = offsets[start], offsets[end - 1] + 1
                own.append(TextError(*span, label, 1.0, [suggestion], confident=True))
                position = end
        settled = _Ranges(
            [(offsets[start], offsets[end - 1] + 1) for start, end in ignored]
            + [(error.start_char, error.end_char) for error in own]
        )
        return sorted(own + [e for e in errors if not settled.overlap(e.start_char, e.end_char)])

    def _wrong_forms(self, written: str, folded: str) -> Iterator[tuple[int, int, str]]:
        leaning = cache(lambda: script_leaning(written))
        for start, end, entries in _matches(self._wrong, folded):
            found = written[start:end]
            exact = [wrong for wrong in entries if _as_read(wrong) == found]
            # A pair such as 頭發 → 頭髮 is about the script itself, so it must match exactly.
            loose = [w for w in entries if _fold(w) != _fold(self.replacements[w])]
            if not (exact or loose):
                continue
            right = self.replacements[(exact or loose)[0]]
            if not exact:
                right = _convert(right, script_leaning(found) or leaning())
            elif not script_leaning(found) and script_leaning(right) * leaning() < 0:
                right = _convert(right, leaning())
            # 人工智 → 人工智能 must leave 人工智能 alone.
            inside = right.find(found)
            if not 0 <= inside <= start or not written.startswith(right, start - inside):
                yield start, end, right

    @cached_property
    def _ignored(self) -> Any:
        return _automaton(self.ignore)

    @cached_property
    def _wrong(self) -> Any:
        return _automaton(tuple(self.replacements))


class _Ranges:
    """Answers questions about many ranges in logarithmic time."""

    def __init__(self, ranges: list[tuple[int, int]]) -> None:
        self._starts, self._reaches = [-1], [-1]
        for start, end in sorted(ranges):
            self._starts.append(start)
            self._reaches.append(max(end, self._reaches[-1]))

    def cover(self, start: int, end: int) -> bool:
        return self._reaches[bisect_right(self._starts, start) - 1] >= end

    def overlap(self, start: int, end: int) -> bool:
        """An empty range overlaps one that it lies strictly inside."""
        return self._reaches[bisect_right(self._starts, end - 1) - 1] > start


def _automaton(terms: Sequence[str]) -> Any:
    """Maps each folded form to its length and to the terms that have it."""
    if not terms:
        return None
    import ahocorasick

    automaton = ahocorasick.Automaton()
    for key, term in zip(_fold("\n".join(map(_as_read, terms))).split("\n"), terms, strict=True):
        automaton.add_word(key, (len(key), (*automaton.get(key, (0, ()))[1], term)))
    automaton.make_automaton()
    return automaton if len(automaton) else None


def _matches(automaton: Any, text: str) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """Every occurrence but those inside a Latin word."""
    for last, (length, terms) in automaton.iter(text) if automaton else ():
        start, end = last + 1 - length, last + 1
        if not _splits_word(text, start) and not _splits_word(text, end):
            yield start, end, terms


def _splits_word(text: str, position: int) -> bool:
    return 0 < position < len(text) and is_latin(text[position - 1 : position + 1])


def _as_read(term: str) -> str:
    return term if term.isalnum() else without_spacing(" ".join(term.split()))[0]


def _convert(text: str, leaning: int) -> str:
    if leaning * script_leaning(text) > 0 or not leaning:
        return text
    return to_traditional(text) if leaning > 0 else to_simplified(text, traditional=True)


def _fold(text: str) -> str:
    """One form for both scripts. Unlike a conversion, it never depends on the neighbours."""
    points = code_points(text)
    folded = np.where(points < HAN_END, _folded_points().take(points, mode="clip"), points)
    return folded.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


@cache
def _folded_points() -> NDArray[np.uint32]:
    points = np.arange(HAN_END, dtype=np.uint32)
    apart = " ".join(map(chr, range(HAN_START, HAN_END)))
    points[HAN_START:] = code_points(to_simplified(apart, traditional=True))[::2]
    return points
