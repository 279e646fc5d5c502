"""Find training text that overlaps evaluation sets."""

from collections.abc import Iterable, Sequence
from itertools import compress, groupby
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from ..text.edits import apply_edits
from ..types import Passage
from .annotation import applicable
from .ngrams import FoldedTexts, GramIndex
from .sentences import join_passages, split_sentences

LONG_GRAM, SHORT_GRAM = 12, 8
SHARE_OF_TEXT, SHARE_OF_UNIT = 0.25, 0.5


class OverlapFilter:
    """Compares texts with the held-out units and their corrections.

    Punctuation and script are ignored. A text overlaps if it equals a unit, if the units have a
    quarter of its 12-grams, or if it has half the 12-grams of one unit. A text or unit of 8 to 11
    characters has no 12-gram; it overlaps if the other side has all its 8-grams.
    """

    def __init__(self, held_out: Iterable[Passage]) -> None:
        texts = list(dict.fromkeys(text for unit in held_out for text in _versions(unit)))
        units = FoldedTexts(texts)
        self._exact = set(units.fingerprints()) - {b""}
        self._long_grams = GramIndex(units, LONG_GRAM)
        self._short_grams = GramIndex(units, SHORT_GRAM)
        short_units = FoldedTexts(list(compress(texts, units.lengths < LONG_GRAM)))
        self._short_units = GramIndex(short_units, SHORT_GRAM)

    def overlapping_texts(self, texts: Sequence[str]) -> NDArray[np.bool_]:
        folded = FoldedTexts(texts)
        found = np.array([key in self._exact for key in folded.fingerprints()], bool)
        of_text, of_unit = self._long_grams.shares(folded)
        found |= (of_text >= SHARE_OF_TEXT) | (of_unit >= SHARE_OF_UNIT)
        found |= self._short_units.shares(folded)[1] == 1
        short = folded.lengths < LONG_GRAM
        found[short] |= self._short_grams.shares(FoldedTexts([*compress(texts, short)]))[0] == 1
        return found

    def overlapping(self, passages: Sequence[Passage]) -> NDArray[np.bool_]:
        """Per passage: whether its text or its correction overlaps."""
        texts = [text for passage in passages for text in _versions(passage)]
        found = self.overlapping_texts(texts)
        return found[::2] | found[1::2]

    def keep(self, passages: Sequence[Passage]) -> list[Passage]:
        return list(compress(passages, ~self.overlapping(passages)))

    def keep_sentences(self, paragraphs: Sequence[Passage]) -> list[Passage]:
        """Like `keep`, but an overlapping paragraph leaves its runs of unrelated sentences."""
        split = [split_sentences(paragraph) for paragraph in paragraphs]
        sentences = [sentence for group in split for sentence in group]
        leaked = self.overlapping(sentences)
        # Beside a leak, a differently corrected sentence of the same unit shares very little.
        folded = FoldedTexts([text for sentence in sentences for text in _versions(sentence)])
        suspect = (self._short_grams.shares(folded)[0] > 0) | (folded.lengths < LONG_GRAM)
        suspect = leaked | suspect[::2] | suspect[1::2]

        kept, end = [], 0
        hits = self.overlapping(paragraphs)
        for paragraph, group, hit in zip(paragraphs, split, hits, strict=True):
            start, end = end, end + len(group)
            if not (hit or leaked[start:end].any()):
                kept.append(paragraph)
                continue
            for dropped, run in groupby(zip(suspect[start:end], group, strict=True), itemgetter(0)):
                if not dropped:
                    kept.append(join_passages([sentence for _, sentence in run]))
        return self.keep(kept)


def _versions(passage: Passage) -> tuple[str, str]:
    """The text, and its correction as far as that is known."""
    text = passage.text
    return text, passage.correction or apply_edits(text, applicable(text, passage.errors))
