"""The Bi-LSTM diagnoser as a `grammar_diagnoser`, on hand-built words and tags."""

import math

import numpy as np
import pytest
import spacy
import torch
from spacy.tokens import Doc

from spacy_cscerr.baselines.tagger import (
    EitherScriptTokenizer,
    build_tagged_doc_reader_v1,
    load_tagger,
    write_tagged,
)
from spacy_cscerr.cli.papers import add_tagger
from spacy_cscerr.errors import InputError, ModelError
from spacy_cscerr.text.vocab import BOS, EOS, UNK
from spacy_cscerr.tokens.annotate import get_errors
from spacy_cscerr.types import Passage, TextError

SENTENCE = "我们/PN 今天/NT 去/VV 学校/NN OK/X 玩/VV 。/PU"


@pytest.fixture(scope="module")
def nlp(grammar_folder):
    return spacy.load(grammar_folder)


@pytest.fixture
def checker(nlp):
    return nlp.get_pipe("grammar_diagnoser").checker


def spans(errors):
    return sorted((error.start_char, error.end_char, error.label) for error in errors)


def assert_knows(nlp, tagged, sample):
    docs = nlp.pipe(tagged(nlp.vocab, line) for line in sample)
    assert [spans(doc._.grammar_errors) for doc in docs] == [*map(spans, sample.values())]


def test_the_config_learns_a_tiny_sample(nlp, tagged, grammar_sample):
    assert_knows(nlp, tagged, grammar_sample)
    doc = nlp(tagged(nlp.vocab, "我們/PN 學校/NN 去/VV 。/PU"))
    assert [(span.text, span.label_) for span in doc.spans["cged"]] == [("學校去", "W")]


def test_word_order_can_have_its_own_tagger(train_grammar, tagged, grammar_sample):
    nlp = spacy.load(train_grammar(separate_word_order=True))
    assert len(nlp.get_pipe("grammar_diagnoser").checker.network.heads) == 4
    assert_knows(nlp, tagged, grammar_sample)


def test_long_text_is_read_in_windows(nlp, tagged):
    doc = nlp(tagged(nlp.vocab, " ".join(["我们/PN 举办/VV 晚饭/NN 。/PU \n/_SP"] * 100)))
    assert spans(doc._.grammar_errors) == [(i, i + 2, "S") for i in range(2, 800, 8)]


def test_a_cut_inside_a_sentence_reports_each_gap_once(grammar_folder, tagged):
    nlp = spacy.load(grammar_folder, config={"components.grammar_diagnoser.threshold": 0.0})
    doc = nlp(tagged(nlp.vocab, " ".join(["图书馆/NN 😀/X 学校/NN"] * 70)))
    gaps = [error.start_char for error in doc._.grammar_errors if error.label == "M"]
    assert gaps == [token.idx for token in doc if token.text != "😀"]


def test_text_without_chinese_needs_no_tags(nlp):
    docs = nlp.pipe(["", " \n", "only Latin 123", "😀"])
    assert [doc._.grammar_errors for doc in docs] == [[]] * 4


def test_a_run_of_one_word_is_s_and_a_longer_one_w(nlp, checker, tagged):
    [[row]] = checker.read([tagged(nlp.vocab, SENTENCE)])
    scores = np.array(
        [[0.9, 0.9, 0, 0, 0.9, 0, 0.9], [0, 0.9, 0.9, 0, 0, 0, 0.9], [0.9, 0, 0.6, 0.8, 0.9, 0, 0]]
    )
    errors = list(checker.row_errors(row, scores.T, 0.5))
    gaps = [(0, 0, "M"), (2, 2, "M"), (10, 10, "M")]
    assert spans(errors) == sorted([*gaps, (2, 5, "R"), (0, 2, "S"), (4, 7, "W")])
    assert [error.score for error in errors if error.label == "W"] == [0.6]


def test_an_error_labels_every_word_that_it_touches(nlp, checker, tagged):
    [[row]] = checker.read([tagged(nlp.vocab, SENTENCE)])
    gaps = [TextError(3, 3, "M"), TextError(11, 11, "M")]
    others = [TextError(1, 3, "R"), TextError(0, 1, "S"), TextError(4, 7, "W")]
    targets = checker.targets(row, gaps + others)
    assert [np.flatnonzero(column).tolist() for column in targets.T] == [[1], [0, 1], [0, 2, 3]]


def test_windows_reach_past_a_sentence_into_bos_and_eos(nlp, checker, tagged):
    rows = checker.read([tagged(nlp.vocab, "鲸/XX"), tagged(nlp.vocab, SENTENCE)])
    words, tags, _ = checker.encode([row for [row] in rows])
    assert words[:7, 0].tolist() == tags[:7, 0].tolist() == [BOS] * 3 + [UNK] + [EOS] * 3


def test_the_loss_weights_the_positives(grammar_folder, tagged):
    nlp = spacy.load(grammar_folder)
    checker = nlp.get_pipe("grammar_diagnoser").checker
    for head in checker.network.heads:
        for parameter in head[-1].parameters():
            torch.nn.init.zeros_(parameter)
    [rows] = checker.read([tagged(nlp.vocab, SENTENCE)])
    loss = checker.batch_loss(rows, [[TextError(0, 4, "R")]]).item()
    assert loss == pytest.approx((19 + 2 * checker.positive_weight) * math.log(2))


def test_without_tags_or_words_it_says_what_to_add(nlp):
    with pytest.raises(InputError, match="token.tag_.*add-tagger"):
        nlp("我们去学校。")
    chars = [chr(0x4E00 + i) for i in range(40)]
    with pytest.raises(InputError, match="words, not characters.*zh_core_web_sm"):
        nlp(Doc(nlp.vocab, chars, [False] * 40, tags=["NN"] * 40))
    with pytest.raises(ModelError, match="spacy download zh_core_web_sm"):
        load_tagger("zh_not_installed")


def test_a_model_without_weights_says_how_to_train_it(tagged):
    nlp = spacy.blank("zh")
    config = {"model": {"@architectures": "spacy_cscerr.WindowBiLSTM.v1"}}
    nlp.add_pipe("grammar_diagnoser", config=config)
    with pytest.raises(ModelError, match="spacy project run paper-bilstm papers"):
        nlp(tagged(nlp.vocab, SENTENCE))


def test_a_tagged_file_keeps_the_errors_out_of_the_input(nlp, tagged, tmp_path):
    doc, errors = tagged(nlp.vocab, SENTENCE), [TextError(1, 3, "R")]
    write_tagged(tmp_path / "a.spacy", [Passage(doc.text, errors)], {doc.text: doc})
    [example] = build_tagged_doc_reader_v1(tmp_path / "a.spacy")(spacy.blank("zh"))
    assert " ".join(f"{token.text}/{token.tag_}" for token in example.predicted) == SENTENCE
    assert get_errors(example.reference, "grammar") == errors
    assert not example.predicted.user_data and not example.predicted.spans


def test_the_tokenizer_keeps_the_text_and_simplifies_the_norms(nlp):
    doc = EitherScriptTokenizer(nlp.vocab)("去 學校\n")
    assert doc.text == "去 學校\n"
    assert [token.norm_ for token in doc] == ["去", "学", "校", "\n"]


def test_add_tagger_makes_a_pipeline_for_plain_text(grammar_folder, tmp_path):
    tagger = spacy.blank("zh")
    tagger.add_pipe("attribute_ruler", name="tags").add([[{}]], {"TAG": "NN"})
    tagger.to_disk(tmp_path / "tagger")
    add_tagger(str(grammar_folder), tmp_path / "whole", str(tmp_path / "tagger"))
    nlp = spacy.load(tmp_path / "whole")
    assert nlp.pipe_names == ["tags", "grammar_diagnoser"]
    assert isinstance(nlp.tokenizer, EitherScriptTokenizer)
    assert "cged" in nlp("我們去學校。").spans
