"""The user's own terms: those never to flag, and wrong forms to flag always."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from ..types import TextError
from .layout import is_latin, keep_skipped, without_spacing
from .ranges import Ranges
from .script import fold_script, leaning_at, script_leaning, to_simplified, to_traditional

MAX_CHAIN = 8
REACH = 20  # characters on each side, which may shield a wrong form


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

    def find(self, text: str, label: str) -> list[TextError]:
        """An error for each wrong form."""
        if not self.replacements:
            return []
        written, offsets = without_spacing(text)
        own = []
        for start, end, right in self._chosen_forms(written):
            final = self._settled(
                written[max(0, start - REACH) : start], right, written[end : end + REACH]
            )
            # The spaces in a Latin phrase are part of what gets replaced.
            kept = () if " " in written[start:end] else offsets[start:end]
            suggestion = keep_skipped(text, kept, right if final is None else final)
            span = offsets[start], offsets[end - 1] + 1
            own.append(TextError(*span, label, 1.0, [suggestion], confident=final is not None))
        return own

    def merge(self, text: str, errors: list[TextError], own: list[TextError]) -> list[TextError]:
        """What `find` gave, and those of a model's `errors` that lie on none of the terms."""
        if not errors:
            return own
        written, offsets = without_spacing(text)
        settled = Ranges(
            [
                (offsets[start], offsets[end - 1] + 1)
                for start, end, _ in _matches(self._accepted, fold_script(written))
            ]
            + [(error.start_char, error.end_char) for error in own]
        )
        return sorted(own + [e for e in errors if not settled.overlap(e.start_char, e.end_char)])

    def _chosen_forms(self, written: str) -> Iterator[tuple[int, int, str]]:
        folded, position = fold_script(written), 0
        forms = sorted(self._wrong_forms(written, folded), key=lambda form: (form[0], -form[1]))
        ignored = Ranges(match[:2] for match in _matches(self._ignored, folded) if forms)
        for start, end, right in forms:
            if start >= position and not ignored.cover(start, end):
                yield start, end, right
                position = end

    def _settled(self, before: str, right: str, after: str) -> str | None:
        """Where a chain of rules ends; None if it never does."""
        for _ in range(MAX_CHAIN):
            mended, first, last = before + right + after, len(before), len(before + right)
            forms = [f for f in self._chosen_forms(mended) if first <= f[0] and f[1] <= last]
            if not forms:
                return right
            start, end, new = forms[0]
            right = mended[first:start] + new + mended[end:last]
        return None

    def _wrong_forms(self, written: str, folded: str) -> Iterator[tuple[int, int, str]]:
        overall = cache(lambda: script_leaning(written))
        for start, end, entries in _matches(self._wrong, folded):
            found = written[start:end]
            exact = [wrong for wrong in entries if _as_read(wrong) == found]
            # A pair such as 頭發 → 頭髮 is about the script itself, so it must match exactly.
            loose = [w for w in entries if fold_script(w) != fold_script(self.replacements[w])]
            if not (exact or loose):
                continue
            right = self.replacements[(exact or loose)[0]]
            leaning = leaning_at(written, start) or overall()
            if not exact:
                right = _convert(right, script_leaning(found) or leaning)
            elif not loose and leaning * overall() < 0:
                continue  # it would convert a quotation in the other script
            elif not script_leaning(found) and script_leaning(right) * leaning < 0:
                right = _convert(right, leaning)
            # 人工智 → 人工智能 must leave 人工智能 alone.
            inside = right.find(found)
            if not 0 <= inside <= start or not written.startswith(right, start - inside):
                yield start, end, right

    @cached_property
    def _ignored(self) -> Any:
        return _automaton(self.ignore)

    @cached_property
    def _accepted(self) -> Any:
        """With the right forms too, or a model could undo a replacement."""
        rights = [right for right in self.replacements.values() if len(right) > 1]
        return _automaton([*self.ignore, *rights]) if rights else self._ignored

    @cached_property
    def _wrong(self) -> Any:
        return _automaton(tuple(self.replacements))


def _automaton(terms: Sequence[str]) -> Any:
    """Maps each folded form to its length and to the terms that have it."""
    if not terms:
        return None
    import ahocorasick

    automaton = ahocorasick.Automaton()
    for key, term in zip(
        fold_script("\n".join(map(_as_read, terms))).split("\n"), terms, strict=True
    ):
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
