"""Findings in the protocol's terms: diagnostics, edits and code actions."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator

from lsprotocol import types as lsp

from ..documents.document import line_starts
from ..explanations.languages import localized
from ..messages import translated
from ..project.excerpts import Excerpts
from ..reports.wording import advice, describe
from ..text.edits import choose_edits
from ..types import TextError
from .checks import Buffer, Checked

SOURCE = "cscerr"
FIX_ALL_KIND = "source.fixAll.cscerr"
FIX_ALL, IGNORE_TERM, ADD_TO_BASELINE = "cscerr.fixAll", "cscerr.ignoreTerm", "cscerr.addToBaseline"
SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "hint": lsp.DiagnosticSeverity.Hint,
}
TITLES = {
    FIX_ALL: {"en": "Fix all sure findings", "zh": "改正所有确定的错误"},
    IGNORE_TERM: {"en": "Add “{}” to the ignore list", "zh": "将“{}”加入忽略列表"},
    ADD_TO_BASELINE: {"en": "Ignore “{}” here for good", "zh": "不再提示此处的“{}”"},
}


class Findings:
    """Those of one version of a document.

    Args:
        n_units: The length of a string as the client counts: in UTF-16, unless it chose otherwise.
    """

    def __init__(
        self, uri: str, buffer: Buffer, checked: Checked, n_units: Callable[[str], int]
    ) -> None:
        self.buffer, self._uri, self._n_units = buffer, uri, n_units
        self._section, self._lang, self._mistakes = checked
        self._line_starts = line_starts(buffer.text)

    def diagnostics(self) -> list[lsp.Diagnostic]:
        return [*map(self._diagnostic, self._section.errors)] + [
            lsp.Diagnostic(
                self._range(start, end), translated(mistake), SEVERITIES["warning"], source=SOURCE
            )
            for (start, end, *_), mistake in self._mistakes
        ]

    def actions(self, selection: lsp.Range) -> Iterator[lsp.CodeAction]:
        excerpts, errors = Excerpts(self._section), []
        for error in self._section.errors:
            if (own := self._marked(error)).start <= selection.end and selection.start <= own.end:
                errors.append(error)
                yield from self._quick_fixes(error, excerpts)
        if errors and choose_edits(self._section.errors):
            yield self._command(FIX_ALL, "")

    def fix_all(self) -> lsp.CodeAction | None:
        if not (edits := choose_edits(self._section.errors)):
            return None
        title = localized(TITLES[FIX_ALL], self._lang)
        return lsp.CodeAction(title, FIX_ALL_KIND, edit=self._edit(edits))

    def _quick_fixes(self, error: TextError, excerpts: Excerpts) -> Iterator[lsp.CodeAction]:
        about = [self._diagnostic(error)]
        for new in excerpts.writable_suggestions(error):
            edit = TextError(error.start_char, error.end_char, error.label, suggestions=[new])
            yield lsp.CodeAction(
                advice(self.buffer.text, edit, self._lang),
                lsp.CodeActionKind.QuickFix,
                about,
                is_preferred=error.confident and new == error.suggestions[0],
                edit=self._edit([excerpts.with_bare_marks(edit)]),
            )
        excerpt = excerpts.of(error)
        if term := excerpt.term(error):
            yield self._command(IGNORE_TERM, term, term, about=about)
        if self.buffer.path:
            shown = term or excerpt.text or "".join(excerpt)
            yield self._command(ADD_TO_BASELINE, shown, error.rule, *excerpt, about=about)

    def _command(
        self, name: str, shown: str, *arguments: str, about: list[lsp.Diagnostic] | None = None
    ) -> lsp.CodeAction:
        title = localized(TITLES[name], self._lang).format(shown)
        command = lsp.Command(title=title, command=name, arguments=[self._uri, *arguments])
        return lsp.CodeAction(title, lsp.CodeActionKind.QuickFix, about, command=command)

    def _diagnostic(self, error: TextError) -> lsp.Diagnostic:
        message = describe(self.buffer.text, error, self._lang)
        severity = SEVERITIES[error.severity]
        return lsp.Diagnostic(self._marked(error), message, severity, error.rule, source=SOURCE)

    def _edit(self, errors: Iterable[TextError]) -> lsp.WorkspaceEdit:
        edits = [
            lsp.TextEdit(self._range(error.start_char, error.end_char), error.suggestions[0])
            for error in errors
        ]
        return lsp.WorkspaceEdit(changes={self._uri: edits})

    def _marked(self, error: TextError) -> lsp.Range:
        """A gap can't be underlined, so a character beside it is."""
        start, end = error.start_char, error.end_char
        if start < end:
            return self._range(start, end)
        if self.buffer.text[end : end + 1].strip() or not start:
            return self._range(start, end + 1)
        return self._range(start - 1, end)

    def _range(self, start: int, end: int) -> lsp.Range:
        return lsp.Range(self._position(start), self._position(end))

    def _position(self, offset: int) -> lsp.Position:
        line = bisect_right(self._line_starts, offset) - 1
        return lsp.Position(line, self._n_units(self.buffer.text[self._line_starts[line] : offset]))
