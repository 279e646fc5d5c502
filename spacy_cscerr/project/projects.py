"""Which settings and which baseline hold for a path: the nearest, in its folder or above."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from ..errors import InputError
from ..types import Language
from .baseline import DEFAULT_NAME, Baseline
from .file_names import FILE_NAMES, NAME
from .settings import Settings
from .settings_file import TOOL, parse_settings, read_table


class Project:
    """A settings file, which needn't exist yet, under the command's options."""

    def __init__(
        self, path: Path, table: dict[str, object], options: Settings, default_lang: Language
    ) -> None:
        self.path, self._options, self._default_lang = path, options, default_lang
        self._file = parse_settings(path, table, options)
        self._by_overrides: dict[tuple[int, ...], Settings] = {}
        layers = [self._file.settings, *(own for _, own in self._file.overrides)]
        self.files = {absolute(file) for layer in layers for file in layer.files}

    def settings_for(self, path: Path) -> Settings:
        """The same object for all the paths that are checked alike."""
        overrides = self._file.overrides
        name = self._name(path) if overrides else ""
        chosen = tuple(i for i, (paths, _) in enumerate(overrides) if paths.match(name))
        if chosen not in self._by_overrides:
            settings = self._file.settings
            for i in chosen:
                settings = settings.overlaid(overrides[i][1])
            settings = replace(settings, lang=settings.lang or self._default_lang)
            self._by_overrides[chosen] = settings.overlaid(self._options)
        return self._by_overrides[chosen]

    def leaves_out(self, path: Path, *, is_folder: bool) -> bool:
        return path in self.files or self._file.exclude.match(self._name(path) + "/" * is_folder)

    def _name(self, path: Path) -> str:
        folder = self.path.parent
        return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else path.name


class Projects:
    """Reads each file once.

    Args:
        options: They win over every settings file.
        config: A settings file for all paths.
        is_isolated: Whether to look for neither settings nor a baseline.
        default_lang: Where neither the options nor a file name a language.
    """

    def __init__(
        self,
        options: Settings,
        config: Path | None = None,
        *,
        is_isolated: bool = False,
        default_lang: Language = "en",
    ) -> None:
        self.options, self._is_isolated = options, is_isolated
        self._default_lang = default_lang
        self._versions: dict[Path, tuple[int, ...] | None] = {}
        self._by_folder: dict[Path, Project | None] = {}
        self._bare: dict[Path, Project] = {}
        self._baselines: dict[Path, Baseline] = {}
        self._project_in = cache(self._find_project)
        self._baseline_in = cache(self._find_baseline)
        self._named = self._read(absolute(config)) if config else None
        if config and not self._named:
            raise InputError(f"{config} has no table [tool.{TOOL}]")

    def project_for(self, path: Path) -> Project:
        return self._project_in(absolute(path).parent)

    def _find_project(self, folder: Path) -> Project:
        if project := self._named or (None if self._is_isolated else self._nearest(folder)):
            return project
        above, here = [folder, *folder.parents], Path.cwd()
        root = next((f for f in above if self._exists(f / ".git")), None)
        root = root or (here if here in above and here.parent != here else folder)
        if root not in self._bare:
            self._bare[root] = Project(root / NAME, {}, self.options, self._default_lang)
        return self._bare[root]

    def settings_for(self, path: Path) -> Settings:
        return self.project_for(path).settings_for(absolute(path))

    def leaves_out(self, path: Path, is_folder: bool = False) -> bool:
        """By `exclude`, or for being a list of terms."""
        return self.project_for(path).leaves_out(absolute(path), is_folder=is_folder)

    def baseline_for(self, path: Path) -> Baseline:
        """An empty one, in the place for it, if there is none yet."""
        return self._baseline_in(absolute(path).parent, self.settings_for(path).baseline)

    def _find_baseline(self, folder: Path, file: Path | None) -> Baseline:
        if not file:
            nearest = filter(self._exists, (f / DEFAULT_NAME for f in (folder, *folder.parents)))
            file = next(nearest, self._project_in(folder).path.with_name(DEFAULT_NAME))
        if (file := absolute(file)) not in self._baselines:
            is_read = self._exists(file) and (self.options.baseline or not self._is_isolated)
            self._baselines[file] = Baseline.read(file) if is_read else Baseline(file)
        return self._baselines[file]

    @property
    def files(self) -> list[Path]:
        """Those that have been looked for, or read."""
        return [path for path in self._versions if path.name != ".git"]

    def is_stale(self) -> bool:
        return any(_version(path) != self._versions[path] for path in self.files)

    def _exists(self, path: Path) -> bool:
        if path not in self._versions:
            self._versions[path] = _version(path)
        return self._versions[path] is not None

    def _nearest(self, start: Path) -> Project | None:
        for folder in (start, *start.parents):
            if folder not in self._by_folder:
                files = filter(self._exists, (folder / name for name in FILE_NAMES))
                self._by_folder[folder] = next(filter(None, map(self._read, files)), None)
            if project := self._by_folder[folder]:
                return project
        return None

    def _read(self, path: Path) -> Project | None:
        self._exists(path)
        if (table := read_table(path)) is None:
            return None
        project = Project(path, table, self.options, self._default_lang)
        self._versions |= {file: _version(file) for file in project.files}
        return project


def absolute(path: Path) -> Path:
    """Without `..`, but with its links: a linked file belongs to the folder that shows it."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _version(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError, ValueError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
