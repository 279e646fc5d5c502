"""Well-known misspellings of words and idioms, such as 迫不急待.

Published text has many of them, so a model that learnt from it lets about half pass. The list in
misspellings.tsv is model-written, and follows the mainland's standard; guards spare Taiwan's forms.
"""

from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from .automata import build_automaton
from .once import once
from .segments import word_edges_around


@once
def _automaton() -> Any:
    lines = files(__package__).joinpath("misspellings.tsv").read_text("utf-8").splitlines()
    return build_automaton((wrong, right) for wrong, right in (line.split("\t") for line in lines))


def find_misspellings(simplified: str) -> Iterator[tuple[int, str, int]]:
    """(position, right character, length of the form) for each wrong character of a listed form."""
    for last, right in _automaton().iter(simplified):
        start, end = last + 1 - len(right), last + 1
        # 有关健康 has no 关健.
        if {start, end} <= word_edges_around(simplified, start, end):
            for i, new in enumerate(right, start):
                if new != simplified[i]:
                    yield i, new, len(right)
