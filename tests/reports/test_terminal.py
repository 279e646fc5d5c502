import io
from pathlib import Path

import pytest

from spacy_cscerr.documents.document import Section
from spacy_cscerr.documents.text import TextDocument
from spacy_cscerr.reports.submissions import CgedReport
from spacy_cscerr.reports.terminal import TerminalReport
from spacy_cscerr.types import TextError


class Terminal(io.StringIO):
    def isatty(self):
        return True


def shown(text, error, output=None, report=TerminalReport):
    output = output or io.StringIO()
    report(output).add(Section(TextDocument(Path("a.txt")), text, [], 0, id="7", errors=[error]))
    return output.getvalue().splitlines()


@pytest.mark.parametrize(("before", "width"), [("中a", 3), ("😀e\u0301", 3), ("ａ\tｱ", 4)])
def test_the_pointer_allows_for_wide_characters(before, width):
    error = TextError(len(before), len(before) + 1, "R", 0.5, [""])
    assert shown(before + "的", error)[2] == " " * (4 + width) + "^^"


def test_a_gap_and_a_long_line():
    assert shown("上\n" + "一" * 40, TextError(22, 22, "M", 0.456, ["的", "了"])) == [
        "a.txt:2:21: missing word: insert “的” or “了” (0.46)",
        "    ..." + "一" * 32 + "...",
        " " * 39 + "^",
    ]


def test_an_error_across_a_wrapped_line_is_shown_on_one():
    lines = shown("他己\r\n经走", TextError(1, 5, "S", 1, ["已\r\n经"]))
    assert lines == ["a.txt:1:2: wrong word: 己经 → 已经 (1.00)", "    他己经走", "      ^^^^"]


def test_colour_only_on_a_terminal_that_wants_it(monkeypatch):
    error = TextError(0, 1, "spelling")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[31m" in shown("己", error, Terminal())[0]
    assert "\x1b" not in "".join(shown("己", error))
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in "".join(shown("己", error, Terminal()))


def test_cged_marks_a_gap_on_the_next_character():
    error = TextError(2, 2, "M", 1, ["的", ",", "了"])
    assert shown("我们书", error, report=CgedReport) == ["7, 3, 3, M, 的, 了"]
