"""Words and their neighbours in correct text."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count, islice

import numpy as np

from ...text.word_pairs import WordPairs
from ..words import BREAK, Words, is_han_word, tag_of
from .pair_counts import PairCounts

MAX_PAIRS = 1_000_000
_MAX_COUNTED_PAIRS = 12_000_000
_N_CONTEXT_WORDS, _N_RELATED_WORDS = 600, 16_000


class TextCounts:
    """Counts of words and of adjacent pairs, read in one pass and in bounded memory."""

    def __init__(self, texts: Iterable[str]) -> None:
        ids: dict[str, int] = defaultdict(count().__next__)
        ids[BREAK] = ids["。"]
        self._pairs = PairCounts(_MAX_COUNTED_PAIRS)
        lines = iter(texts)
        while chunk := list(islice(lines, 100_000)):
            words = Words(chunk).words
            self._pairs.add(np.fromiter(map(ids.__getitem__, words), np.int64, len(words)))
        self._words = [word for word in ids if word != BREAK]
        (self._first, self._second), self._counts = self._pairs.ids, self._pairs.counts
        totals = np.bincount(self._first, self._counts, len(self._words)).astype(np.int64)
        self._by_frequency = np.argsort(-totals, kind="stable")
        self.word_counts = {self._words[i]: int(totals[i]) for i in self._by_frequency}

    def _commonest_pairs(self) -> Iterable[tuple[str, str, int]]:
        for first, second, n in self._pairs.commonest(MAX_PAIRS):
            yield self._words[first], self._words[second], n

    def word_pairs(self) -> WordPairs:
        pairs = ((first, second) for first, second, _ in self._commonest_pairs())
        return WordPairs.from_pairs(pairs, min(MAX_PAIRS, len(self._counts)))

    def sequences(self, limit: int) -> dict[str, int]:
        """The commonest pairs of one-character words, which input methods offer like words."""
        found = (
            (first + second, n)
            for first, second, n in self._commonest_pairs()
            if n >= 5 and len(first) == len(second) == 1 and is_han_word(first + second)
        )
        return dict(islice(found, limit))

    def related_words(self) -> dict[str, list[str]]:
        """Near-synonyms: words with a shared character, one part of speech and like neighbours."""
        common = self._by_frequency[:_N_RELATED_WORDS]
        words = [self._words[i] for i in common]
        rank = np.full(len(self._words), len(self._words) + _N_CONTEXT_WORDS)
        rank[self._by_frequency] = np.arange(len(self._words))
        first, second = rank[self._first], rank[self._second]
        contexts = np.zeros((len(words), 2, _N_CONTEXT_WORDS), np.float32)
        for side, (word, context) in enumerate(((first, second), (second, first))):
            kept = (word < len(words)) & (context < _N_CONTEXT_WORDS)
            contexts[word[kept], side, context[kept]] = self._counts[kept]
        # Damping frequent contexts lets the telling ones count.
        flat = contexts.reshape(len(words), -1)
        vectors = np.sqrt(flat / np.sqrt(flat.sum(0) + 1))
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9

        groups = defaultdict(list)
        for row, text in enumerate(words):
            tag = tag_of(text)
            usable = len(text) <= 2 and is_han_word(text) and self.word_counts[text] >= 20
            if usable and tag[:2] not in ("nr", "ns", "nz", "nt", "m", "t", "r", "x"):
                # These join so many words that sharing one says nothing.
                for char in sorted(set(text) - set("是不有人来一")):
                    groups[char, tag[0]].append(row)
        scores: dict[str, dict[str, float]] = defaultdict(dict)
        for rows in groups.values():
            likeness = vectors[rows] @ vectors[rows].T
            for a, b in np.argwhere(likeness > 0.55).tolist():
                if a != b:
                    scores[words[rows[a]]][words[rows[b]]] = likeness[a, b]
        return {
            text: sorted(alike, key=alike.__getitem__, reverse=True)[:3]
            for text, alike in scores.items()
        }
