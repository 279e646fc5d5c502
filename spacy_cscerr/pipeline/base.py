"""Prediction, annotation and training, shared by both components."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..detection.engine import check_settings
from ..errors import ModelError
from ..explanations.categories import CATEGORIES, without_categories
from ..explanations.languages import check_language
from ..guards.vetting import apply_terms
from ..models.checker import Checker, unwrap
from ..rules.rule_set import as_names, require_known
from ..tokens import extensions  # noqa: F401  (registers the attributes)
from ..tokens.annotate import get_gold, get_gold_errors, set_errors
from ..types import Errors, IgnoreSetting, ProfileSetting, ReplacementsSetting, Switches, Task
from ..types import Language as MessageLanguage
from .term_settings import SETTINGS, TermSettings


class ErrorPipe(TrainablePipe):
    task: Task

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        threshold: float | None = None,
        profile: ProfileSetting = "auto",
        verifier: str | None = None,
        scorer: Callable[..., dict[str, Any]] | None,
        ignore: IgnoreSetting = None,
        replacements: ReplacementsSetting = None,
        disable: Switches = None,
        lang: MessageLanguage = "en",
    ) -> None:
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        # Not in `cfg`: `from_disk` restores that, which would undo an override in `spacy.load`.
        self._configured: dict[str, Any] = {
            "threshold": threshold,
            "profile": profile,
            "verifier": verifier,
        }
        self._settings = dict(self._configured)
        check_settings(threshold, profile)
        check_language(lang)
        self.lang, self.muted = lang, frozenset(as_names(disable))
        require_known(self.muted, CATEGORIES)
        self.term_settings = TermSettings(ignore, replacements)
        self.cfg: dict[str, Any] = {}
        if not model.shims or getattr(self.checker, "task", None) != self.task:
            raise ModelError(f"{name} needs one of spacy_cscerr's {self.task} architectures.")
        self.verifier = verifier

    @property
    def checker(self) -> Checker:
        return unwrap(self.model)

    @property
    def threshold(self) -> float | None:
        """The lowest score that gets reported; None for the profile's own."""
        return self._settings["threshold"]

    @threshold.setter
    def threshold(self, value: float | None) -> None:
        check_settings(value, self.profile)
        self._settings["threshold"] = value

    @property
    def profile(self) -> ProfileSetting:
        """Whose writing to expect."""
        return self._settings["profile"]

    @profile.setter
    def profile(self, value: ProfileSetting) -> None:
        check_settings(self.threshold, value)
        self._settings["profile"] = value

    @property
    def verifier(self) -> str | None:
        """The masked language model of the thorough mode: its name on the hub, or a folder."""
        return self._settings["verifier"]

    @verifier.setter
    def verifier(self, value: str | Path | None) -> None:
        if value and not self.checker.takes_verifier:
            raise ModelError(f"A verifier needs a default architecture in {self.name}.")
        self._settings["verifier"] = self.checker.verifier = str(value) if value else None

    @property
    def ignore(self) -> tuple[str, ...]:
        """Terms that are never flagged. Assign a list, or a file's path."""
        return self.term_settings.terms.ignore

    @ignore.setter
    def ignore(self, value: Iterable[str] | str | Path | None) -> None:
        self.term_settings.set("ignore", value)

    @property
    def replacements(self) -> Mapping[str, str]:
        """Wrong forms that are always flagged, with their right ones. Assign a dict, or a path."""
        return MappingProxyType(self.term_settings.terms.replacements)

    @replacements.setter
    def replacements(self, value: Mapping[str, str] | str | Path | None) -> None:
        self.term_settings.set("replacements", value)

    def predict(self, docs: Iterable[Doc]) -> Errors:
        docs, terms = list(docs), self.term_settings.terms
        found = self.checker.predict(docs, self.threshold, self.profile)
        if self.muted:
            found = [
                without_categories(doc.text, own, self.muted)
                for doc, own in zip(docs, found, strict=True)
            ]
        return apply_terms([doc.text for doc in docs], found, terms, self.task) if terms else found

    def set_annotations(self, docs: Iterable[Doc], scores: Errors) -> None:
        for doc, errors in zip(docs, scores, strict=True):
            set_errors(doc, errors, self.task, self.lang)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        encoder: str | Path | None = None,
        joint: bool = False,
    ) -> None:
        """Start from the network in the folder `encoder`, or keep the present weights.

        With `joint`, training covers the other task too, so that the weights suit both components.
        """
        self.checker.is_joint = joint
        self.checker.initialize(
            lambda: (
                (eg.predicted, get_gold_errors(eg.reference, self.task)) for eg in get_examples()
            ),
            Path(encoder) if encoder else None,
        )

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        gold = [get_gold(eg.reference, self.task, self.checker.trained_tasks) for eg in examples]
        docs = [example.predicted for example in examples]
        loss, backprop = self.model.begin_update((docs, {"gold": gold, "dropout": drop}))
        backprop(1.0)
        if sgd:
            self.finish_update(sgd)
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + loss
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        self.model.finish_update(sgd)
        self.checker.weights_changed()

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        settings = self._dump_settings()
        super().to_disk(path, exclude=exclude)
        Path(path, SETTINGS).write_bytes(settings)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> ErrorPipe:
        self._restore_settings(Path(path, SETTINGS).read_bytes())
        return super().from_disk(path, exclude=exclude)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        parts = srsly.msgpack_loads(super().to_bytes(exclude=exclude))
        return srsly.msgpack_dumps(parts | {SETTINGS: self._dump_settings()})

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> ErrorPipe:
        self._restore_settings(srsly.msgpack_loads(bytes_data)[SETTINGS])
        return super().from_bytes(bytes_data, exclude=exclude)

    def _dump_settings(self) -> bytes:
        settings = {
            name: {"configured": configured, "value": self._settings[name]}
            for name, configured in self._configured.items()
        } | {"terms": self.term_settings.to_json()}
        return json.dumps(settings, ensure_ascii=False).encode()  # srsly's would alter 0.3

    def _restore_settings(self, data: bytes) -> None:
        """Take what was assigned before saving, unless the config has since been overridden."""
        saved = json.loads(data)
        for name in self._configured.keys() & saved:
            if saved[name]["configured"] == self._configured[name]:
                self._settings[name] = saved[name]["value"]
        self.verifier = self._settings["verifier"]
        self.term_settings.restore(saved["terms"])
