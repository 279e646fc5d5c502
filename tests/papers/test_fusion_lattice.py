"""The fusion lattice LSTM-CRF as a `spelling_detector`."""

import json
import pickle
from random import Random

import pytest
import spacy
from spacy.tokens import Doc

from spacy_cscerr.baselines.fusion_lattice import Lexicon
from spacy_cscerr.baselines.sound_kinds import score_by_kind, sound_kinds
from spacy_cscerr.cli.papers import evaluate_sounds
from spacy_cscerr.corpus.annotation import annotated, typo, typos
from spacy_cscerr.corpus.jsonl import write_passages
from spacy_cscerr.errors import InputError, ModelError
from spacy_cscerr.text.script import is_han

MODEL = "components.spelling_detector.model"


@pytest.fixture(scope="module")
def nlp(spelling_folder):
    return spacy.load(spelling_folder)


def untrained(**settings):
    nlp = spacy.blank("zh")
    model = {"@architectures": "spacy_cscerr.FusionLatticeLSTMCRF.v1", **settings}
    nlp.add_pipe("spelling_detector", config={"model": model})
    return nlp


def flagged(doc):
    return [error.start_char for error in doc._.spelling_errors]


def assert_knows(nlp, sample):
    for doc, passage in zip(nlp.pipe(p.text for p in sample), sample, strict=True):
        assert flagged(doc) == [error.start_char for error in passage.errors]


def test_the_config_learns_a_tiny_sample(nlp, spelling_sample):
    assert_knows(nlp, spelling_sample)
    doc = nlp("漂亮的努孩子。")
    [error] = doc._.spelling_errors
    assert 0.5 < error.score <= 1 and error.suggestions == []
    assert [token.text for token in doc if token._.is_error] == ["努"]
    assert [span.text for span in doc.spans["spelling"]] == ["努"]


@pytest.mark.parametrize("use_words", [True, False])
def test_the_ablations_learn_without_their_inputs(train_spelling, spelling_sample, use_words):
    nlp = spacy.load(train_spelling(use_pinyin=False, use_words=use_words))
    assert_knows(nlp, spelling_sample)
    checker = nlp.get_pipe("spelling_detector").checker
    assert not any("pinyin" in name or "syllables" in name for name in checker.state_dict())
    [[row]] = checker.read([nlp.make_doc("女孩子")])
    assert row.words == (["女孩", "女孩子", "孩子"] if use_words else [])


def test_traditional_text_spacing_and_word_tokens_keep_their_offsets(nlp):
    assert flagged(nlp("我門今天去學校。")) == [1]
    assert flagged(nlp(" 我 门今天去学校。")) == [3]
    doc = nlp(Doc(nlp.vocab, ["我门", "今天", "去", "学校", "。"], [False] * 5))
    assert flagged(doc) == [1] and doc[0]._.is_error


def test_long_text_is_read_in_windows(nlp):
    assert flagged(nlp("朋友很高心。\n" * 100)) == list(range(4, 700, 7))


def test_without_viterbi_each_han_character_is_scored_once(spelling_folder):
    nlp = spacy.load(spelling_folder, config={f"{MODEL}.viterbi": False})
    texts = ["", " \n", "only Latin 123", "😀", "好", "我们😀 use spaCy 学校𠀀" * 30]
    for text, doc in zip(texts, nlp.pipe(texts), strict=True):
        assert flagged(doc) == [i for i, char in enumerate(text) if is_han(char)]


def test_a_model_survives_bytes_pickling_and_a_bare_initialize(spelling_folder, spelling_sample):
    nlp = spacy.load(spelling_folder)
    assert_knows(pickle.loads(pickle.dumps(nlp)), spelling_sample)
    nlp.initialize()
    assert_knows(nlp, spelling_sample)
    assert_knows(untrained().from_bytes(nlp.to_bytes()), spelling_sample)


def test_an_error_that_only_traditional_script_shows_is_not_learnt(nlp):
    checker = nlp.get_pipe("spelling_detector").checker
    [[row]] = checker.read([nlp.make_doc("他的頭發很常")])
    assert checker.labels(row, typos("他的頭發很常", "他的頭髮很長")).tolist() == [0, 0, 0, 0, 0, 1]


def test_a_model_without_weights_says_how_to_train_it(tmp_path):
    untrained().to_disk(tmp_path)
    with pytest.raises(ModelError, match="spacy project run paper-fl-lstm-crf papers"):
        spacy.load(tmp_path)("我们")
    with pytest.raises(InputError, match="training examples"):
        untrained(use_words=False).initialize()


def test_unusable_settings_are_named(spelling_folder, tmp_path):
    with pytest.raises(ModelError, match="hidden_width = 64, but its weights have 200"):
        spacy.load(spelling_folder, config={f"{MODEL}.hidden_width": 64})
    with pytest.raises(ModelError, match="even"):
        untrained(hidden_width=7)
    with pytest.raises(ModelError, match="char_width"):
        untrained(char_width=0)
    with pytest.raises(InputError, match="absent.txt: No such file"):
        untrained(lexicon=str(tmp_path / "absent.txt")).initialize()


@pytest.mark.parametrize("seed", range(5))
def test_the_lexicon_finds_every_match(seed):
    random = Random(seed)
    words = {"".join(random.choices("一二三a", k=random.randint(1, 5))) for _ in range(60)}
    text = "".join(random.choices("一二三a", k=60))
    spans = [(i, j) for i in range(60) for j in range(i + 2, 61) if "a" not in text[i:j]]
    assert [*Lexicon(words).find(text)] == [(i, j) for i, j in spans if text[i:j] in words]


def test_the_default_lexicon_is_pkusegs():
    lexicon = Lexicon.from_pkuseg()
    assert len(lexicon.words) > 300_000
    assert {(0, 2), (4, 6)} <= set(lexicon.find("漂亮的努孩子"))


def test_typos_are_sorted_by_sound_as_in_the_papers_examples():
    kinds = sound_kinds(annotated("交是太學", [*typos("交是太", "叫思小"), typo(3)]))
    assert kinds == {0: "homophone", 1: "near_homophone", 2: "other", 3: "other"}


def test_a_kind_is_scored_on_its_passages_without_other_typos():
    scores = score_by_kind(
        [
            ({0: "homophone", 1: "other"}, [typo(0), typo(5)]),
            ({2: "homophone"}, [typo(2)]),
            ({}, [typo(1)]),
        ]
    )
    assert scores["homophone"] == {"n_gold": 2, "char_p": 2 / 3, "char_r": 1, "char_f": 0.8}
    assert scores["other"] == {"n_gold": 1, "char_p": 0, "char_r": 0, "char_f": 0}


def test_evaluate_sounds_reports_each_kind(spelling_folder, spelling_sample, tmp_path):
    write_passages(tmp_path / "set.jsonl", spelling_sample)
    evaluate_sounds(tmp_path / "set.jsonl", str(spelling_folder), tmp_path / "scores.json")
    report = json.loads((tmp_path / "scores.json").read_text())
    assert {kind: (s["n_gold"], s["char_f"]) for kind, s in report.items()} == {
        "homophone": (1, 1),
        "near_homophone": (2, 1),
    }
    with pytest.raises(InputError, match="not a file"):
        evaluate_sounds(tmp_path, str(spelling_folder))
