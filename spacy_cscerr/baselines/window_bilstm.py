"""The Bi-LSTM diagnoser as a grammar model, which reads tagged documents as rows of words."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from spacy.tokens import Doc
from torch import Tensor
from torch.nn import functional as F

from ..detection.grammar.tags import label_of
from ..errors import InputError, ModelError
from ..text.script import is_han
from ..text.vocab import BOS, EOS, STOPS
from ..text.windows import Window, split_windows
from ..types import GRAMMAR_LABELS, MISSING, SELECTION, WORD_ORDER, Errors, TextError
from .from_scratch import FromScratchChecker, Symbols
from .nn.window_bilstm import WindowBiLSTM, WindowBiLSTMShape

# No segmenter leaves this many different characters single without finding one longer word.
MANY_CHARACTERS = 30
HOW_TO_TAG = (
    "Add it after a word segmenter and a tagger: `spacy-cscerr add-tagger` does that with "
    "zh_core_web_sm (`python -m spacy download zh_core_web_sm`)."
)


@dataclass(frozen=True, slots=True)
class WordRow:
    """The words of a window. Word i covers the positions from `bounds[i]` to `bounds[i + 1]`."""

    window: Window
    bounds: list[int]
    tags: list[str]

    def __len__(self) -> int:
        return len(self.tags)

    @property
    def words(self) -> list[str]:
        return [self.window.text[start:end] for start, end in pairwise(self.bounds)]

    def words_at(self, start: int, end: int) -> slice:
        """The words that these positions touch. A gap goes to the word after it, if any."""
        first = bisect_right(self.bounds, start) - 1
        return slice(first, min(len(self), max(first + 1, bisect_left(self.bounds, end))))


def _rows_of(doc: Doc) -> list[WordRow]:
    windows = split_windows(doc.text)
    if not windows:
        return []
    token_starts, tag_keys = doc.to_array(["IDX", "TAG"]).T
    if not tag_keys.any():
        raise InputError(f"The Bi-LSTM diagnoser needs words with `token.tag_`. {HOW_TO_TAG}")
    token_starts, strings, rows = token_starts.astype(np.int64), doc.vocab.strings, []
    for window in windows:
        tokens = np.searchsorted(token_starts, window.offsets, "right") - 1
        tokens, starts = np.unique(tokens, return_index=True)
        tags = [strings[key] for key in tag_keys[tokens].tolist()]
        rows.append(WordRow(window, [*starts.tolist(), len(window.text)], tags))
    return rows


class WindowBiLSTMGrammar(FromScratchChecker[WordRow]):
    """Labels each word M, R and S/W or not. It suggests nothing.

    Args:
        positive_weight: The factor on the loss of a word that has the error (equation 6).
        min_word_count: Words that training meets less often are UNK.
    """

    task = "grammar"
    architecture = "spacy_cscerr.WindowBiLSTM.v1"
    workflow = "paper-bilstm"

    def __init__(
        self, shape: WindowBiLSTMShape, positive_weight: float, min_word_count: int
    ) -> None:
        super().__init__(shape)
        if shape.window_size % 2 == 0:
            raise ModelError("window_size must be odd, so that a word is its window's centre.")
        if positive_weight <= 0:
            raise ModelError(f"positive_weight must be above 0, not {positive_weight}.")
        self.positive_weight, self.min_word_count = positive_weight, min_word_count
        self.labels = GRAMMAR_LABELS if shape.separate_word_order else GRAMMAR_LABELS[:-1]

    def read(self, docs: Sequence[Doc]) -> list[list[WordRow]]:
        """From each document's own tokens and fine-grained tags."""
        rows = list(map(_rows_of, docs))
        if all(len(row) == len(row.window.text) for own in rows for row in own):
            chars = {char for own in rows for row in own for char in row.window.text}
            if sum(map(is_han, chars)) >= MANY_CHARACTERS:
                raise InputError(f"The Bi-LSTM diagnoser needs words, not characters. {HOW_TO_TAG}")
        return rows

    def count_symbols(self, rows: list[WordRow]) -> dict[str, Symbols]:
        return {
            "words": Symbols.count((w for row in rows for w in row.words), self.min_word_count),
            "tags": Symbols.count(tag for row in rows for tag in row.tags),
        }

    def build_network(self) -> WindowBiLSTM:
        n_words, n_tags = len(self.symbols["words"]), len(self.symbols["tags"])
        return WindowBiLSTM(self.shape, n_words, n_tags, len(self.labels))

    def encode(self, rows: list[WordRow]) -> list[Tensor]:
        """The arguments of the network."""
        reach = self.shape.window_size // 2
        tables = (
            self.symbols["words"].encode_rows([row.words for row in rows]),
            self.symbols["tags"].encode_rows([row.tags for row in rows]),
        )
        margins, symbols = ((reach, reach), (0, 0)), ((BOS, EOS), (0, 0))
        padded = [np.pad(ids, margins, constant_values=symbols) for ids in tables]
        return [self.tensor(array) for array in (*padded, [len(row) for row in rows])]

    def decode(self, rows: list[WordRow], threshold: float) -> Errors:
        scores = self.network(*self.encode(rows)).sigmoid().cpu().numpy()
        return [
            [*self.row_errors(row, scores[: len(row), i], threshold)] for i, row in enumerate(rows)
        ]

    def row_errors(
        self, row: WordRow, scores: NDArray[Any], threshold: float
    ) -> Iterator[TextError]:
        """Errors from the taggers' outputs, (words, taggers). A run scores as its lowest word."""
        words = row.words
        is_chinese = np.array([all(map(is_han, word)) for word in words])
        is_closing = np.array([word in STOPS for word in words]) & np.r_[False, is_chinese[:-1]]
        is_owned = np.array([start in row.window.own for start in row.bounds[:-1]])
        for label, column in zip(self.labels, scores.T, strict=True):
            flagged = (column >= threshold) & is_owned
            if label == MISSING:
                for i in np.flatnonzero(flagged & (is_chinese | is_closing)):
                    gap = row.bounds[i]
                    yield row.window.error(gap, gap, label, column[i], [], False)
                continue
            edges = np.flatnonzero(np.diff(flagged & is_chinese, prepend=False, append=False))
            for first, end in edges.reshape(-1, 2):
                is_order = label == SELECTION and WORD_ORDER not in self.labels and end - first > 1
                span, score = (row.bounds[first], row.bounds[end]), column[first:end].min()
                yield row.window.error(*span, WORD_ORDER if is_order else label, score, [], False)

    def targets(self, row: WordRow, errors: list[TextError]) -> NDArray[np.float32]:
        """1 where a word has a tagger's error, (words, taggers)."""
        targets = np.zeros((len(row), len(self.labels)), np.float32)
        for error in errors:
            if positions := row.window.positions(error.start_char, error.end_char):
                label = label_of(error) if label_of(error) in self.labels else SELECTION
                end = positions[0] if label == MISSING else positions[1]
                targets[row.words_at(positions[0], end), self.labels.index(label)] = 1
        return targets

    def batch_loss(self, rows: list[WordRow], gold: Errors) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, torch.cpu._is_avx512_bf16_supported()):
            logits = self.network(*self.encode(rows))
        targets, counted = np.zeros((2, *logits.shape), np.float32)
        for i, (row, errors) in enumerate(zip(rows, gold, strict=True)):
            targets[: len(row), i], counted[: len(row), i] = self.targets(row, errors), 1
        return F.binary_cross_entropy_with_logits(
            logits,
            self.tensor(targets),
            self.tensor(counted),
            reduction="sum",
            pos_weight=self.tensor(float(self.positive_weight)),
        )
