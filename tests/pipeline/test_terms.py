import pickle

import pytest
import spacy

from spacy_cscerr.errors import InputError, ModelError
from spacy_cscerr.pipeline.term_settings import TermSettings

TEXT = "他迫不急待地想用这个软件。"  # a listed idiom, which any weights find
PAIRS = {"软件": "程序"}


def make(name="spelling_detector", **config):
    nlp = spacy.blank("zh")
    return nlp, nlp.add_pipe(name, config=config)


def flagged(nlp):
    return [TEXT[e.start_char : e.end_char] for e in nlp(TEXT)._.spelling_errors]


def test_settings_and_attributes():
    nlp, pipe = make(ignore=["迫不急待"], replacements=PAIRS)
    assert "急" not in flagged(nlp) and "程序" in nlp(TEXT)._.corrected
    pipe.ignore, pipe.replacements = [], {}
    assert "急" in flagged(nlp) and "软件" not in flagged(nlp)


def test_the_diagnoser_calls_a_replacement_a_wrong_word():
    nlp, _ = make("grammar_diagnoser", threshold=1.0, replacements=PAIRS)
    doc = nlp(TEXT)
    assert [(span.text, span.label_) for span in doc.spans["cged"]] == [("软件", "S")]


def test_saved_terms_outlive_their_file_and_can_be_overridden(tmp_path):
    (names := tmp_path / "names.txt").write_text("迟道\n", "utf-16")
    nlp, _ = make(ignore=str(names), replacements=PAIRS)
    nlp.to_disk(tmp_path / "nlp")
    names.unlink()

    def load(**config):
        overrides = {"components": {"spelling_detector": config}}
        pipe = spacy.load(tmp_path / "nlp", config=overrides).get_pipe("spelling_detector")
        return pipe.ignore, dict(pipe.replacements)

    assert load() == (("迟道",), PAIRS)
    assert load(ignore=[]) == ((), PAIRS)
    assert load(replacements=[["甲", "乙"]]) == (("迟道",), {"甲": "乙"})
    assert load(replacements={"甲": "乙"}) == (("迟道",), PAIRS | {"甲": "乙"})


@pytest.mark.parametrize(
    "pairs",
    [{"a.b": "$c", "10": "1"}, [["X=1", "$二"], ["[甲]", "5%"], ["# 乙: 丙", "true"]]],
    ids=["dict", "keys that a dict can't have there"],
)
def test_any_term_survives_the_config_file(tmp_path, pairs):
    nlp, _ = make(ignore=["$5", "{x}"], replacements=pairs)
    nlp.to_disk(tmp_path)
    pipe = spacy.load(tmp_path).get_pipe("spelling_detector")
    assert (pipe.ignore, pipe.replacements) == (("$5", "{x}"), dict(pairs))


def test_a_key_that_an_earlier_python_garbled_is_restored():
    settings = TermSettings(None, {"X": '1 = "二"'})
    settings.restore(TermSettings(None, {"X=1": "二"}).to_json())
    assert settings.terms.replacements == {"X=1": "二"}


def test_assigned_terms_survive_bytes_and_pickle():
    nlp, pipe = make()
    pipe.ignore, pipe.replacements = {"迫不急待"}, PAIRS
    expected = flagged(nlp)
    assert "软件" in expected and "急" not in expected
    assert flagged(make()[0].from_bytes(nlp.to_bytes())) == expected
    assert flagged(pickle.loads(pickle.dumps(nlp))) == expected


def test_bad_terms_are_refused():
    nlp, pipe = make(ignore="nowhere.txt")
    with pytest.raises(InputError, match="nowhere.txt"):
        nlp(TEXT)
    with pytest.raises(ModelError, match="list of strings"):
        pipe.ignore = [1]
    with pytest.raises(ModelError, match="must pair"):
        pipe.replacements = ["己经"]
