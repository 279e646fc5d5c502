from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, Span
from spacy.training import Example
from thinc.api import Adam
from torch import nn

from spacy_cscerr import InputError, TextError
from spacy_cscerr.corpus.stream import make_example, mix_passages
from spacy_cscerr.runtime.folders import is_table
from spacy_cscerr.tokens.annotate import get_errors, get_gold_errors
from spacy_cscerr.types import Passage

ENCODER = Path(__file__).parents[2] / "assets/encoder"
TEXT = "我们明天一起去公园看花。"
# The sentence is correct, so only training can make a model say these.
LESSONS = {
    "spelling_detector": [TextError(10, 11, "spelling", suggestions=["画"])],
    "grammar_diagnoser": [
        TextError(0, 4, "W", suggestions=["明天我们"]),
        TextError(4, 6, "R", suggestions=[""]),
        TextError(7, 9, "S", suggestions=["学校"]),
        TextError(10, 10, "M", suggestions=["桃"]),
    ],
}


@pytest.mark.parametrize("name", LESSONS)
def test_a_component_learns_from_the_encoder_and_keeps_it_on_disk(name, tmp_path):
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("zh")
    pipe = nlp.add_pipe(name, config={"threshold": 0.5})
    pipe.initialize(list, encoder=ENCODER)
    before = pipe.checker.get_weights()
    example = make_example(nlp, Passage(TEXT, LESSONS[name]), pipe.task)
    assert get_errors(nlp(TEXT), pipe.task) == []
    optimizer = Adam(0.0007, use_averages=False)
    losses = [nlp.update([example], sgd=optimizer)[name] for _ in range(25)]
    assert losses[-1] < losses[0] / 4

    errors = get_errors(nlp(TEXT), pipe.task)
    said = [TextError(e.start_char, e.end_char, e.label, 1, e.suggestions[:1]) for e in errors]
    assert said == LESSONS[name]
    scores = nlp.evaluate([example])
    assert scores.get("spelling_char_f", scores.get("cged_position_f")) == 1
    after = pipe.checker.get_weights()
    tables = [name for name in after.arrays if is_table(name)]
    assert tables and all(np.array_equal(after.arrays[n], before.arrays[n]) for n in tables)
    nlp.to_disk(tmp_path)
    assert get_errors(spacy.load(tmp_path)(TEXT), pipe.task) == errors


def test_a_bare_initialize_keeps_the_weights(both):
    nlp = spacy.blank("zh")
    nlp.add_pipe("spelling_detector")
    nlp.initialize()
    assert nlp("他己经到了。")._.spelling_errors == both("他己经到了。")._.spelling_errors != []


def test_dropout_reaches_torch_and_empty_batches_do_no_harm():
    nlp = spacy.blank("zh")
    pipe = nlp.add_pipe("grammar_diagnoser")
    examples = [make_example(nlp, Passage(text), "grammar") for text in ("", "abc")]
    assert pipe.update(examples, drop=0.3, sgd=Adam()) == {"grammar_diagnoser": 0}
    assert {m.p for m in pipe.checker.modules() if isinstance(m, nn.Dropout)} == {0.3}


def test_spans_and_token_flags_serve_as_gold(both):
    doc = Doc(both.vocab, ["他", "己经", "喜", "这个"], [False] * 4)
    doc[1]._.is_error = True
    doc.spans["cged"] = [Span(doc, 3, 4, "M"), Span(doc, 1, 2, "S")]
    assert get_gold_errors(doc, "spelling") == [TextError(1, 3, "spelling")]
    assert get_gold_errors(doc, "grammar") == [TextError(1, 3, "S"), TextError(4, 4, "M")]
    doc.spans["cged"] = [Span(doc, 0, 1, "typo")]
    with pytest.raises(InputError, match="M, R, S or W"):
        get_gold_errors(doc, "grammar")


def test_scores_ignore_the_tokenization_of_the_gold(both):
    reference = Doc(both.vocab, ["他", "己经", "到家", "了。"], [False] * 4)
    reference._.spelling_errors = [TextError(1, 2, "spelling", suggestions=["已"])]
    scores = both.evaluate([Example(both.make_doc(reference.text), reference)])
    assert scores["spelling_char_f"] == scores["spelling_correction_f"] == 1


def test_a_source_as_written_keeps_its_own_errors_unlabelled(write, tmp_path):
    row = '{"text": "天气是很好。", "errors": [[2, 3, "R", [""]]], "correction": "天气很好。"}\n'
    write("real.jsonl", row)
    source = {"files": ["real.jsonl"], "share": 1, "noise": {"typo_rate": 0, "grammar_rate": 0}}
    mended, written = (
        next(mix_passages(tmp_path, {"real": source | {"as_written": choice}}, 0))
        for choice in (False, True)
    )
    assert (mended.text, written.text, written.errors) == ("天气很好。", "天气是很好。", [])


def test_a_mixture_follows_its_shares_with_fresh_errors(write, tmp_path):
    sentence = "我们明天上午在会议室讨论这个问题。"
    write("text/a.txt", f"{sentence}\n" * 50)
    write("real.jsonl", '{"text": "他己经到了。", "errors": [[1, 2, "spelling", ["已"]]]}\n')
    sources = {
        "real": {"files": ["real.jsonl"], "share": 1},
        "made": {"files": ["text/*.txt"], "share": 3, "noise": {"typo_rate": 0.1}},
        "absent": {"files": ["user.jsonl"], "share": 9},
    }
    first, again = (
        [p for p, _ in zip(mix_passages(tmp_path, sources, 1), range(800), strict=False)]
        for _ in "12"
    )
    made = [passage for passage in first if passage.correction == sentence]
    assert first == again and 550 < len(made) < 650
    assert len({passage.text for passage in made}) > 100
    with pytest.raises(InputError, match="no training data"):
        next(mix_passages(tmp_path / "nowhere", sources, 1))
