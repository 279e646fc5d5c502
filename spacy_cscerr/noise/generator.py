"""Write fresh errors into correct text."""

from array import array
from bisect import bisect
from collections.abc import Sequence
from random import Random
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..types import DEFAULT_GRAMMAR_RATE, DEFAULT_TYPO_RATE, Passage
from .candidates import CANDIDATE_KINDS
from .choice import Choice
from .draft import Draft
from .editing import EDITING_KINDS, EDITING_MIXES
from .kind import ErrorKind
from .learner import LEARNER_KINDS
from .native import NATIVE_KINDS
from .tables import ErrorTables, Weights
from .words import COMMA, is_han_word

_GRAMMAR_KINDS = {"learner": LEARNER_KINDS, "native": NATIVE_KINDS, "editing": EDITING_KINDS}
_TRIES_PER_ERROR = 40
_MAX_CACHED_WORDS = 400_000


class _WordWeights(dict[str, int]):
    """Each word's row in a matrix of weights, one column a kind of error."""

    def __init__(self, kinds: Sequence[ErrorKind]) -> None:
        self._kinds = kinds
        self._matrix = array("f")

    def __missing__(self, word: str) -> int:
        editable = word == COMMA or is_han_word(word)
        self._matrix.extend([kind.weight(word) if editable else 0.0 for kind in self._kinds])
        self[word] = len(self)
        return self[word]

    def cumulative(self, words: list[str]) -> NDArray[np.float64]:
        """Running sums of the weights, of shape (n_kinds, n_words)."""
        if len(self) > _MAX_CACHED_WORDS:
            self.clear()
            self._matrix = array("f")
        rows = np.fromiter(map(self.__getitem__, words), np.intp, len(words))
        matrix = np.frombuffer(self._matrix, np.float32).reshape(len(self), -1)
        return np.ascontiguousarray(matrix[rows].T).cumsum(axis=1, dtype=np.float64)


class ErrorGenerator:
    """Writes typos and grammar errors into correct text, and labels them exactly.

    Every call draws new errors; the same seed and the same calls give the same results. The
    errors of a call are spread over all its texts, in proportion to how error-prone each word is.

    Args:
        tables: The statistics to draw from; the bundled ones by default.
        seed: Seeds the stream of errors.
        typo_rate: Expected wrong characters per Han character.
        grammar_rate: Expected grammar errors per Han character.
        style: Whose errors to imitate: learners', fluent typists', or those left in edited text.
        shapes_only: Make every typo a look-alike character, as in scanned text.
        kinds: Kinds of grammar error of this style with their shares, in place of the tables' mix.
    """

    def __init__(
        self,
        tables: ErrorTables | None = None,
        *,
        seed: int = 0,
        typo_rate: float = DEFAULT_TYPO_RATE,
        grammar_rate: float = DEFAULT_GRAMMAR_RATE,
        style: Literal["learner", "native", "editing"] = "learner",
        shapes_only: bool = False,
        kinds: Weights | None = None,
    ) -> None:
        for name, rate in (("typo", typo_rate), ("grammar", grammar_rate)):
            if not 0 <= rate <= 1:
                raise InputError(
                    f"The {name} rate counts errors per character: give 0 to 1, not {rate}."
                )
        if style not in _GRAMMAR_KINDS:
            raise InputError(f"The style must be 'learner', 'native' or 'editing', not {style!r}.")
        if unknown := sorted(set(kinds or ()) - set(_GRAMMAR_KINDS[style])):
            raise InputError(
                f"The {style} style has no {unknown[0]!r} errors; choose from "
                f"{', '.join(_GRAMMAR_KINDS[style])}."
            )
        tables = tables or ErrorTables.bundled()
        if shapes_only and not tables.similar_shapes:
            raise InputError(
                "These error tables list no similar shapes. Build them with a stroke table."
            )
        self._random = Random()
        self.reseed(seed)
        self._kinds: list[ErrorKind] = []
        self._stages: list[tuple[float, Weights, dict[str, int]]] = []
        mixes = EDITING_MIXES if style == "editing" else tables.mixes[style]
        typo_mix = {"shape": 1.0} if shapes_only else mixes["spelling"]
        # Grammar goes first: its long spans would find less room among the typos.
        for rate, mix, classes in (
            (grammar_rate, kinds or mixes["grammar"], _GRAMMAR_KINDS[style]),
            (typo_rate, typo_mix, CANDIDATE_KINDS),
        ):
            if rate:
                columns = {name: len(self._kinds) + i for i, name in enumerate(mix)}
                self._kinds += [classes[name](tables, self._random) for name in mix]
                self._stages.append((rate, mix, columns))
        self._weights = _WordWeights(self._kinds)

    def reseed(self, seed: int) -> None:
        """Go on as a new generator with this seed would, but with the caches already filled."""
        self._random.seed(str(seed))  # the text tells -1 from 1
        self._counts = np.random.default_rng(self._random.getrandbits(64))

    def corrupt(self, texts: Sequence[str]) -> list[Passage]:
        """One passage for each text: its corrupted form, the errors, and itself as `correction`."""
        if isinstance(texts, str):
            raise InputError("corrupt takes a list of texts: pass [text] for a single one.")
        draft = Draft(texts)
        if self._stages:
            n_han = draft.batch.count_han()
            cumulative = self._weights.cumulative(draft.batch.words)
            for rate, mix, columns in self._stages:
                sites = {name: cumulative[column].data for name, column in columns.items()}
                possible = Choice({name: mix[name] for name in mix if sites[name][-1]})
                n_wanted = int(self._counts.binomial(n_han, rate)) if possible.total else 0
                # Text can run out of places for errors, so failures are limited too.
                n_failures_left = 4 + n_wanted // 2
                while n_wanted > 0 and n_failures_left:
                    name = possible.draw(self._random)
                    n_made = self._place(self._kinds[columns[name]], sites[name], draft)
                    n_wanted -= n_made
                    n_failures_left -= not n_made
        return draft.passages()

    def _place(self, kind: ErrorKind, cumulative: Sequence[float], draft: Draft) -> int:
        """Try words until the error takes, so that fussy kinds keep their share of the mix."""
        for _ in range(_TRIES_PER_ERROR):
            i = bisect(cumulative, self._random.random() * cumulative[-1])
            if (edit := kind.edit(draft.batch, i)) and (n_made := draft.add(edit)):
                return n_made
        return 0
