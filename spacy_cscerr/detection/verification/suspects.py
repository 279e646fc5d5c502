"""The candidates that are worth a verifier's time, and the blanks that it is asked about them."""

from collections.abc import Container, Iterator, Sequence

import numpy as np

from ...text.variants import PARTICLES
from ...types import SELECTION, SPELLING, Task
from ..candidates import Candidate
from ..detector import Reading
from ..features import Option
from ..grammar.tags import TYPO
from ..probabilities import sigmoid
from ..profiles import Proposal, Proposals
from ..spelling.typos import Replacements
from .cloze import HIDDEN, Blank

# Logits of an edit in a draft. Outside them, a verifier seldom changes what is reported.
HOPELESS_TYPO, HOPELESS_GRAMMAR, SURE = -3.0, -2.0, 4.0
MIN_WRONG = 0.25  # a character this likely to be wrong is a suspect, whatever belongs there
MAX_VERIFIED = 2  # characters of an edit, before and after

Question = tuple[Blank, str]  # with the character that may belong there


def find_suspects(reading: Reading, proposals: Proposals) -> dict[Task, list[list[Candidate]]]:
    """For each task and window."""
    suspects = {
        task: [
            [p.candidate for p in own if _is_open(reading, row, p)] for row, own in enumerate(rows)
        ]
        for task, rows in proposals.items()
    }
    for row, typo in _unexplained(reading) if "spelling" in proposals else ():
        if all(typo.start != other.candidate.start for other in proposals["spelling"][row]):
            suspects["spelling"][row].append(typo)
    # A wrong word of one character is the same finding as a typo, and its blank is asked anyway.
    for row, own in enumerate(proposals.get("grammar", ()) if "spelling" in proposals else ()):
        places = {(typo.start, typo.end, SELECTION) for typo in suspects["spelling"][row]}
        chosen = suspects["grammar"][row]
        chosen += [
            p.candidate for p in own if p.candidate[:3] in places and p.candidate not in chosen
        ]
    return suspects


def can_verify(option: Option) -> bool:
    """Longer phrases would take many passes. BERT's own text confuses 的, 地 and 得."""
    is_short = max(len(option.old), len(option.new)) <= MAX_VERIFIED
    is_alone = not (option.before or option.new or option.after)
    return is_short and not is_alone and option.old != option.new and not option.swaps_particles


class Questions:
    """The blanks to ask about an option, given each window's confident typos."""

    def __init__(self, typos: Sequence[Container[int]]) -> None:
        self._typos = typos

    def about(self, option: Option) -> tuple[list[Question], list[Question]]:
        """As written and as mended: each character in turn, with the rest of the edit shown.

        A deletion leaves nothing to blank, so there it is the two neighbours.
        """
        row, _, _, before, old, new, after = option
        start, end = len(before), len(before + old)
        if option.is_substitution:
            # Two wrong fixes that make a word would vouch for each other, so the other is hidden.
            lead, trail = (HIDDEN * (i in self._typos[row]) for i in (start - 1, end))
            blank = Blank(row, start - len(lead), end + len(trail), lead, trail)
            return [(blank, old)], [(blank, new)]
        written = [(Blank(row, start + i, start + i + 1), char) for i, char in enumerate(old)]
        mended = [(Blank(row, start, end, new[:i], new[i + 1 :]), c) for i, c in enumerate(new)]
        sides = (Blank(row, start - 1, end), before[-1:]), (Blank(row, start, end + 1), after[:1])
        return written, mended or [(blank, char) for blank, char in sides if char]


def _is_open(reading: Reading, row: int, proposal: Proposal) -> bool:
    if not proposal.verdicts:
        return False
    (edit, _, option), candidate = proposal.verdicts["draft"], proposal.candidate
    if candidate.label == SPELLING:
        p_wrong = float(sigmoid(reading.logits[candidate.start + 1, row, TYPO]))
        is_doubted = edit >= HOPELESS_TYPO or p_wrong >= MIN_WRONG
    else:
        is_doubted = edit >= HOPELESS_GRAMMAR
    return is_doubted and edit < SURE and can_verify(option)


def _unexplained(reading: Reading) -> Iterator[tuple[int, Candidate]]:
    """Characters that look wrong, with the lattice's best guess."""
    options = Replacements(reading, MIN_WRONG)
    places = np.transpose([options.rows, options.steps]).tolist()
    guesses = reading.batch.vocabulary.decode(options.ids[:, 0])
    for (row, end), guess, score in zip(
        places, guesses, options.scores[:, 0].tolist(), strict=True
    ):
        if not {reading.batch.windows[row].text[end - 1], guess} <= {*PARTICLES}:
            yield row, Candidate(end - 1, end, SPELLING, score, guess, chances=[score])
