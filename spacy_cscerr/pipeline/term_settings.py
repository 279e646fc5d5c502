"""A component's `ignore` and `replacements`: as its config gives them, and as they are saved."""

from configparser import InvalidWriteError
from typing import Any

from thinc.api import Config

from ..text.term_files import as_ignore, as_replacements
from ..text.terms import Terms
from ..types import IgnoreSetting, ReplacementsSetting

SETTINGS = "settings.json"  # in a saved component's folder


class TermSettings:
    """Files are read on first use, so a saved pipeline loads where they no longer exist."""

    def __init__(self, ignore: IgnoreSetting, replacements: ReplacementsSetting) -> None:
        self._configured = {"ignore": ignore, "replacements": replacements}
        self._values: dict[str, Any] = dict(self._configured)
        self._terms: Terms | None = None

    @property
    def terms(self) -> Terms:
        if self._terms is None:
            ignore, replacements = self._values["ignore"], self._values["replacements"]
            self._terms = Terms(as_ignore(ignore), as_replacements(replacements))
        return self._terms

    @terms.setter
    def terms(self, terms: Terms) -> None:
        self._values = {"ignore": terms.ignore, "replacements": terms.replacements}
        self._terms = terms

    def set(self, name: str, value: Any) -> None:
        self._values[name] = as_ignore(value) if name == "ignore" else as_replacements(value)
        self._terms = None

    def to_json(self) -> dict[str, Any]:
        entries = {"ignore": self.terms.ignore, "replacements": self.terms.replacements}
        return {"configured": self._configured, **entries}

    def restore(self, saved: dict[str, Any]) -> None:
        """Take the saved entries, unless the config has since been given other ones."""
        for name, setting in self._configured.items():
            earlier = saved["configured"][name]
            if setting in (None, earlier) or _reads_back_as(earlier, setting):
                self._values[name] = saved[name]
        self._terms = None


def _reads_back_as(saved: Any, setting: Any) -> bool:
    """Whether `spacy.load` makes `setting` of it: a config file garbles `$`, and `=` in a key."""
    try:
        written = Config({"pipe": {"setting": saved}}).to_str(interpolate=False)
    except InvalidWriteError:  # only an earlier Python could write such a key
        return isinstance(setting, dict)
    return setting == Config().from_str(written, interpolate=False).interpolate()["pipe"]["setting"]
