"""Drop the findings that are no errors, and keep the doubtful ones from being applied unseen."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from ..text.edits import trim_edit
from ..text.layout import QUOTATION, SPACING, keep_skipped, without_spacing
from ..text.literals import find_literals, find_near_literals
from ..text.numerals import changes_quantity, find_capital_sums
from ..text.ranges import Ranges
from ..text.script import fold_script, is_han, leaning_at, script_leaning
from ..text.segments import in_dictionary, word_around, word_at
from ..text.terms import Terms
from ..text.variants import is_variant
from ..types import SELECTION, SPELLING, Errors, Task, TextError
from .languages import Foreign, Languages, find_foreign
from .mentions import vet_mention
from .names import may_be_name
from .taiwan import is_taiwan_word_at, localize

REACH = 8  # characters on each side of an edit
MAX_LABEL = 6  # characters, with the quotation marks
_MAY_FOLLOW_ITSELF = "在的会要对为"  # as in 现在在北京 and 目的的


def vet_findings(texts: Sequence[str], found: Errors) -> Errors:
    """What stands of a model's errors."""
    return _vet(texts, found, _Context.vet_findings)


def vet_replacements(texts: Sequence[str], found: Errors) -> Errors:
    """What stands of the user's own wrong forms, which are trusted wherever they are prose."""
    return _vet(texts, found, _Context.vet_replacements)


def apply_terms(texts: Sequence[str], found: Errors, terms: Terms, task: Task) -> Errors:
    """What a model `found`, with the user's own terms taken in as errors of `task`."""
    label = SPELLING if task == "spelling" else SELECTION
    listed = vet_replacements(texts, [terms.find(text, label) for text in texts])
    return list(map(terms.merge, texts, found, listed, strict=True))


def _vet(
    texts: Sequence[str],
    found: Errors,
    vet: Callable[[_Context, list[TextError]], list[TextError]],
) -> Errors:
    faulty = [i for i, errors in enumerate(found) if errors]
    if not faulty:
        return found
    vetted = list(found)
    for i, foreign in zip(faulty, find_foreign([texts[i] for i in faulty]), strict=True):
        vetted[i] = vet(_Context(texts[i], foreign), found[i])
    return vetted


class _Context:
    """A text, as the guards look at it. Positions count in `written`, which has no spacing."""

    def __init__(self, text: str, foreign: list[Foreign]) -> None:
        self.text, self.languages = text, Languages(foreign)
        self.written, self.offsets = without_spacing(text)
        self.folded = fold_script(self.written)
        self.literals = Ranges(find_literals(text))
        self._near_literals: dict[tuple[int, int], Ranges] = {}
        quotations = list(QUOTATION.finditer(self.written))
        # A title or a very short quotation: a name, a button or a pun, perhaps.
        self.labels = Ranges(
            q.span() for q in quotations if len(q[0]) <= MAX_LABEL or "《" in q[0][0]
        )
        self.maybe_simplified = Ranges(q.span() for q in quotations if fold_script(q[0]) == q[0])

    def _vet_place(self, found: TextError) -> TextError | None:
        span = found.start_char, found.end_char
        if self.literals.overlap(*span) or not (error := self.languages.vet(found)):
            return None
        start, end, new = self._edit(error)
        converts = new == self.folded[start:end] and self.maybe_simplified.overlap(start, end)
        if error.confident and (converts or self._is_near_literal(*span)):
            error = replace(error, confident=False)
        return vet_mention(self.text, error)

    def _is_near_literal(self, start: int, end: int) -> bool:
        """They are slow to find and never cross a line, so only these lines are searched."""
        first, last = self.text.rfind("\n", 0, start) + 1, self.text.find("\n", end)
        lines = first, len(self.text) if last < 0 else last
        if lines not in self._near_literals:
            self._near_literals[lines] = Ranges(find_near_literals(self.text[slice(*lines)]))
        return self._near_literals[lines].overlap(start - first, end - first)

    def vet_replacements(self, found: list[TextError]) -> list[TextError]:
        return list(filter(None, map(self._vet_replacement, found)))

    def vet_findings(self, found: list[TextError]) -> list[TextError]:
        """Each task's apart, so that a component finds the same with the other as without."""
        typos, others = ([e for e in found if (e.label == SPELLING) == x] for x in (True, False))
        return sorted(error for own in (typos, others) if own for error in self._vet_together(own))

    def _vet_together(self, found: list[TextError]) -> list[TextError]:
        """The fixes of one word are judged together, and stand or fall together."""
        edits = [self._edit(e) if e.confident and e.suggestions else (0, 0, "") for e in found]
        chars = list(self.folded)
        for start, end, new in edits:
            if len(new) == end - start:
                chars[start:end] = new
        mended = "".join(chars)
        vetted = [self._vet_finding(error, mended) for error in found]
        held = Ranges(
            (word_at(mended, start).start, word_at(mended, end - 1).stop)
            for (start, end, new), error in zip(edits, vetted, strict=True)
            if 0 < len(new) == end - start and not (error and error.confident)
        )
        return [
            replace(error, confident=False) if held.overlap(start, end) else error
            for (start, end, _), error in zip(edits, vetted, strict=True)
            if error
        ]

    def _vet_replacement(self, found: TextError) -> TextError | None:
        if not (error := self._vet_place(found)):
            return None
        start, end = self._positions(error)
        first, last = word_at(self.folded, start).start, word_at(self.folded, end - 1).stop
        head, tail = self.folded[first:start], self.folded[end:last]
        # 东北大学 has no 北大, but 帐 → 账 makes a word of 帐单.
        cuts_word = any(map(is_han, head + tail)) and not in_dictionary(
            head + fold_script(SPACING.sub("", error.suggestions[0])) + tail
        )
        return replace(error, confident=False) if cuts_word else error

    def _vet_finding(self, found: TextError, mended: str) -> TextError | None:
        if not (error := self._vet_place(found)):
            return None
        start, end, _ = self._edit(error)
        if self._capital_sums.overlap(start - (start == end), end + (start == end)):
            return None
        is_traditional = (leaning_at(self.written, start) or self._leaning) > 0
        if is_traditional and not (error := self._for_taiwan(error)):
            return None
        if error.confident and not self._is_safe(*self._edit(error), mended, is_traditional):
            return replace(error, confident=False)
        return error

    def _for_taiwan(self, error: TextError) -> TextError | None:
        start, end, new = self._edit(error)
        # A merged typo, such as 復選 for 複選, differs only in script and so folds to no edit.
        if new != self.folded[start:end] and is_taiwan_word_at(self.written, start, end):
            return None
        start, end = self._positions(error)
        local = [localize(self.written, start, end, SPACING.sub("", s)) for s in error.suggestions]
        unusable = None, self.written[start:end]
        if local and local[0] in unusable:
            return None  # the score is that of the first suggestion
        suggestions = [
            keep_skipped(self.text, self.offsets[start:end], text)
            for text in dict.fromkeys(local)
            if text is not None and text not in unusable
        ]
        is_same = [*map(fold_script, suggestions[:1])] == [*map(fold_script, error.suggestions[:1])]
        return replace(error, suggestions=suggestions, confident=error.confident and is_same)

    def _is_safe(self, start: int, end: int, new: str, fixed: str, is_traditional: bool) -> bool:
        before, old = self.folded[max(0, start - REACH) : start], self.folded[start:end]
        after = self.folded[end : end + REACH]
        written, mended = before + old + after, before + new + after
        left, right = fixed[max(0, start - REACH) : start], fixed[end : end + REACH]
        return not (
            changes_quantity(written, mended)
            or (new != old and _upsets_doubling(left, old, new, right))
            or may_be_name(before, old, new, after)
            or self.labels.overlap(start, end)
            or (
                is_traditional
                and len(new) == len(old)
                and new != old
                and _is_either(written, mended, len(before))
            )
        )

    def _positions(self, error: TextError) -> tuple[int, int]:
        return bisect_left(self.offsets, error.start_char), bisect_left(
            self.offsets, error.end_char
        )

    def _edit(self, error: TextError) -> tuple[int, int, str]:
        """The positions that the first suggestion really changes, and their folded replacement."""
        start, end = self._positions(error)
        if not error.suggestions:
            return start, end, ""
        new = SPACING.sub("", error.suggestions[0])
        start, end, new = trim_edit(start, self.written[start:end], new)
        return start, end, fold_script(new)

    @cached_property
    def _capital_sums(self) -> Ranges:
        return Ranges(find_capital_sums(self.folded))

    @cached_property
    def _leaning(self) -> int:
        return script_leaning(self.written)


def _upsets_doubling(before: str, old: str, new: str, after: str) -> bool:
    """Whether a fix leaves a character twice, or takes half of a doubled one."""
    if not new:
        return False
    mended, start, end = before + new + after, len(before), len(before) + len(new)
    first, last = word_at(mended, start).start, word_at(mended, end - 1).stop
    word, head, tail = mended[first:last], mended[:first], mended[last:]
    if word == new and (head.endswith(new) or tail.startswith(new)):  # 再再一次
        return True
    if len(old) == 2 and old[0] == old[1] and new[0] != new[-1]:  # 小心冀冀 isn't 小心积极
        return True
    for outer, inner, is_edited in (
        (first - 1, first, first == start),
        (last, last - 1, last == end),
    ):
        if 0 <= outer < len(mended) and is_han(char := mended[outer]):
            is_twin = char == mended[inner] or (is_edited and char == old)  # 应该该, 己已经
            if is_twin and char not in _MAY_FOLLOW_ITSELF and word_around(mended, outer) == char:
                return True
    return False


def _is_either(written: str, mended: str, position: int) -> bool:
    """Whether both spellings of the word at `position` are accepted somewhere."""
    near = slice(max(0, position - 1), position + 2)
    return is_variant(mended[near], written[near])
