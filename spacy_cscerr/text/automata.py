"""Find many strings in a text at once."""

from collections.abc import Iterable
from typing import Any


def build_automaton(entries: Iterable[tuple[str, Any]]) -> Any:
    """Aho-Corasick, of at least one key. `iter` gives each match's last offset and its value."""
    import ahocorasick

    automaton = ahocorasick.Automaton()
    for key, value in entries:
        automaton.add_word(key, value)
    automaton.make_automaton()
    return automaton
