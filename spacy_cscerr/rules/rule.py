"""A rule as its data gives it, and how it finds its hits."""

import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any

from ..errors import InputError
from ..explanations.languages import localized
from ..types import CUSTOM, Language, Severity, TextError
from .page import Hit, Page

MARKED = "at"  # the group that is reported, where it isn't the whole match
MATCH_SECONDS = 1.0  # for a user's rule on a text, and as long again for each million characters
PLACEHOLDER = re.compile(r"\{([A-Za-z_]\w*)\}")
_SHORTHANDS = {
    "<han>": "[\u4e00-\u9fff]",
    "<clause>": r"[^，。！？；：,!?;:…\r\n]",
    "<sentence>": r"[^。！？；!?;\r\n]",
    "<end>": r"(?=[，。！？；,.!?;”」\s]|\Z)",
    "<number>": r"[\d.．零〇一二两三四五六七八九十百千万亿半]",
    "<starts>": r"(?<![^。！？!?\s“「]..)",  # after a word of two characters that opens a sentence
    "<opens>": r"(?<![^。！？；，,!?\s“「：]..)",  # or a clause
}
_SHORTHAND = re.compile("|".join(_SHORTHANDS))


@dataclass(frozen=True)
class Rule:
    """docs/rules.md explains the fields that users write.

    Attributes:
        code: A function of this package, as "module.name". With a pattern, it takes each match
            and the page; without one, the page. It yields the hits.
        also: More patterns. Each is quick only if it starts with its own fixed characters.
        unless: Drops a match that has this in it.
    """

    id: str
    message: Mapping[str, str]
    group: str = CUSTOM
    severity: Severity = "warning"
    pattern: str = ""
    suggestions: Sequence[str] = ()
    confident: bool = False
    default: bool = True
    wrong: Sequence[str] = ()
    right: Sequence[str] = ()
    code: str = ""
    also: Sequence[str] = ()
    unless: str = ""
    words: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def patterns(self) -> list[Any]:
        if self.group == CUSTOM:
            import regex  # unlike `re`, it can be given a time limit

            return [regex.compile(self.pattern, regex.MULTILINE)]
        return [_compile(pattern) for pattern in (self.pattern, *self.also) if pattern]

    @cached_property
    def _unless(self) -> re.Pattern[str]:
        return _compile(self.unless)

    @cached_property
    def _function(self) -> Callable[..., Iterable[Hit]]:
        module, name = self.code.split(".")
        return getattr(import_module(f".{module}", __package__), name)

    def hits(self, page: Page) -> Iterator[Hit]:
        if self.group == CUSTOM:
            yield from (self._hit(match, page) for match in self._matches_in_time(page.text))
        elif not self.pattern:
            yield from self._function(page, self)
        else:
            for pattern in self.patterns:
                for match in pattern.finditer(page.folded):
                    if self.unless and self._unless.search(match[0]):
                        continue
                    if self.code:
                        yield from self._function(match, page, self)
                    else:
                        yield self._hit(match, page)

    def finding(self, hit: Hit, page: Page, lang: Language) -> TextError:
        suggestions = list(hit.suggestions)
        values = {"text": page.text[hit.start : hit.end], "new": "".join(suggestions[:1])}
        message = " ".join(_fill(localized(self.message, lang), {**values, **hit.values}).split())
        confident = self.confident and hit.is_certain and bool(suggestions)
        place = hit.start, hit.end
        return TextError(
            *place, self.group, 1.0, suggestions, confident, self.id, message, self.severity
        )

    def _hit(self, match: Any, page: Page) -> Hit:
        groups = {name: page.text[slice(*match.span(name))] for name in match.re.groupindex}
        start, end = match.span(MARKED if MARKED in groups and match[MARKED] is not None else 0)
        templates = self.suggestions
        if self.group != CUSTOM:
            templates = [page.in_script(template, start) for template in templates]
        values = {"text": page.text[start:end], **groups}
        return Hit(start, end, [_fill(template, values) for template in templates], values=groups)

    def _matches_in_time(self, text: str) -> Iterator[Any]:
        limit = MATCH_SECONDS * (1 + len(text) / 1e6)
        deadline, position = time.thread_time() + limit, 0
        try:
            while position <= len(text):
                left = max(deadline - time.thread_time(), 1e-6)
                if not (match := self.patterns[0].search(text, position, timeout=left)):
                    return
                if match[0] or MARKED in match.re.groupindex:
                    yield match
                position = max(match.end(), match.start() + 1)
        except TimeoutError as error:
            raise InputError(
                f"the rule {self.id} took more than {limit:.0f} s on one text; simplify its "
                "pattern, such as by .{0,20} for .*"
            ) from error


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(_SHORTHAND.sub(lambda match: _SHORTHANDS[match[0]], pattern))


def _fill(template: str, values: Mapping[str, object]) -> str:
    """Other braces stay as they are, so that a user's message needs no escapes."""
    return PLACEHOLDER.sub(lambda match: str(values.get(match[1], match[0])), template)
