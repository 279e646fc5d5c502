"""Whose writing a text is, and what each candidate in it is worth under that profile."""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from ..text.layout import SENTENCE_END
from ..text.windows import Window
from ..types import PROFILES, Profile, Task
from .calibrator import Features
from .candidates import Candidate
from .detector import Profiles, Reading
from .features import Option, option_features, options_of
from .grammar.tags import STARTS, TYPO
from .probabilities import sigmoid

THRESHOLDS: dict[Profile, dict[Task, float]] = {
    "published": {"spelling": 0.32, "grammar": 0.12},
    "draft": {"spelling": 0.23, "grammar": 0.25},
    "learner": {"spelling": 0.28, "grammar": 0.14},
}
VERIFIED_PUBLISHED_THRESHOLD = 0.2  # of both tasks; a verifier leaves fewer alarms at each score
AUTO_PUBLISHED_THRESHOLD = 0.3  # fainter slips are seldom real: they are for who names the profile
WITHOUT_PROFILES: dict[Task, float] = {"spelling": 0.35, "grammar": 0.16}
# The Han characters that it takes to tell a learner, and to tell that a text is clean.
MIN_CHARS, MIN_CLEAN_CHARS = 100, 300
LEARNER_RATE = 0.009  # of errors other than typos, in a character, as the network expects them
MIN_EXPECTED = 0.1  # fainter doubts say more about a text's field than about its writer
# Different clear slips in a character: from which a text is a draft, and what `published` expects.
DRAFT_RATE, CLEAR_SLIP_RATE = 0.0025, 0.0005


class Verdict(NamedTuple):
    """The logits that a candidate is a real error, and that one of its suggestions mends it."""

    edit: float
    error: float
    option: Option


class Proposal(NamedTuple):
    """A candidate in its window. Without profiles, or if a list proposed it, it has no verdicts."""

    window: Window
    candidate: Candidate
    verdicts: dict[Profile, Verdict] | None


Proposals = dict[Task, list[list[Proposal]]]  # for each window of a batch


def expected_errors(reading: Reading) -> list[list[float]]:
    """For each window: its Han characters, and the errors but for typos that it seems to have."""
    batch, tags = reading.batch, sigmoid(reading.logits)
    tags *= tags >= MIN_EXPECTED
    others = tags[..., [*STARTS.values()]].sum(axis=-1) * (1 - tags[..., TYPO])
    # Subtitles and chat, which have no stops, look as broken to the network as a learner's essay.
    others *= [bool(SENTENCE_END.search(window.text)) for window in batch.windows]
    counted = batch.owned & batch.is_han
    return np.transpose([batch.sums_upto(x * counted)[-1] for x in (1, others)]).tolist()


def estimate_profile(n_chars: float, n_expected: float, n_slips: int) -> Profile:
    if n_chars >= MIN_CHARS and n_expected >= LEARNER_RATE * n_chars:
        return "learner"
    is_clean = n_chars >= MIN_CLEAN_CHARS and n_slips < max(2, DRAFT_RATE * n_chars)
    return "published" if is_clean else "draft"


def rate_shift(n_chars: float, n_slips: int) -> float:
    """What a text that seems cleaner than most takes off each logit of `published`.

    Its rate is estimated from a gamma prior, whose mean is half the profile's.
    """
    return min(0.0, log((1 + n_slips) / (2 + CLEAR_SLIP_RATE * n_chars)))


def weigh(
    reading: Reading, task: Task, proposed: Sequence[Sequence[Candidate]]
) -> list[list[Proposal]]:
    """Each window's candidates, with the best of their suggestions under each profile."""
    profiles, verdicts = reading.detector.profiles.get(task), {}  # type: ignore[var-annotated]
    if profiles and (options := options_of(reading, proposed)):
        features = option_features(reading, task, options)
        for option, own in zip(options, verdicts_of(profiles, features, options), strict=True):
            best = verdicts.setdefault(id(option.candidate), own)
            if option.rank:
                best |= {name: v for name, v in own.items() if v.edit > best[name].edit}
    return [
        [Proposal(window, candidate, verdicts.get(id(candidate))) for candidate in candidates]
        for window, candidates in zip(reading.batch.windows, proposed, strict=True)
    ]


def verdicts_of(
    profiles: Profiles, features: Features, options: Sequence[Option]
) -> Iterator[dict[Profile, Verdict]]:
    columns = []
    swaps_particles = np.array([option.swaps_particles for option in options])
    for profile in PROFILES:
        calibrators = profiles[profile]
        edit = calibrators["edit"].logits(features)
        edit = np.where(swaps_particles, calibrators["particle"].logits(features), edit)
        error = calibrators["error"].logits(features) if "error" in calibrators else edit
        columns.append(map(Verdict, edit.tolist(), error.tolist(), options, strict=True))
    return (dict(zip(PROFILES, row, strict=True)) for row in zip(*columns, strict=True))
