"""What a verifier says about the suspects of a batch, and the verdicts that follow."""

from collections.abc import Mapping, Sequence
from itertools import chain
from math import log

from ...types import PROFILES, Profile, Task
from ..calibrator import Features
from ..detector import Reading
from ..features import Option, option_features, options_of
from ..findings import CONFIDENCE
from ..profiles import Proposal, Proposals, Verdict, verdicts_of
from ..spelling.rereading import mend
from .cloze import Verifier
from .features import cloze_features
from .suggestions import own_options
from .suspects import Questions, can_verify, find_suspects

N_SUGGESTIONS = 3
MAX_DEFICIT = 4.0  # of a suggestion's logit below the best one's, for it to be shown
SURE_LOGIT = log(CONFIDENCE / (1 - CONFIDENCE))

Verdicts = Mapping[Profile, Verdict]


class Review:
    """
    Attributes:
        options: For each task, those that the verifier has read: the lattice's, and its own.
    """

    def __init__(self, reading: Reading, verifier: Verifier, proposals: Proposals) -> None:
        self._reading, self._verifier, self._proposals = reading, verifier, proposals
        windows = reading.batch.windows
        typos = [
            {typo.start: typo for _, typo, _ in own if typo.confident}
            for own in proposals.get("spelling", [[] for _ in windows])
        ]
        self._questions = Questions(typos)
        self.options = {
            task: [*filter(can_verify, options_of(reading, suspects))]
            for task, suspects in find_suspects(reading, proposals).items()
        }
        asked = chain.from_iterable(map(self._questions.about, chain(*self.options.values())))
        texts = [window.text for window in map(mend, windows, typos, strict=True)]
        self._answers = verifier.fill(texts, [blank for blank, _ in chain(*asked)])
        for options in self.options.values():
            guesses = [(o, self._answers[self._questions.about(o)[1][0][0]]) for o in options]
            options += own_options(reading, verifier, guesses)

    def features(self, task: Task, options: Sequence[Option]) -> Features:
        answers = [
            [
                [(self._answers[blank], self._verifier.id_of(char)) for blank, char in side]
                for side in sides
            ]
            for sides in map(self._questions.about, options)
        ]
        own = cloze_features(task, options, answers, self._reading.detector.statistics)
        return option_features(self._reading, task, options) | own

    def revised(self, task: Task) -> list[list[Proposal]]:
        """Each window's proposals, with the verifier's verdicts on those that it has read."""
        earlier, options = self._proposals[task], self.options[task]
        revised = [{proposal.candidate[:3]: proposal for proposal in own} for own in earlier]
        read: dict[tuple[int, tuple[int, int, str]], list[Verdicts]] = {}
        if options:
            profiles = self._reading.detector.verified_profiles[task]
            verdicts = verdicts_of(profiles, self.features(task, options), options)
            for option, verdict in zip(options, verdicts, strict=True):
                read.setdefault((option.row, option.candidate[:3]), []).append(verdict)
        for (row, place), verified in read.items():
            before = revised[row][place].verdicts if place in revised[row] else None
            best = {profile: _best(profile, verified, before) for profile in PROFILES}
            window = self._reading.batch.windows[row]
            revised[row][place] = Proposal(window, best["draft"].option.candidate, best)
        return [[*own.values()] for own in revised]


def _best(profile: Profile, verified: Sequence[Verdicts], before: Verdicts | None) -> Verdict:
    """The verdict on the best suggestion, whose candidate lists the next best after it."""
    verdicts = [own[profile] for own in verified]
    if before and not can_verify(before[profile].option):
        verdicts.append(before[profile])
    best, *others = sorted(verdicts, key=lambda verdict: -verdict.edit)
    least = best.edit - MAX_DEFICIT
    # BERT has learnt the commonest typos, such as 己经, so its mild doubt says little.
    if before and (own := before[profile]).edit >= SURE_LOGIT and best.edit > 0:
        best = own if own.option.new == best.option.new else best
    shown = [best, *(other for other in others if other.edit >= least)]
    candidate = best.option.candidate._replace(
        suggestions=[v.option.candidate.suggestions[v.option.rank] for v in shown[:N_SUGGESTIONS]],
        confident=best.option.candidate.confident and not best.option.rank,
    )
    return best._replace(option=best.option._replace(candidate=candidate, rank=0))
