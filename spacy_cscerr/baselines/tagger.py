"""The words and part-of-speech tags that the Bi-LSTM diagnoser reads."""

from collections.abc import Callable

import spacy
from spacy.lang.zh import ChineseTokenizer, Segmenter
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import ModelError
from ..text.script import to_simplified

TAGGER = "zh_core_web_sm"
TOKENIZER = "spacy_cscerr.EitherScriptTokenizer.v1"
UNUSED_COMPONENTS = ("parser", "senter", "attribute_ruler", "ner")


class EitherScriptTokenizer(ChineseTokenizer):
    """Cuts a text where its Simplified form is cut, the only script that pkuseg was trained on.

    The tokens stay as written. Their norms, which a tagger reads, are Simplified.
    """

    def __call__(self, text: str) -> Doc:
        simplified = to_simplified(text)
        cut = super().__call__(simplified)
        if simplified == text:
            return cut
        words = [text[token.idx : token.idx + len(token)] for token in cut]
        doc = Doc(self.vocab, words, [bool(token.whitespace_) for token in cut])
        for token, simplified_token in zip(doc, cut, strict=True):
            token.norm_ = simplified_token.norm_
        return doc


@spacy.registry.tokenizers(TOKENIZER)
def build_either_script_tokenizer_v1(
    segmenter: Segmenter = Segmenter.pkuseg,
) -> Callable[[Language], EitherScriptTokenizer]:
    return lambda nlp: EitherScriptTokenizer(nlp.vocab, segmenter)


def load_tagger(name: str = TAGGER) -> Language:
    """The segmenter and the tagger of a Chinese pipeline, made to read either script."""
    overrides = {"nlp": {"tokenizer": {"@tokenizers": TOKENIZER}}}
    try:
        return spacy.load(name, exclude=UNUSED_COMPONENTS, config=overrides)
    except OSError as error:
        raise ModelError(
            f"The Bi-LSTM diagnoser needs words and tags, and {name} isn't installed. "
            f"Run `python -m spacy download {TAGGER}`."
        ) from error
