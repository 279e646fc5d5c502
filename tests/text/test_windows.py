import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_cscerr.text.literals import mask_literals
from spacy_cscerr.text.script import is_han, to_simplified
from spacy_cscerr.text.windows import MAX_WINDOW, split_windows

PIECES = st.sampled_from(["天氣很好", "我们去散步" * 30, "。", "，", "\n", "\r\n", " ", "”", "abc"])


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(PIECES | st.text(max_size=5), max_size=30).map("".join))
def test_windows_own_each_han_character_once_at_its_offset(text):
    owned, windows, text = [], split_windows(text), mask_literals(text)
    for window in windows:
        assert len(window.text) == len(window.written) <= MAX_WINDOW
        assert "".join(text[offset] for offset in window.offsets) == window.written
        owned += [window.offsets[i] for i in window.own if is_han(window.written[i])]
    assert owned == [offset for offset, char in enumerate(text) if is_han(char)]


def test_windows_hold_whole_sentences_with_their_closing_quotes():
    sentence = "他说：“今天的天气真不错，我们出去走一走吧！”"
    assert [window.text for window in split_windows(sentence * 7)] == [sentence * 5, sentence * 2]


def test_a_suggestion_keeps_the_spacing_and_the_forms_that_were_written():
    [window] = split_windows("妳看書\u3000在臺北。")
    error = window.error(1, 6, "W", 0.9, ["在台北看书"], True)
    assert (error.start_char, error.end_char, error.suggestions) == (1, 7, ["在臺\u3000北看書"])


@pytest.mark.parametrize(
    ("text", "simplified"),
    [("他們看著隨身碟", "他们看着随身碟"), ("显著的原著", "显著的原著"), ("著名學者", "著名学者")],
)
def test_conversion_keeps_the_length_and_spares_simplified_text(text, simplified):
    assert to_simplified(text) == simplified
