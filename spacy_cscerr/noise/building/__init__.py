"""Count error tables from correct text and, where there are any, labelled passages."""

from collections.abc import Iterable, Mapping
from itertools import islice

from ...errors import InputError
from ...types import Passage
from ..sounds import Sounds
from ..tables import ErrorTables
from ..words import is_han_word
from .aligned import align
from .characters import count_readings, find_similar_shapes
from .grammar_counts import GrammarCounts
from .text_counts import TextCounts
from .typo_counts import TypoCounts

MAX_WORDS, MAX_SEQUENCES = 80_000, 15_000


def build_tables(
    texts: Iterable[str],
    *,
    learner: Iterable[Passage] = (),
    native: Iterable[Passage] = (),
    strokes: Mapping[str, str] | None = None,
    similar_shapes: Mapping[str, str] | None = None,
) -> ErrorTables:
    """Count error tables. Only `texts` is required; all input may be in either script.

    Args:
        texts: Correct passages. They are read once, so a stream will do.
        learner: Training passages by learners, with spelling or grammar errors labelled.
        native: The same by native writers.
        strokes: Character to its strokes in writing order, one symbol each.
        similar_shapes: Character to a string of its look-alikes.
    """
    text = TextCounts(texts)
    if not any(map(is_han_word, text.word_counts)):
        raise InputError("The text holds no Chinese. Give correct Chinese text, a passage a line.")
    word_counts = dict(islice(text.word_counts.items(), MAX_WORDS))
    sequences = text.sequences(MAX_SEQUENCES)
    syllable_chars, word_readings = count_readings(word_counts)
    sounds = Sounds(syllable_chars, word_readings, {}, {})
    shapes = find_similar_shapes(strokes or {}, similar_shapes or {}, sounds)

    typos, grammar = TypoCounts(sounds, {*word_counts, *sequences}, shapes), GrammarCounts()
    for style, passages in (("learner", learner), ("native", native)):
        for passage in align(passages):
            typos.add(style, passage)
            grammar.add(style, passage)
    return ErrorTables(
        word_counts=word_counts,
        sequence_counts=sequences,
        word_pairs=text.word_pairs(),
        related_words=text.related_words(),
        syllable_chars=syllable_chars,
        word_readings=word_readings,
        similar_shapes=shapes,
        confusions=typos.confusions(),
        typo_proneness=typos.proneness(),
        grammar_rates=grammar.rates(),
        grammar_choices=grammar.choices(),
        mixes={
            style: {"spelling": typos.mix(style), "grammar": grammar.mix(style)}
            for style in ("learner", "native")
        },
    )
