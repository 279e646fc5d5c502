"""From the candidates of a whole text to its findings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from ..text.segments import word_at
from ..text.windows import Window
from ..types import SPELLING, Profile, ProfileSetting, Task, TextError
from .candidates import Candidate
from .probabilities import logit, sigmoid
from .profiles import Proposal, Verdict, estimate_profile, rate_shift
from .recurrence import Uses, count_uses
from .spelling.rereading import IDIOM_LENGTH

CONFIDENCE = 0.9  # the probability from which an edit is applied unseen
# What the document adds to a logit: the mended form stands elsewhere, or the written one does.
SUPPORT, RECURRENCE = 0.5, -1.0
MIN_LOGIT = -3.5  # below it, a candidate isn't worth looking up in the document

Placed = tuple[Window, Candidate]


@dataclass
class Analysis:
    """What one pass made of a text, or of one stretch of a long one."""

    windows: list[Window] = field(default_factory=list)
    n_chars: float = 0  # Han characters
    n_expected: float = 0  # errors other than typos, as the network expects them
    proposals: dict[Task, list[Proposal]] = field(default_factory=dict)

    def add(
        self, window: Window, expected: list[float], proposals: dict[Task, list[Proposal]]
    ) -> None:
        n_chars, n_expected = expected
        self.windows.append(window)
        self.n_chars += n_chars
        self.n_expected += n_expected
        for task, own in proposals.items():
            self.proposals.setdefault(task, []).extend(own)

    @cached_property
    def slips(self) -> set[tuple[str, str]]:
        """The different edits that would be likelier than not even in published text."""
        found = set()
        for window, candidate, verdicts in chain(*self.proposals.values()):
            if not verdicts:
                found.add((window.text[candidate.start : candidate.end], ""))
            elif (verdict := verdicts["published"]).edit > 0 and verdict.option.is_slip:
                found.add((verdict.option.old, verdict.option.new))
        return found

    def findings(
        self, task: Task, setting: ProfileSetting, thresholds: Mapping[Profile, float]
    ) -> Iterator[TextError]:
        if setting == "auto":
            profile = estimate_profile(self.n_chars, self.n_expected, len(self.slips))
        else:
            profile = setting
        threshold = thresholds[profile]
        own = self.proposals.get(task, [])
        scored = [(p.window, p.candidate) for p in own if not p.verdicts]
        weighed = [(p.window, p.verdicts[profile]) for p in own if p.verdicts]
        if (setting, profile) == ("auto", "published"):
            weighed = [(window, self._at_own_rate(verdict)) for window, verdict in weighed]
        # Most can't reach the threshold in any document. A sure typo may still hold back another.
        least = _least_logit(threshold)
        weighed = [(w, v) for w, v in weighed if v.error >= least or v.option.candidate.confident]
        scored += (
            pair
            for pair in self._score(weighed, profile)
            if pair[1].score >= threshold and _is_change(*pair)
        )
        for window, candidate in scored:
            if candidate.score >= threshold:
                error = candidate.finding(window)
                if error.suggestions or error.label != SPELLING:
                    yield error

    def _at_own_rate(self, verdict: Verdict) -> Verdict:
        edit, error, option = verdict
        n_others = len(self.slips) - ((option.old, option.new) in self.slips)
        shift = rate_shift(self.n_chars, n_others)
        return Verdict(edit + shift, error + shift, option)

    def _score(self, weighed: Sequence[tuple[Window, Verdict]], profile: Profile) -> list[Placed]:
        if profile == "published":
            weighed = [(window, verdict) for window, verdict in weighed if _suits_editors(verdict)]
        # A learner repeats mistakes, so there the rest of the document proves nothing.
        likely = [v.option for _, v in weighed if v.error >= MIN_LOGIT and profile != "learner"]
        uses = dict(zip(map(id, likely), count_uses(self.windows, likely), strict=True))
        scored: list[Placed] = []
        terms: dict[str, list[Placed]] = {}
        words: dict[tuple[int, range], list[int]] = {}  # the places in `scored` of a word's typos
        for window, verdict in weighed:
            option, use = verdict.option, uses.get(id(verdict.option), Uses())
            candidate = _calibrated(verdict, use, profile)
            if not use.term:
                if option.candidate.confident and not option.rank:
                    word = word_at(option.mended, candidate.start)
                    words.setdefault((id(window), word), []).append(len(scored))
                scored.append((window, candidate))
            elif candidate.label == SPELLING or not option.is_substitution:
                terms.setdefault(use.term, []).append((window, candidate))
        # Each typo was scored with the others mended, so those of a word stand or fall together.
        # A whole idiom is no accident; a short word easily is.
        for (_, word), places in words.items():
            pick = max if len(word) >= IDIOM_LENGTH else min
            confident, score = pick((scored[i][1].confident, scored[i][1].score) for i in places)
            for i in places:
                scored[i] = scored[i][0], scored[i][1]._replace(score=score, confident=confident)
        return scored + [max(same, key=lambda placed: placed[1].score) for same in terms.values()]


@lru_cache
def _least_logit(threshold: float) -> float:
    return float(logit(np.array(threshold))) - SUPPORT if threshold > 1e-6 else -np.inf


def _suits_editors(verdict: Verdict) -> bool:
    """A slip. A wrong character is left to the spelling task, unless it is likelier than not."""
    option = verdict.option
    is_typo_again = option.is_substitution and option.candidate.label != SPELLING
    return (
        option.is_slip and not option.swaps_variants and not (is_typo_again and verdict.error < 0)
    )


def _is_change(window: Window, candidate: Candidate) -> bool:
    """In Traditional script, the suggestion that was scored may turn out as what is written."""
    best = candidate._replace(suggestions=candidate.suggestions[:1])
    return not (window.traditional and best.suggestions) or bool(best.finding(window).suggestions)


def _calibrated(verdict: Verdict, uses: Uses, profile: Profile) -> Candidate:
    option, candidate = verdict.option, verdict.option.candidate
    shift = SUPPORT * (uses.mended >= uses.written)
    if profile == "published" and uses.written > max(1, uses.mended):
        shift = RECURRENCE
    score, p_edit = sigmoid(np.array([verdict.error, verdict.edit]) + shift).tolist()
    suggestions = list(candidate.suggestions)
    if option.rank:
        suggestions.insert(0, suggestions.pop(option.rank))
    # Of a typo's suggestions, only the network's first has been read a second time.
    is_safe = (
        candidate.confident and not option.rank if candidate.label == SPELLING else option.is_slip
    )
    confident = is_safe and p_edit >= CONFIDENCE and not uses.term and not option.may_be_meant
    return candidate._replace(score=score, suggestions=suggestions, confident=confident)
