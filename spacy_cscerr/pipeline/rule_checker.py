"""The component that needs no weights."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from spacy.tokens import Doc

from ..explanations.languages import check_language
from ..rules.catalog import read_definitions
from ..rules.rule_set import RuleSet
from ..tokens import extensions  # noqa: F401  (registers the attributes)
from ..tokens.annotate import set_errors
from ..types import RULE_LABELS, IgnoreSetting, Language, Switches
from .term_settings import SETTINGS, TermSettings


class RuleChecker:
    """Finds errors of punctuation, characters, numbers and sentence patterns; see docs/rules.md.

    Sets `doc._.rule_errors` and `doc.spans["rules"]`.
    """

    labels = RULE_LABELS

    def __init__(
        self,
        name: str = "rule_checker",
        *,
        disable: Switches = None,
        enable: Switches = None,
        rules: str | list[str] | None = None,
        ignore: IgnoreSetting = None,
        lang: Language = "en",
    ) -> None:
        check_language(lang)
        self.name, self.lang = name, lang
        self.term_settings = TermSettings(ignore, None)
        self._switches, self._files = (disable, enable), rules
        self._saved_definitions: list[dict[str, Any]] | None = None
        if not rules:
            self.rule_set  # noqa: B018  (refuses an unknown id now)

    @cached_property
    def rule_set(self) -> RuleSet:
        """Files are read on first use, so a saved pipeline loads where they no longer exist."""
        saved = self._saved_definitions
        return RuleSet(*self._switches, read_definitions(self._files) if saved is None else saved)

    def __call__(self, doc: Doc) -> Doc:
        text, terms = doc.text, self.term_settings.terms
        found = self.rule_set.find(text, self.lang)
        set_errors(doc, terms.merge(text, found, []) if terms else found, "rules")
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 0) -> Iterator[Doc]:
        return map(self, docs)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        terms, definitions = self.term_settings.to_json(), self.rule_set.definitions
        settings = {"files": self._files, "definitions": definitions, "terms": terms}
        return json.dumps(settings, ensure_ascii=False).encode()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        """Take the saved rules, unless the config has since been given other files."""
        saved = json.loads(bytes_data)
        self.term_settings.restore(saved["terms"])
        if self._files in (None, saved["files"]):
            self._saved_definitions = saved["definitions"]
            vars(self).pop("rule_set", None)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        settings = self.to_bytes()
        Path(path).mkdir(exist_ok=True)
        Path(path, SETTINGS).write_bytes(settings)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(Path(path, SETTINGS).read_bytes())
