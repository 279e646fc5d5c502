import pickle

import pytest
import spacy

from spacy_cscerr.errors import InputError, ModelError

TEXT = "他今天上课又迟道了，软件还没按装好。"
PAIRS = {"软件": "程序"}


def make(name="spelling_detector", **config):
    nlp = spacy.blank("zh")
    return nlp, nlp.add_pipe(name, config=config)


def flagged(nlp):
    return [TEXT[e.start_char : e.end_char] for e in nlp(TEXT)._.spelling_errors]


def test_settings_and_attributes():
    nlp, pipe = make(ignore=["遲道"], replacements=PAIRS)
    assert "道" not in flagged(nlp) and "程序" in nlp(TEXT)._.corrected
    pipe.ignore, pipe.replacements = [], {}
    assert "道" in flagged(nlp) and "软件" not in flagged(nlp)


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


def test_any_term_survives_the_config_file(tmp_path):
    pairs = {"a.b": "$c", "X=1": "二", "[甲]": "5%", "# 乙: 丙": "true", "10": "1"}
    nlp, _ = make(ignore=["$5", "{x}"], replacements=pairs)
    nlp.to_disk(tmp_path)
    pipe = spacy.load(tmp_path).get_pipe("spelling_detector")
    assert (pipe.ignore, pipe.replacements) == (("$5", "{x}"), pairs)


def test_assigned_terms_survive_bytes_and_pickle():
    nlp, pipe = make()
    pipe.ignore, pipe.replacements = {"迟道"}, PAIRS
    expected = flagged(nlp)
    assert "软件" in expected and "道" not in expected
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
