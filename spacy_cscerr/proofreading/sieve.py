"""Which of a section's findings are reported, and which of those fail the check."""

from pathlib import Path

from ..documents.document import STANDARD_INPUT, Document, Section
from ..documents.finding import Found
from ..project.baseline import Baseline, Entry, entries_of
from ..project.changes import Changes
from ..project.excerpts import Excerpts
from ..project.projects import Projects
from ..types import SEVERITIES, FailOn, TextError
from .tally import count


class Sieve:
    """
    Attributes:
        n_known: How many findings the baselines have taken out.
    """

    def __init__(
        self, projects: Projects, changed_since: str | None = None, *, uses_baseline: bool = True
    ) -> None:
        self.projects, self._uses_baseline, self.n_known = projects, uses_baseline, 0
        self._changes = None if changed_since is None else Changes(changed_since)
        self._baselines: dict[Document, Baseline] = {}
        self._levels: dict[Document, FailOn] = {}

    def choose(self, found: Found) -> Found:
        """The documents to check. A bad baseline or revision is refused here."""
        documents = [d for d in found.documents if not self._changes or self._changes.touch(d.path)]
        self._baselines = {
            document: self.projects.baseline_for(document.path)
            for document in documents
            if self._uses_baseline and document.path != STANDARD_INPUT
        }
        return found._replace(documents=documents)

    def sift(self, section: Section) -> None:
        if self._changes:
            section.errors = self._changes.errors_within(section)
        if baseline := self._baselines.get(section.document):
            new = baseline.new_errors(section.document.path, section)
            self.n_known += len(section.errors) - len(new)
            section.errors = new

    def fails(self, document: Document, error: TextError) -> bool:
        if document not in self._levels:
            self._levels[document] = self.projects.settings_for(document.path).fail_on or "warning"
        level = self._levels[document]
        return level != "never" and SEVERITIES.index(error.severity) <= SEVERITIES.index(level)

    def finish_document(self, document: Document) -> None:
        """Called if it was read to its end."""

    def finish(self) -> list[str]:
        """Called after the last document. May return remarks."""
        return []


class BaselineUpdate(Sieve):
    """Takes every finding into its baseline.

    An old entry stays for as long as its words do, so a run with other options loses none.
    """

    def __init__(self, projects: Projects) -> None:
        super().__init__(projects)
        self._entries: dict[Document, set[Entry]] = {}
        self._finished: dict[Path, list[tuple[Path, set[Entry]]]] = {}

    def sift(self, section: Section) -> None:
        document, excerpts = section.document, Excerpts(section)
        entries = self._entries.setdefault(document, set())
        old = self._baselines[document].entries(document.path) - entries
        entries.update(entries_of(section), (own for own in old if excerpts.has(own.excerpt)))
        self.n_known += len(section.errors)
        section.errors = []

    def finish_document(self, document: Document) -> None:
        finished = self._finished.setdefault(self._baselines[document].path, [])
        finished.append((document.path, self._entries.pop(document, set())))

    def finish(self) -> list[str]:
        return [
            f"{path}: holds {count(Baseline(path).save(own, replaces=True), 'finding')}"
            for path, own in self._finished.items()
        ]
