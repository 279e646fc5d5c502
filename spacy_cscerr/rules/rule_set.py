"""The rules that are switched on, run over a text."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from ..errors import InputError
from ..explanations.categories import CATEGORIES
from ..types import CUSTOM, RULE_LABELS, Language, Switches, TextError
from .catalog import built_in_rules, users_rule
from .page import Page
from .rule import Rule

SHORT_TEXT = 500  # characters


def as_names(switches: Switches) -> tuple[str, ...]:
    """From a list, or from a string with commas."""
    items = [switches] if isinstance(switches, str) else switches or ()
    return tuple(name for item in items for name in item.replace(",", " ").split())


def require_known(names: Iterable[str], known: Iterable[str]) -> None:
    known = list(known)
    for name in names:
        if name not in known:
            close = get_close_matches(name, known, 1)
            advice = f"did you mean {close[0]}?" if close else "docs/rules.md lists them"
            raise InputError(f"no rule is called {name!r} here; {advice}")


class RuleSet:
    """Nothing changes it, so threads may share one.

    Args:
        disable, enable: Ids and groups. An id wins over its group, and then `disable` wins.
        definitions: Users' own rules, as `read_definitions` gives them.

    Attributes:
        muted: The categories of the models' findings that are switched off.
    """

    def __init__(
        self,
        disable: Switches = None,
        enable: Switches = None,
        definitions: Iterable[Mapping[str, Any]] = (),
    ) -> None:
        self.disable, self.enable = as_names(disable), as_names(enable)
        self.definitions = list(definitions)
        rules = [*built_in_rules(), *map(users_rule, self.definitions)]
        known = {*RULE_LABELS, *CATEGORIES}
        for rule in rules:
            if rule.id in known:
                raise InputError(f"the id {rule.id} is taken; give that rule another")
            known.add(rule.id)
        require_known(self.disable + self.enable, known)
        state = dict.fromkeys(self.enable, True) | dict.fromkeys(self.disable, False)
        self.rules = [r for r in rules if state.get(r.id, state.get(r.group, r.default))]
        self.muted = frozenset(self.disable).intersection(CATEGORIES)

    @cached_property
    def _searches(self) -> list[tuple[int, Any]]:
        return [
            (i, pattern.search)
            for i, rule in enumerate(self.rules)
            if rule.group != CUSTOM
            for pattern in rule.patterns
        ]

    @cached_property
    def _unsearched(self) -> set[int]:
        return set(range(len(self.rules))) - {i for i, _ in self._searches}

    def _worth_running(self, page: Page) -> list[Rule]:
        """On a short text, starting a rule costs far more than one search for its pattern."""
        if len(text := page.folded) > SHORT_TEXT:
            return self.rules
        matching = {i for i, search in self._searches if search(text)}
        return [self.rules[i] for i in sorted(matching | self._unsearched)]

    def find(self, text: str, lang: Language = "en") -> list[TextError]:
        """In text order. Of rules that mark the very same place, the first listed speaks."""
        page, found = Page(text), dict[tuple[int, int, bool], TextError]()
        for rule in self._worth_running(page):
            is_users = rule.group == CUSTOM
            for hit in rule.hits(page):
                if page.is_literal(hit.start, hit.end):
                    continue
                if not is_users and page.is_foreign(hit.start):
                    continue
                if rule.confident and hit.is_certain and page.may_be_code(hit.start):
                    hit = hit._replace(is_certain=False)
                if (key := (hit.start, hit.end, is_users)) not in found:
                    found[key] = rule.finding(hit, page, lang)
        return sorted(found.values())


def in_language(text: str, errors: list[TextError], lang: Any) -> list[TextError]:
    """With the built-in rules' messages made again. Those of a user's rules stay as they are."""
    ids = {error.rule for error in errors}
    others = [rule.id for rule in built_in_rules() if rule.id not in ids]
    again = RuleSet(others, ids & {rule.id for rule in built_in_rules()}).find(text, lang)
    messages = {(error, error.rule): error.message for error in again}
    return [replace(e, message=messages.get((e, e.rule), e.message)) for e in errors]
