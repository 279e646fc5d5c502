"""Passages with words and tags as spaCy files, so that a corpus is tagged only once."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from spacy import registry
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from ..corpus.stream import Reader
from ..errors import InputError
from ..tokens.annotate import set_errors
from ..types import Passage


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
