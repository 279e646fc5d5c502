"""The words and part-of-speech tags that the Bi-LSTM diagnoser reads, and files that keep them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

import spacy
from spacy import registry
from spacy.lang.zh import ChineseTokenizer, Segmenter
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from ..corpus.stream import Reader
from ..errors import InputError, ModelError
from ..text.script import to_simplified
from ..tokens.annotate import set_errors
from ..types import Passage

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


def write_tagged(path: Path, passages: Iterable[Passage], tagged: Mapping[str, Doc]) -> None:
    """Write grammar passages on the tokens of `tagged`, which has a document for each text."""
    docs = DocBin(["ORTH", "TAG"], store_user_data=True)
    for passage in passages:
        doc = tagged[passage.text]
        set_errors(doc, passage.errors, "grammar")
        docs.add(doc)
    path.parent.mkdir(parents=True, exist_ok=True)
    docs.to_disk(path)


@registry.readers("spacy_cscerr.TaggedDocs.v1")
def build_tagged_doc_reader_v1(path: Path) -> Reader:
    """Examples whose inputs keep the words and tags of a `.spacy` file, but not its errors."""

    def read(nlp: Language) -> Iterator[Example]:
        if not Path(path).is_file():
            raise InputError(f"{path} is missing; `spacy-cscerr convert-paper` writes it.")
        for reference in DocBin(store_user_data=True).from_disk(path).get_docs(nlp.vocab):
            words = [token.text for token in reference]
            spaces = [bool(token.whitespace_) for token in reference]
            tags = [token.tag_ for token in reference]
            yield Example(Doc(nlp.vocab, words, spaces, tags=tags), reference)

    return read
