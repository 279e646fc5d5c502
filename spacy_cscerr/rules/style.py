"""Choices that a house makes, and a document should keep to."""

import re
from collections.abc import Iterator

from ..text.script import is_everyday
from ..text.segments import word_edges_around
from .characters import converted, minority_script
from .page import Hit, Page
from .rule import Rule

_QUOTATION = re.compile("“[^“”\n]{1,300}”|「[^「」\n]{1,300}」")


def latin_spacing(match: re.Match[str], page: Page, rule: Rule) -> Iterator[Hit]:
    gap = match.end()
    words = rule.words["mixed"].split()
    is_one_word = any(w in page.folded[max(0, gap - len(w)) : gap + len(w)] for w in words)
    if not is_one_word and not page.may_be_code(gap):
        yield Hit(gap, gap, [" "])


def quotation_style(page: Page, rule: Rule) -> Iterator[Hit]:
    quotations = list(_QUOTATION.finditer(page.text))
    for usual in _commonest([quotation[0][0] for quotation in quotations]):
        marks = "“”" if usual == "“" else "「」"
        for quotation in quotations:
            if quotation[0][0] != usual and not quotation[0][1:-1].isascii():
                for place, mark in zip(
                    (quotation.start(), quotation.end() - 1), marks, strict=True
                ):
                    yield Hit(place, place + 1, [mark], values={"usual": marks})


def one_script(page: Page, rule: Rule) -> Iterator[Hit]:
    for position, leaning in minority_script(page):
        if (new := converted(page, position, leaning)) != page.text[position] and is_everyday(
            page.folded[position]
        ):
            yield Hit(position, position + 1, [new])


def variant_words(page: Page, rule: Rule) -> Iterator[Hit]:
    for forms in rule.words.items():
        if not all(form in page.folded for form in forms):
            continue
        uses = [
            match
            for match in re.finditer("|".join(forms), page.folded)
            if set(match.span()) <= word_edges_around(page.folded, *match.span())
        ]
        for usual in _commonest([use[0] for use in uses]):
            written = next(page.text[slice(*use.span())] for use in uses if use[0] == usual)
            yield from (Hit(*use.span(), [written]) for use in uses if use[0] != usual)


def _commonest(forms: list[str]) -> list[str]:
    """The earlier, if two tie; none of none."""
    return sorted(dict.fromkeys(forms), key=forms.count, reverse=True)[:1]
