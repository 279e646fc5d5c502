"""What the rest of a document says about an edit: a form that its author keeps using is meant."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..text.automata import build_automaton
from ..text.layout import SENTENCE_MARK
from ..text.script import HAN
from ..text.segments import word_at
from ..text.windows import Window
from .features import Option

CONTEXT = 4  # characters on each side; a sentence that is repeated whole counts once
N_TERM_USES = 3


class Uses(NamedTuple):
    """In how many different places a document has the word that an edit changes, and its result.

    Attributes:
        term: The form around the edit that the author keeps using, if there is one.
    """

    written: int = 1
    mended: int = 0
    term: str = ""


def count_uses(windows: Sequence[Window], options: Sequence[Option]) -> list[Uses]:
    forms = [list(_forms(option)) for option in options]
    places: dict[str, set[str]] = {form: set() for own in forms for pair in own for form in pair}
    if places:
        automaton = build_automaton((form, form) for form in places)
        for window in windows:
            for last, form in automaton.iter(window.text):
                if last in window.own:
                    places[form].add(_context(window.text, last + 1 - len(form), last + 1))
    uses = []
    for own in forms:
        counts = [(len(places[written]), len(places[mended]), written) for written, mended in own]
        terms = [form for n, n_mended, form in counts if n >= N_TERM_USES and n > n_mended]
        uses.append(Uses(*counts[0][:2], *terms[:1]) if counts else Uses())
    return uses


def _context(text: str, start: int, end: int) -> str:
    """Within the sentence, since what stands before and after that depends on the window's cut."""
    before = SENTENCE_MARK.split(text[max(0, start - CONTEXT) : start])[-1]
    return f"{before}|{SENTENCE_MARK.split(text[end : end + CONTEXT])[0]}"


def _forms(option: Option) -> Iterator[tuple[str, str]]:
    """As written and as mended: the word that the edit makes, and runs of three characters."""
    *_, before, old, new, after = option
    # 的 for 地 or 得 is a habit however often it comes, but the other two may end a name.
    if old == new or (option.swaps_particles and old == "的"):
        return
    reaches = [(1, 1), (2, 0), (0, 2)] if old else [(2, 1), (1, 2)]
    word = word_at(option.mended, len(before)) if new else range(len(before), 0)
    reach = len(before) - word.start, max(0, word.stop - len(before + new))
    for n_before, n_after in [reach, *reaches] if sum(reach) + bool(old) > 1 else reaches:
        left, right = before[max(0, len(before) - n_before) :], after[:n_after]
        if len(HAN.findall(left + right)) == n_before + n_after and (new or left and right):
            yield left + old + right, left + new + right
