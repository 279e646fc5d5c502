"""spaCy's character tokenizer, in linear time."""

import re

from spacy.lang.zh import ChineseTokenizer, Segmenter
from spacy.language import Language
from spacy.tokens import Doc

_TOKEN = re.compile(r"(\S|\s+)((?<=\S) |)")


class LinearChineseTokenizer(ChineseTokenizer):
    """Gives the very same tokens. The original copies the rest of the text for each one, which
    on a million characters takes longer than checking them."""

    def __call__(self, text: str) -> Doc:
        if self.segmenter != Segmenter.char:
            return super().__call__(text)
        tokens = _TOKEN.findall(text)
        return Doc(self.vocab, [word for word, _ in tokens], [bool(space) for _, space in tokens])


def speed_up_tokenizer(nlp: Language) -> None:
    """Replace the tokenizer if it is the one of `spacy.blank("zh")`; leave any other alone."""
    if type(nlp.tokenizer) is ChineseTokenizer and nlp.tokenizer.segmenter == Segmenter.char:
        nlp.tokenizer = LinearChineseTokenizer(nlp.vocab, Segmenter.char)
