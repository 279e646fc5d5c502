"""A tiny corpus, and both papers' configs trained on it."""

from pathlib import Path

import pytest
import spacy
import torch
from spacy.cli.train import train
from spacy.tokens import Doc

from spacy_cscerr.baselines.tagger import write_tagged
from spacy_cscerr.corpus.annotation import annotated, typos
from spacy_cscerr.corpus.jsonl import write_passages
from spacy_cscerr.types import Passage, TextError

CONFIGS = Path(__file__).parents[2] / "papers" / "configs"
LEXICON = "漂亮 孩子 女孩 女孩子 我们 学校 朋友 高兴 今天 那里 哪里 野餐 不错"
TYPOS = {
    "漂亮的努孩子。": "漂亮的女孩子。",
    "我门今天去学校。": "我们今天去学校。",
    "我们今天去学校。": "我们今天去学校。",
    "朋友很高心。": "朋友很高兴。",
    "朋友很高兴。": "朋友很高兴。",
    "漂亮的女孩子去那里野餐。": "漂亮的女孩子去那里野餐。",
}
GRAMMAR = {
    "他们/PN 高兴/VA 。/PU": [TextError(2, 2, "M")],
    "他们/PN 很/AD 高兴/VA 。/PU": [],
    "爸爸/NN 也/AD 是/VC 了/AS 军人/NN 。/PU": [TextError(4, 5, "R")],
    "我们/PN 举办/VV 晚饭/NN 。/PU": [TextError(2, 4, "S")],
    "我们/PN 学校/NN 去/VV 。/PU": [TextError(2, 5, "W")],
    "我们/PN 去/VV 学校/NN 。/PU": [],
}


def make_tagged(vocab, line):
    """A document from `word/TAG` items."""
    words, tags = zip(*(item.rsplit("/", 1) for item in line.split(" ")), strict=True)
    return Doc(vocab, list(words), [False] * len(words), tags=list(tags))


@pytest.fixture(scope="session")
def tagged():
    return make_tagged


@pytest.fixture(scope="session")
def grammar_sample():
    return GRAMMAR


@pytest.fixture(scope="session")
def spelling_sample():
    return [annotated(wrong, typos(wrong, right)) for wrong, right in TYPOS.items()]


@pytest.fixture(scope="session")
def train_config(tmp_path_factory):
    def run(config, corpus, model, **settings):
        output = tmp_path_factory.mktemp("trained")
        component = "grammar_diagnoser" if "bilstm" in config else "spelling_detector"
        overrides = {f"components.{component}.model.{k}": v for k, v in model.items()}
        overrides |= {f"training.{name}": value for name, value in settings.items()}
        n_threads = torch.get_num_threads()
        torch.set_num_threads(1)  # such small steps only lose time to more
        try:
            train(CONFIGS / config, output, overrides=overrides | {"paths.corpus": str(corpus)})
        finally:
            torch.set_num_threads(n_threads)
        return output / "model-last"

    return run


@pytest.fixture(scope="session")
def train_spelling(tmp_path_factory, train_config, spelling_sample):
    corpus = tmp_path_factory.mktemp("sighan")
    write_passages(corpus / "train.jsonl", spelling_sample)
    write_passages(corpus / "dev" / "spelling" / "held_out.jsonl", spelling_sample)
    lexicon = corpus / "words.txt"

    def run(**model):
        lexicon.write_text(LEXICON.replace(" ", "\n"), "utf-8")
        model |= {"lexicon": str(lexicon)}
        folder = train_config("fl_lstm_crf.cfg", corpus, model, max_epochs=40, dropout=0.1)
        lexicon.unlink()  # a trained model must do without it
        return folder

    return run


@pytest.fixture(scope="session")
def train_grammar(tmp_path_factory, train_config):
    corpus, vocab = tmp_path_factory.mktemp("tocfl"), spacy.blank("zh").vocab
    docs = {doc.text: doc for doc in (make_tagged(vocab, line) for line in GRAMMAR)}
    passages = [Passage(*pair) for pair in zip(docs, GRAMMAR.values(), strict=True)]
    write_tagged(corpus / "train.spacy", passages * 2, docs)
    write_tagged(corpus / "dev.spacy", passages, docs)
    return lambda **model: train_config("bilstm.cfg", corpus, model, max_steps=100, dropout=0.1)


@pytest.fixture(scope="session")
def spelling_folder(train_spelling):
    return train_spelling()


@pytest.fixture(scope="session")
def grammar_folder(train_grammar):
    return train_grammar()
