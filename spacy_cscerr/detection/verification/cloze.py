"""Ask a masked language model which character belongs in a blank."""

from collections.abc import Iterator, Sequence
from itertools import batched, chain, groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...runtime.int8 import Int8Runner, Runner
from ...runtime.weights import Weights
from ...text.script import is_han

SPECIAL_TOKENS = "[CLS]", "[SEP]", "[MASK]", "[UNK]"
REACH = 12  # tokens of context on each side
MIN_APART = 6  # tokens between two blanks of a pass
MAX_PASS = 48  # tokens. Attention is always this wide, so that rounding never depends on a batch
PASSES_AT_ONCE = 8
MAX_CACHED = 4096  # passes
MAX_TOKEN = 4  # characters that are read for each token of context
# Marks that bert-base-chinese lacks, and those that it met in their place.
STAND_INS = str.maketrans("“”‘’—…", "「」『』─⋯")

HIDDEN = "\0"  # as a `lead` or a `trail`: a character that is masked too, but not asked about
_HIDDEN_ID = -1

Tokens = tuple[int, ...]


class Blank(NamedTuple):
    """In the window `row`, `text[start:end]` becomes `lead`, a blank and `trail`."""

    row: int
    start: int
    end: int
    lead: str = ""
    trail: str = ""


class Verifier:
    """A masked language model. Threads may share one.

    Attributes:
        sha256: Of the checkpoint, by which a model finds the calibrators for it.
        is_han: For each token.
    """

    def __init__(self, name: str, weights: Weights, runner: Runner | None = None) -> None:
        from tokenizers.implementations import BertWordPieceTokenizer

        self.name, self.sha256, self._ids = name, weights.meta["sha256"], weights.meta["tokens"]
        self.run = runner or Int8Runner(weights)
        self.tokens = np.full(weights.meta["sizes"]["n_tokens"], "", object)
        self.tokens[[*self._ids.values()]] = [*self._ids]
        self.is_han = np.array([len(token) == 1 and is_han(token) for token in self.tokens])
        self._first, self._last, self._mask, self._unknown = map(self._ids.get, SPECIAL_TOKENS)
        self._tokenizer = BertWordPieceTokenizer(self._ids)
        self._tokenizer._tokenizer.encode_special_tokens = True  # a user's [MASK] is only text
        self._states: dict[Tokens, NDArray[Any]] = {}

    def id_of(self, char: str) -> int:
        return self._ids.get(char.translate(STAND_INS), self._unknown)

    def fill(self, texts: Sequence[str], blanks: Sequence[Blank]) -> dict[Blank, NDArray[Any]]:
        """The log-probability of each token in each blank."""
        plans = [
            plan
            for row, own in groupby(sorted({*blanks}), lambda blank: blank.row)
            for plan in self._plan(texts[row], own)
        ]
        if not plans:
            return {}
        states = self._read([tokens for tokens, _ in plans])
        [log_probabilities] = self.run("decode", np.concatenate(states))
        return dict(zip(chain(*(own for _, own in plans)), log_probabilities, strict=True))

    def _plan(self, text: str, blanks: Iterator[Blank]) -> list[tuple[Tokens, list[Blank]]]:
        """Passes and their blanks. A blank joins a pass where that costs less than a new one."""
        passes: list[tuple[list[int], list[Blank]]] = []
        for blank in blanks:
            filled = [*self._encode(blank.lead), self._mask, *self._encode(blank.trail)]
            for tokens, own in passes:
                between = self._encode(text[own[-1].end : blank.start])
                length = len(tokens) + len(between) + len(filled) + REACH + 1
                if MIN_APART <= len(between) <= 2 * REACH and length <= MAX_PASS:
                    tokens += between + filled
                    own.append(blank)
                    break
            else:
                before = self._encode(text[: blank.start][-REACH * MAX_TOKEN :])[-REACH:]
                passes.append(([self._first, *before, *filled], [blank]))
        return [
            (
                (
                    *tokens,
                    *self._encode(text[own[-1].end :][: REACH * MAX_TOKEN])[:REACH],
                    self._last,
                ),
                own,
            )
            for tokens, own in passes
        ]

    def _encode(self, text: str) -> list[int]:
        if text == HIDDEN:
            return [_HIDDEN_ID]
        return self._tokenizer.encode(text.translate(STAND_INS), add_special_tokens=False).ids

    def _read(self, passes: list[Tokens]) -> list[NDArray[Any]]:
        """The states at each pass's blanks."""
        if len(self._states) > MAX_CACHED:
            self._states = {}
        known = self._states  # another thread may start a new one
        for group in batched(
            (p for p in dict.fromkeys(passes) if p not in known), PASSES_AT_ONCE, strict=False
        ):
            tokens, lengths = np.concatenate(group), np.array([*map(len, group)], np.int32)
            in_pass = np.arange(MAX_PASS) < lengths[:, None]
            rows, slots = np.zeros(in_pass.shape, np.int64), np.flatnonzero(in_pass)
            rows[in_pass] = np.arange(len(tokens))
            masks = np.flatnonzero(tokens == self._mask)
            tokens[tokens == _HIDDEN_ID] = self._mask
            [states] = self.run("forward", tokens, slots % MAX_PASS, rows, lengths, slots, masks)
            ends = np.cumsum([own.count(self._mask) for own in group])
            known.update(zip(group, np.split(states, ends[:-1]), strict=True))
        return [known[tokens] for tokens in passes]
