import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, Span
from spacy.training import Example
from thinc.api import Adam
from torch import nn

from spacy_cscerr import InputError, TextError
from spacy_cscerr.corpus.stream import make_example
from spacy_cscerr.pipeline.assembly import assemble_pipeline
from spacy_cscerr.pipeline.loading import SIZES
from spacy_cscerr.runtime.folders import is_table, read_folder, write_folder
from spacy_cscerr.runtime.weights import Weights
from spacy_cscerr.tokens.annotate import get_errors, get_gold_errors
from spacy_cscerr.types import TASKS, Passage

TEXT = "我们今天去医院检查身体。"
# The sentence is correct, so only training can make a model say these.
LESSONS = {
    "spelling_detector": [TextError(10, 11, "spelling", suggestions=["题"])],
    "grammar_diagnoser": [
        TextError(0, 4, "W", suggestions=["今天我们"]),
        TextError(4, 5, "R", suggestions=[""]),
        TextError(5, 7, "S", suggestions=["学校"]),
        TextError(9, 9, "M", suggestions=["的"]),
    ],
}


@pytest.fixture
def untuned(tiny_folder, tmp_path):
    """A component on the tiny network, without calibrators to doubt what it learns."""
    weights = read_folder(tiny_folder)
    write_folder(tmp_path / "start", Weights(weights.arrays, weights.meta | {"profiles": {}}))

    def make(name, **options):
        spacy.util.fix_random_seed(0)
        nlp = spacy.blank("zh")
        model = {k: size for k, size in weights.meta["sizes"].items() if k in SIZES}
        pipe = nlp.add_pipe(name, config={"threshold": 0.5, "model": model})
        pipe.initialize(list, encoder=tmp_path / "start", **options)
        return nlp, pipe

    return make


def said(nlp, task):
    errors = get_errors(nlp(TEXT), task)
    return [TextError(e.start_char, e.end_char, e.label, 1, e.suggestions[:1]) for e in errors]


def teach(nlp, examples):
    optimizer = Adam(0.01, use_averages=False)
    return [sum(nlp.update(examples, sgd=optimizer).values()) for _ in range(60)]


@pytest.mark.parametrize("name", LESSONS)
def test_a_component_learns_alone_and_keeps_it_on_disk(untuned, name, tmp_path):
    nlp, pipe = untuned(name)
    before = pipe.checker.get_weights()
    example = make_example(nlp, Passage(TEXT, LESSONS[name]), [pipe.task])
    assert said(nlp, pipe.task) == []
    losses = teach(nlp, [example])
    assert losses[-1] < losses[0] / 4 and said(nlp, pipe.task) == LESSONS[name]
    scores = nlp.evaluate([example])
    assert scores.get("spelling_char_f", scores.get("cged_position_f")) == 1
    after = pipe.checker.get_weights()
    tables = [name for name in after.arrays if is_table(name)]
    assert tables and all(np.array_equal(after.arrays[n], before.arrays[n]) for n in tables)
    nlp.to_disk(tmp_path / "out")
    assert spacy.load(tmp_path / "out")(TEXT)._.findings == nlp(TEXT)._.findings
    # The other task's head went untrained, so it must not be offered.
    assert assemble_pipeline([str(tmp_path / "out")], "alone").pipe_names == [name]


def test_a_joint_component_learns_for_both(untuned, tmp_path, passes):
    nlp, _ = untuned("spelling_detector", joint=True)
    typos, others = LESSONS.values()
    teach(nlp, [make_example(nlp, Passage(TEXT, others + typos), TASKS)])
    nlp.to_disk(tmp_path / "out")
    nlp = assemble_pipeline([str(tmp_path / "out")], "joint")
    nlp.get_pipe("grammar_diagnoser").threshold = 0.5
    assert said(nlp, "spelling") == typos and len(passes) == 1
    assert said(nlp, "grammar")[:-1] == others


def test_training_one_component_leaves_the_other_as_it_was(load_tiny):
    nlp, text = load_tiny(threshold=0), "老师己经去医院检查身体。"
    before = nlp(text)
    example = make_example(nlp, Passage(text), TASKS)
    nlp.update([example], sgd=Adam(0.01, use_averages=False), exclude=["grammar_diagnoser"])
    after = nlp(text)
    assert after._.grammar_errors == before._.grammar_errors != []
    assert after._.spelling_errors != before._.spelling_errors


def test_the_adversarial_callback_reaches_a_disabled_component(untuned):
    nlp, pipe = untuned("grammar_diagnoser")
    examples = [make_example(nlp, Passage(TEXT, LESSONS[pipe.name]), ["grammar"])]

    def loss():
        spacy.util.fix_random_seed(0)
        return nlp.update(examples, sgd=False)[pipe.name]

    plain = loss()
    with nlp.select_pipes(disable=[pipe.name]):  # as `spacy train` does with a sourced one
        spacy.registry.callbacks.get("spacy_cscerr.Adversarial.v1")(size=0.05)(nlp)
    assert loss() > plain


def test_a_bare_initialize_keeps_the_weights(tiny, load_tiny):
    nlp, text = load_tiny(), "老师己经去医院检查身体。"
    nlp.initialize()
    assert nlp(text)._.findings == tiny(text)._.findings != []


def test_dropout_reaches_torch_and_empty_batches_do_no_harm(untuned):
    nlp, pipe = untuned("grammar_diagnoser")
    examples = [make_example(nlp, Passage(text), ["grammar"]) for text in ("", "abc")]
    assert pipe.update(examples, drop=0.3, sgd=Adam()) == {"grammar_diagnoser": 0}
    assert {m.p for m in pipe.checker.modules() if isinstance(m, nn.Dropout)} == {0.3}


def test_spans_and_token_flags_serve_as_gold(tiny):
    doc = Doc(tiny.vocab, ["他", "己经", "喜", "这个"], [False] * 4)
    doc[1]._.is_error = True
    doc.spans["cged"] = [Span(doc, 3, 4, "M"), Span(doc, 1, 2, "S")]
    assert get_gold_errors(doc, "spelling") == [TextError(1, 3, "spelling")]
    assert get_gold_errors(doc, "grammar") == [TextError(1, 3, "S"), TextError(4, 4, "M")]
    doc.spans["cged"] = [Span(doc, 0, 1, "typo")]
    with pytest.raises(InputError, match="M, R, S or W"):
        get_gold_errors(doc, "grammar")


def test_scores_ignore_the_tokenization_of_the_gold(tiny):
    reference = Doc(tiny.vocab, ["老师", "己经", "去医院", "检查身体。"], [False] * 4)
    reference._.spelling_errors = [TextError(2, 3, "spelling", suggestions=["已"])]
    scores = tiny.evaluate([Example(tiny.make_doc(reference.text), reference)])
    assert scores["spelling_char_f"] == scores["spelling_correction_f"] == 1
