"""The page for files, and for a notebook."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, TextIO, cast

from ...documents.document import Section
from ...explanations.languages import check_language
from ...types import RULE_LABELS
from ..marking import without_answers
from ..readable import readable
from ..report import Report
from ..summary import ClassSummary
from ..wording import LABELS, one_line, wording
from .sheets import Sheet

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Html(str):
    """Markup that a notebook displays."""

    def _repr_html_(self) -> str:
        return str(self)


def render(
    docs: Doc | Iterable[Doc], *, lang: str = "en", page: bool = False, hide_answers: bool = False
) -> Html:
    """The report for processed documents; with `page`, a whole file rather than a fragment.

    With `hide_answers`, it gives each error's place and kind, and nothing more.
    """
    from ...tokens.extensions import get_findings

    check_language(lang)
    sheets = []
    for doc in cast("Iterable[Doc]", [docs] if hasattr(docs, "user_data") else docs):
        errors = get_findings(doc, lang)
        sheets.append(Sheet(""))
        sheets[-1].add(doc.text, without_answers(errors) if hide_answers else errors, lang)
    return Html(
        _template().render(
            sheets=sheets, summary=None, words=wording(lang), page=page, hide_answers=hide_answers
        )
    )


class HtmlReport(Report):
    """A sheet for each document, after a summary if there are several.

    With `hide_answers` it is for the students: places and kinds only, and no summary.
    """

    def __init__(self, output: TextIO, lang: str = "en", *, hide_answers: bool = False) -> None:
        super().__init__(output, lang)
        self._hide_answers = hide_answers
        self._sheets: dict[str, Sheet] = {}
        self._summary = ClassSummary(lang)

    def add(self, section: Section) -> None:
        name, line = section.document.name, section.record_line
        section = readable(section)
        self._summary.add(section)
        sheet = self._sheets.setdefault(name, Sheet(one_line(name)))
        sheet.is_partly_read |= bool(section.unread)
        # A corpus is too long to show whole.
        if section.errors or not line:
            errors = without_answers(section.errors) if self._hide_answers else section.errors
            caption = wording(self.lang)["line"].format(line=line) if line else ""
            sheet.add(section.text, errors, self.lang, caption, section.place)

    def add_unread(self, name: str) -> None:
        self._summary.add_unread(name)

    def close(self) -> None:
        has_summary = len(self._summary.rows()) > 1 and not self._hide_answers
        self.output.writelines(
            _template().generate(
                sheets=list(self._sheets.values()),
                summary=self._summary if has_summary else None,
                words=wording(self.lang),
                page=True,
                hide_answers=self._hide_answers,
            )
        )


@cache
def _template() -> Any:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("spacy_cscerr.reports", "templates"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    return environment.get_template(
        "report.html", globals={"labels": LABELS, "rule_labels": RULE_LABELS}
    )
