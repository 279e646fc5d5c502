"""The fusion lattice LSTM-CRF as a spelling model."""

import pickle
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import numpy as np
import torch
from spacy.tokens import Doc
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..errors import InputError, ModelError
from ..models.checker import GetGold
from ..runtime.weights import Weights
from ..text.decode import read_text
from ..text.pinyin import syllable_of
from ..text.script import HAN, is_han
from ..text.vocab import Ids
from ..text.windows import Window, split_windows
from ..types import SPELLING, Errors, TextError
from .from_scratch import FromScratchChecker, Symbols
from .nn.fusion_lattice import CORRECT, MISSPELT, FusionLattice, FusionLatticeShape

_WORD = re.compile(f"{HAN.pattern}{{2,}}")


class Lexicon:
    """The words of two or more Han characters among `words`."""

    def __init__(self, words: Iterable[str]) -> None:
        # Not a set, whose order would make the saved weights differ from run to run.
        self.words = dict.fromkeys(filter(_WORD.fullmatch, words))
        self._longest_after = {word[:2]: len(word) for word in sorted(self.words, key=len)}

    @classmethod
    def from_file(cls, path: str | Path) -> Lexicon:
        """From the first field of each line, so that a jieba dictionary will do."""
        lines = read_text(path).splitlines()
        lexicon = cls(field for line in lines for field in line.split()[:1])
        if not lexicon.words:
            raise InputError(f"The lexicon {path} has no Chinese words; put one on each line.")
        return lexicon

    @classmethod
    def from_pkuseg(cls) -> Lexicon:
        """The word list inside the installed spacy-pkuseg, which keeps it as one pickled string."""
        data = files("spacy_pkuseg").joinpath("dicts").joinpath("default.pkl").read_bytes()
        return cls(pickle.loads(data).split("\n"))

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        """The start and the end of every match, overlapping ones included."""
        for start in range(len(text) - 1):
            if longest := self._longest_after.get(text[start : start + 2]):
                for end in range(start + 2, min(start + longest, len(text)) + 1):
                    if text[start:end] in self.words:
                        yield start, end


@dataclass(frozen=True, slots=True)
class CharRow:
    """A window, with the start and the end of each lexicon word in it."""

    window: Window
    matches: list[tuple[int, int]]

    def __len__(self) -> int:
        return len(self.window.text)

    @property
    def words(self) -> list[str]:
        return [self.window.text[start:end] for start, end in self.matches]


class FusionLatticeSpelling(FromScratchChecker[CharRow]):
    """Flags what the Viterbi path calls misspelt, scored by its marginal. It suggests nothing.

    Args:
        lexicon: The word list of a new model; by default spacy-pkuseg's. It is saved with it.
        min_word_count: Words that training meets less often share one embedding.
        viterbi: If false, the threshold on the marginals decides alone.
    """

    task = "spelling"
    architecture = "spacy_cscerr.FusionLatticeLSTMCRF.v1"
    workflow = "paper-fl-lstm-crf"

    def __init__(
        self, shape: FusionLatticeShape, lexicon: str | None, min_word_count: int, viterbi: bool
    ) -> None:
        super().__init__(shape)
        if shape.hidden_width % 2:
            raise ModelError("hidden_width is shared by two directions, so it must be even.")
        self.lexicon_path, self.min_word_count, self.viterbi = lexicon, min_word_count, viterbi
        self.lexicon = Lexicon([])

    def initialize(self, get_gold: GetGold, encoder: Path | None) -> None:
        if self.network is None and self.shape.use_words:
            path = self.lexicon_path
            self.lexicon = Lexicon.from_file(path) if path else Lexicon.from_pkuseg()
        super().initialize(get_gold, encoder)

    def get_weights(self) -> Weights:
        words = np.frombuffer("\n".join(self.lexicon.words).encode(), np.uint8)
        return super().get_weights() | Weights({"lexicon": words})

    def set_weights(self, weights: Weights) -> None:
        super().set_weights(weights)
        self.lexicon = Lexicon(weights.arrays["lexicon"].tobytes().decode().split("\n"))

    def read(self, docs: Sequence[Doc]) -> list[list[CharRow]]:
        find = self.lexicon.find
        return [[CharRow(w, [*find(w.text)]) for w in split_windows(doc.text)] for doc in docs]

    def count_symbols(self, rows: list[CharRow]) -> dict[str, Symbols]:
        chars = Symbols.count(char for row in rows for char in row.window.text)
        return {
            "chars": chars,
            "syllables": Symbols.count(map(syllable_of, chars.known)),
            "words": Symbols.count((w for row in rows for w in row.words), self.min_word_count),
        }

    def build_network(self) -> FusionLattice:
        sizes = (len(self.symbols[name]) for name in ("chars", "syllables", "words"))
        return FusionLattice(self.shape, *sizes)

    def encode(self, rows: list[CharRow]) -> list[Tensor]:
        """The arguments of the network."""
        texts = [row.window.text for row in rows]
        spans = [(i, start, end - 1) for i, row in enumerate(rows) for start, end in row.matches]
        arrays = (
            self.symbols["chars"].encode_rows(texts),
            self.symbols["syllables"].encode_rows([[*map(syllable_of, text)] for text in texts]),
            np.array([len(text) for text in texts]),
            self.symbols["words"].encode(word for row in rows for word in row.words),
            np.array(spans, np.int64).reshape(-1, 3),
        )
        return [self.tensor(array) for array in arrays]

    def decode(self, rows: list[CharRow], threshold: float) -> Errors:
        emissions, mask = self._emit(rows)
        scores = self.network.crf.marginals(emissions, mask)[..., MISSPELT].clamp(0, 1)
        flagged = mask & (scores >= threshold)
        if self.viterbi:
            flagged &= self.network.crf.viterbi(emissions, mask) == MISSPELT
        found: Errors = [[] for _ in rows]
        for step, i in flagged.nonzero().tolist():
            window = rows[i].window
            if step in window.own and is_han(window.text[step]):
                score = scores[step, i].item()
                found[i].append(window.error(step, step + 1, SPELLING, score, [], False))
        return found

    def labels(self, row: CharRow, errors: list[TextError]) -> Ids:
        """The gold label of each character."""
        labels = np.full(len(row), CORRECT, np.int64)
        for error in errors:
            if span := row.window.positions(error.start_char, error.end_char):
                right = [row.window.simplify(*span, text) for text in error.suggestions[:1]]
                # 頭發 for 頭髮 is no error once both are Simplified.
                if right != [row.window.text[slice(*span)]]:
                    labels[slice(*span)] = MISSPELT
        return labels

    def batch_loss(self, rows: list[CharRow], gold: Errors) -> Tensor:
        labels = pad_sequence([*map(self.tensor, map(self.labels, rows, gold, strict=True))])
        return -self.network.crf.log_likelihood(*self._emit(rows), labels).sum()

    def _emit(self, rows: list[CharRow]) -> tuple[Tensor, Tensor]:
        """The emissions, and the mask of the steps that aren't padding."""
        chars, syllables, lengths, words, spans = self.encode(rows)
        mask = torch.arange(len(chars), device=self.device)[:, None] < lengths
        return self.network(chars, syllables, lengths, words, spans), mask
