"""Sentences in Japanese, Cantonese or Classical Chinese, which the models would only spoil.

Japanese is told by its characters. The other two are told by a logistic regression over
characters, their pairs and the lengths of clauses, which scripts/fit_languages.py fits.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..text.layout import STOPS, without_spacing
from ..text.once import once
from ..text.ranges import Ranges
from ..text.script import HAN_END, HAN_START, code_points, fold_script
from ..text.segments import in_dictionary
from ..types import TextError

LANGUAGES = ("Cantonese", "Classical Chinese", "Japanese")
WEIGHTS_PATH = Path(__file__).with_name("languages.npy")  # int8; the last row is the bias
N_FEATURES = 1 << 17
WEIGHT_STEP = 1 / 16
MAX_CLAUSE = 12
POSSIBLE = 0.25  # the logit from which the edits of a sentence aren't confident
CLEAR = 2.0  # from which it speaks for its neighbours
SURE = np.array([4.0, 4.0, CLEAR])  # and from which it goes unchecked
MANDARIN_DOUBT = np.array([3.0, 3.0, 0.0])  # what a paragraph wholly in Mandarin adds to that
IDIOM_LOSS = 6.0  # of the Classical logit, in a sentence that is all idioms
CONTEXT_GAIN = 8.0  # what a paragraph or a document wholly in a language adds to the logit
MIN_LENGTHS = (2, 5)  # of Cantonese, and of Classical Chinese, which an idiom also is
SENTENCE = re.compile(rf"[^{STOPS}\n“”「」『』《》]+[{STOPS}]*")  # so is a quotation or a title
_FOUR_CHARACTERS = re.compile(r"\b\w{4}\b")


class Foreign(NamedTuple):
    """A sentence that is more likely in `language` than in Mandarin."""

    start_char: int
    end_char: int
    language: str
    is_sure: bool


class Languages:
    """Vets the errors of a text by its `Foreign` sentences."""

    def __init__(self, foreign: Sequence[Foreign]) -> None:
        self._sure = Ranges(sentence[:2] for sentence in foreign if sentence.is_sure)
        self._likely = Ranges(sentence[:2] for sentence in foreign)

    def vet(self, error: TextError, origin: int = 0) -> TextError | None:
        """For an error whose offsets count from `origin`."""
        span = origin + error.start_char, origin + max(error.end_char, error.start_char + 1)
        if self._sure.overlap(*span):
            return None
        return replace(error, confident=False) if self._likely.overlap(*span) else error


def find_foreign(texts: Sequence[str]) -> list[list[Foreign]]:
    """Those of each text. All are scored at once, which is much quicker for short ones."""
    readings = [without_spacing(text) for text in texts]
    origins = np.cumsum([0, *(len(written) + 1 for written, _ in readings)])
    joined = "\n".join(written for written, _ in readings)
    points = code_points(joined)
    spans = np.array([match.span() for match in SENTENCE.finditer(joined)], int).reshape(-1, 2)
    n_han = _sums(_is_han(points), spans)
    spans, n_han = spans[n_han > 0], n_han[n_han > 0]
    logits = _logits(joined, spans, n_han)
    found: list[list[Foreign]] = [[] for _ in texts]
    if not (logits > 0).any():
        return found
    owners = np.searchsorted(origins, spans[:, 0], "right") - 1
    paragraphs = np.searchsorted(np.flatnonzero(points == ord("\n")), spans[:, 0])
    opener = _after_zero(points)[spans[:, 0]]
    sizes = np.where(opener == ord("《"), 0, n_han)  # a title says nothing of its sentence
    shares = [_shares(logits >= CLEAR, sizes, groups) for groups in (paragraphs, owners)]
    mandarin = _shares(logits.max(axis=1, keepdims=True) <= 0, sizes, paragraphs)
    mandarin[np.isin(opener, code_points("“「『"))] = 0
    logits += CONTEXT_GAIN * np.maximum(*shares) ** 2
    is_sure = (logits >= SURE + MANDARIN_DOUBT * mandarin).any(axis=1)
    for i in np.flatnonzero(logits.max(axis=1) > POSSIBLE):
        offsets, (start, end) = readings[owners[i]][1], spans[i] - origins[owners[i]]
        verdict = LANGUAGES[logits[i].argmax()], bool(is_sure[i])
        found[owners[i]].append(Foreign(offsets[start], offsets[end - 1] + 1, *verdict))
    return found


def _logits(text: str, spans: NDArray[Any], n_han: NDArray[Any]) -> NDArray[np.float64]:
    """(sentences, languages): of each language against Mandarin, without the context."""
    weights, rows, points = _weights(), features(text), code_points(text)
    # The regression takes these for Cantonese, but chat in Mandarin is full of them.
    is_particle = np.isin(points, code_points("啦呀嘞"))
    rows[is_particle] = rows[1:][is_particle[:-1], 1] = 0
    fitted = (_sums(weights[rows].sum(axis=1), spans) + weights[-1]) * WEIGHT_STEP
    for i in np.flatnonzero(fitted[:, 1] > 0):
        clauses = _FOUR_CHARACTERS.findall(fold_script(text[slice(*spans[i])]))
        fitted[i, 1] -= IDIOM_LOSS * 4 * sum(map(in_dictionary, clauses)) / n_han[i]
    fitted = np.where(n_han[:, None] < MIN_LENGTHS, np.minimum(fitted, 0), fitted)
    japanese = _sums(_japanese_evidence(points), spans)
    # Kana means nothing to the regression, which would take the kanji for Classical Chinese.
    fitted[japanese >= CLEAR] = -np.inf
    return np.column_stack([fitted, japanese])


def features(text: str) -> NDArray[np.int64]:
    """(characters, 2): the rows of each character and of its pair with the one before.

    All that isn't Han counts as one character. The mark that ends a clause stands for its length
    and that of the clause before, since verse has clauses of one length.
    """
    written = code_points(fold_script(text)).astype(np.int64)
    is_han = _is_han(written)
    points = written * is_han
    previous = _after_zero(points)[:-1]
    pairs = previous * 0x9E3779B1 + points * 0x85EBCA6B
    edges = np.flatnonzero(np.diff(is_han, prepend=False, append=False))
    starts, ends = edges[::2], edges[1::2]
    lengths = np.minimum(ends - starts, MAX_CLAUSE)
    earlier = _after_zero(lengths)[:-1] * (_after_zero(written)[starts] == ord("，"))
    rows = np.column_stack([points, pairs >> 7]) % (N_FEATURES - 1) + 1
    rows *= np.column_stack([is_han, pairs > 0])
    rows[(points == previous) & (points == _after_zero(previous)[:-1])] = 0  # as in 好好好好
    is_closed = ends < len(text)
    rows[ends[is_closed], 0] = (lengths * (MAX_CLAUSE + 1) + earlier)[is_closed]
    return rows


def _is_han(points: NDArray[Any]) -> NDArray[np.bool_]:
    """With the extensions, where many Cantonese characters are."""
    return (points >= 0x3400) & (points < HAN_END) | (points >= 0x20000) & (points < 0x32000)


def _sums(values: NDArray[Any], spans: NDArray[Any]) -> NDArray[np.float64]:
    totals = np.concatenate([np.zeros((1, *values.shape[1:])), values]).cumsum(axis=0)
    return totals[spans[:, 1]] - totals[spans[:, 0]]


def _shares(
    is_foreign: NDArray[np.bool_], sizes: NDArray[Any], groups: NDArray[Any]
) -> NDArray[np.float64]:
    """(sentences, languages): the share of its group that other sentences have in a language."""
    amounts = np.column_stack([np.bincount(groups, column * sizes) for column in is_foreign.T])
    others = amounts[groups] - is_foreign * sizes[:, None]
    return others / np.bincount(groups, sizes)[groups, None].clip(1)


def _japanese_evidence(points: NDArray[Any]) -> NDArray[np.float64]:
    """Each run of hiragana counts most, since Chinese quotes whole words but not particles."""
    is_hiragana = (points >= 0x3041) & (points <= 0x3096)
    starts_run = is_hiragana & ~_after_zero(is_hiragana)[:-1] & (points != ord("の"))
    return _japanese_weights().take(points, mode="clip") + 2.0 * starts_run


@once
def _japanese_weights() -> NDArray[np.float32]:
    chars = "".join(map(chr, range(HAN_START, HAN_END)))

    def encodable(encoding: str) -> NDArray[np.bool_]:
        return code_points(chars.encode(encoding, "replace").decode(encoding)) == code_points(chars)

    first_level = bytes(b for row in range(0xB0, 0xD0) for c in range(0xA1, 0xFF) for b in (row, c))
    in_japanese = np.isin(code_points(chars), code_points(first_level.decode("euc_jp", "ignore")))
    in_chinese = encodable("gb2312") | encodable("big5")
    weights = np.zeros(HAN_END + 1, np.float32)
    weights[HAN_START:HAN_END] = 1.5 * (in_japanese & ~in_chinese) - 3 * (in_chinese & ~in_japanese)
    weights[0x3041:0x30FB] = 0.5
    weights[code_points("的了是在我他")] = -1.5
    return weights


@once
def _weights() -> NDArray[np.int8]:
    return np.load(WEIGHTS_PATH)


def _after_zero(values: NDArray[Any]) -> NDArray[Any]:
    """So that position i holds what came before it."""
    return np.concatenate([np.zeros(1, values.dtype), values])
