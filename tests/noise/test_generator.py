from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_cscerr.errors import InputError
from spacy_cscerr.noise import ErrorGenerator, ErrorTables
from spacy_cscerr.text.edits import apply_edits
from spacy_cscerr.text.script import is_han, script_leaning, to_traditional
from spacy_cscerr.text.variants import is_variant

SENTENCES = [
    "我昨天在图书馆看了一本很有意思的书，今天还想再去。",
    "这个问题非常复杂，我们需要在办公室认真地讨论解决的办法。",
    "博物馆从2020年起对公众免费开放，每天都有很多人来参观。",
    "他跑得很快，已经把比赛的唯一一块金牌拿到了手里。",
]
STYLES = ["learner", "native", "editing"]


def errors_of(passages):
    return [(p.text[e.start_char : e.end_char], e, p) for p in passages for e in p.errors]


pieces = st.one_of(
    st.sampled_from(SENTENCES + [to_traditional(sentence) for sentence in SENTENCES]),
    st.text(st.characters(min_codepoint=0x4E00, max_codepoint=0x9FFF), max_size=6),
    st.text(st.characters(exclude_categories=[]), max_size=4),
    st.sampled_from(["\n", "\r\n", "\0", "\ud800", "的", "，", "好好"]),
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    texts=st.lists(st.lists(pieces, max_size=5).map("".join), max_size=4),
    seed=st.integers(),
    rate=st.sampled_from([0.02, 0.2, 1.0]),
    style=st.sampled_from(STYLES),
)
def test_undoing_the_labelled_edits_restores_any_text(texts, seed, rate, style):
    generator = ErrorGenerator(seed=seed, typo_rate=rate, grammar_rate=rate, style=style)
    passages = generator.corrupt(texts)
    assert [passage.correction for passage in passages] == texts
    for passage in passages:
        assert apply_edits(passage.text, passage.errors) == passage.correction
        bounds = [at for error in passage.errors for at in (error.start_char, error.end_char)]
        assert bounds == sorted(bounds)
    for wrong, error, _ in errors_of(passages):
        (right,) = error.suggestions
        assert wrong != right
        assert all(is_han(char) or char == "，" for char in wrong + right)
        assert {
            "spelling": len(wrong) == len(right) == 1,
            "M": not wrong,
            "R": not right,
            "S": wrong and right,
            "W": len(wrong) == len(right) and wrong in right * 2,
        }[error.label]


def test_a_seed_fixes_a_stream_of_fresh_errors():
    first, second = ErrorGenerator(seed=3), ErrorGenerator(seed=3)
    stream = [first.corrupt(SENTENCES * 20) for _ in range(2)]
    assert stream == [second.corrupt(SENTENCES * 20) for _ in range(2)]
    assert stream[0] != stream[1]
    assert stream[0] != ErrorGenerator(seed=4).corrupt(SENTENCES * 20)


@pytest.mark.parametrize(
    "style, labels", [("learner", "MRSW"), ("native", "MRW"), ("editing", "MRSW")]
)
def test_rates_count_errors_per_han_character(style, labels):
    texts = SENTENCES * 500
    n_han = sum(map(is_han, "".join(texts)))
    passages = ErrorGenerator(typo_rate=0.02, grammar_rate=0.01, style=style).corrupt(texts)
    counts = Counter(error.label for _, error, _ in errors_of(passages))
    assert counts.pop("spelling") / n_han == pytest.approx(0.02, rel=0.15)
    assert counts.total() / n_han == pytest.approx(0.01, rel=0.15)
    assert set(counts) == set(labels)


def test_zero_rates_change_nothing():
    passages = ErrorGenerator(typo_rate=0, grammar_rate=0).corrupt(SENTENCES)
    assert [(p.text, p.errors) for p in passages] == [(text, []) for text in SENTENCES]


def test_shapes_only_writes_look_alikes():
    generator = ErrorGenerator(typo_rate=0.05, grammar_rate=0, shapes_only=True)
    found = errors_of(generator.corrupt(SENTENCES * 50))
    shapes = ErrorTables.bundled().similar_shapes
    assert found and all(wrong in shapes[error.suggestions[0]] for wrong, error, _ in found)


def test_the_first_copy_of_doubled_text_is_the_redundant_one():
    generator = ErrorGenerator(typo_rate=0, grammar_rate=0.03, style="native")
    added = [row for row in errors_of(generator.corrupt(SENTENCES * 200)) if row[1].label == "R"]
    assert any(p.text.startswith(wrong, error.end_char) for wrong, error, p in added)
    assert not any(p.text.endswith(wrong, 0, error.start_char) for wrong, error, p in added)


def test_learners_put_a_place_after_the_verb_phrase():
    passages = ErrorGenerator(typo_rate=0, grammar_rate=0.1).corrupt(["我在图书馆看书。"] * 500)
    assert "我看书在图书馆。" in {passage.text for passage in passages}


def test_accepted_variants_are_not_typos():
    assert is_variant("唯一", "惟一") and not is_variant("唯一", "维一")
    passages = ErrorGenerator(typo_rate=0.1, grammar_rate=0).corrupt(["这是唯一的账号。"] * 2000)
    written = {wrong for wrong, _, _ in errors_of(passages)}
    assert "维" in written and written.isdisjoint("惟帐")


@pytest.mark.parametrize("style", ["learner", "editing"])
def test_traditional_text_gets_traditional_errors(style):
    texts = [to_traditional(sentence) for sentence in SENTENCES] * 100
    generator = ErrorGenerator(typo_rate=0.05, grammar_rate=0.02, style=style)
    found = errors_of(generator.corrupt(texts))
    leanings = Counter(script_leaning(char) for wrong, _, _ in found for char in wrong)
    assert leanings[1] > 100 and leanings[-1] <= leanings[1] / 100


@pytest.mark.parametrize("options", [{"typo_rate": -0.1}, {"grammar_rate": 2}, {"style": "poet"}])
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError, match="rate|style"):
        ErrorGenerator(**options)


def test_a_bare_string_is_refused():
    with pytest.raises(InputError, match="list of texts"):
        ErrorGenerator().corrupt(SENTENCES[0])


@pytest.mark.parametrize("style", STYLES)
def test_a_reseeded_generator_repeats_a_new_one(style):
    texts = ["这个问题非常复杂，我们在办公室讨论了很久。"] * 50
    used = ErrorGenerator(seed=1, style=style)
    used.corrupt(texts)
    used.reseed(2)
    assert used.corrupt(texts) == ErrorGenerator(seed=2, style=style).corrupt(texts)


def test_kinds_replace_the_mix():
    texts = ["我们明天上午去博物馆参观，然后在图书馆看书。"] * 200
    generator = ErrorGenerator(
        typo_rate=0, grammar_rate=0.02, style="native", kinds={"dropped_char": 1}
    )
    assert {error.label for p in generator.corrupt(texts) for error in p.errors} == {"M"}
    with pytest.raises(InputError, match="no 'dropped_char' errors; choose from .*misplaced"):
        ErrorGenerator(kinds={"dropped_char": 1})
