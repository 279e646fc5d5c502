"""Check an editor's text as the command would check its file."""

from functools import partial
from pathlib import Path
from typing import NamedTuple, get_args

from ..detection.window_cache import WindowCache
from ..documents.document import Section
from ..documents.file_types import SUFFIXES, TextType
from ..documents.text import StringDocument, prose_finder
from ..project.baseline import Entry
from ..project.ignore_list import add_ignored
from ..project.projects import Projects
from ..project.settings import Settings
from ..proofreading.checker import finder_for
from ..proofreading.checking import Problem, check_documents
from ..proofreading.directives import Directive, mistakes
from ..proofreading.finder import Finder
from ..types import Language

# For a buffer whose name doesn't tell, by the names that editors give their languages.
LANGUAGE_IDS = {name: name for name in get_args(TextType)} | {
    **dict.fromkeys(("plaintext", "gitcommit", "git-commit"), "text"),
    "restructuredtext": "rst",
}


class Buffer(NamedTuple):
    """One version of an open document. It has no `path` until it is saved."""

    text: str
    path: Path | None
    language_id: str | None


class Checked(NamedTuple):
    section: Section
    lang: Language
    mistakes: list[tuple[Directive, str]]


class Checks:
    """Notices by itself when a settings file, a term list or a baseline changes. For one thread."""

    def __init__(
        self, options: Settings, config: Path | None = None, default_lang: Language = "en"
    ) -> None:
        self._read_projects = partial(Projects, options, config, default_lang=default_lang)
        self._windows = WindowCache()
        self._finders: dict[tuple[Settings, bool], Finder] = {}
        self._latest: Projects | None = None
        self.folder = Path.cwd()  # whose settings hold for what isn't saved

    def _projects(self) -> Projects:
        if not self._latest or self._latest.is_stale():
            self._latest, self._finders = self._read_projects(), {}
        return self._latest

    def check(self, buffer: Buffer, settles: bool = False) -> Checked | None:
        """None for a document that is excluded, or of another format."""
        projects, path = self._projects(), self._path(buffer.path)
        text_type = SUFFIXES.get(path.suffix.lower()) or LANGUAGE_IDS.get(buffer.language_id or "")
        if not text_type or text_type not in get_args(TextType) or projects.leaves_out(path):
            return None
        settings = projects.settings_for(path)
        if not (finder := self._finders.get((settings, settles))):
            finder = finder_for(settings, settles=settles, windows=self._windows)
            self._finders[settings, settles] = finder
        document = StringDocument(buffer.text, prose_finder(text_type))
        section, *_ = check_documents([document], partial(map, finder))
        if isinstance(section, Problem):
            return None  # such as a notebook that is half typed
        assert isinstance(section, Section)
        section.errors = projects.baseline_for(path).new_errors(path, section)
        return Checked(section, finder.lang, list(mistakes(section, finder)))

    def ignore_term(self, path: Path | None, term: str) -> None:
        add_ignored(self._projects().project_for(self._path(path)).path, [term])

    def add_to_baseline(self, path: Path, entry: Entry) -> None:
        self._projects().baseline_for(path).save([(path, {entry})])

    def _path(self, path: Path | None) -> Path:
        return path or self.folder / "untitled"
