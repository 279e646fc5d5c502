"""The network's results on disk, so that an edited file costs only its changed paragraphs."""

from collections.abc import Sequence
from typing import Any

from ..detection.candidates import Candidate
from ..detection.features import Option
from ..detection.profiles import Verdict
from ..detection.window_cache import Result, WindowCache, attached, detached, identity
from ..text.windows import Window
from .store import Store, key_of


class StoredWindows(WindowCache):
    """For the bundled network, which is part of the `package`'s fingerprint."""

    def __init__(self, store: Store, package: bytes) -> None:
        self._store, self._package = store, package

    def __reduce__(self) -> tuple[Any, ...]:
        return StoredWindows, (self._store, self._package)

    def recall(self, reader: Any, windows: Sequence[Window]) -> list[Result | None]:
        kept = self._store.get_many(self._keys(reader, windows))
        return [own and attached(_revived(*own), w) for own, w in zip(kept, windows, strict=True)]

    def keep(self, reader: Any, windows: Sequence[Window], results: Sequence[Result]) -> None:
        self._store.put_many(zip(self._keys(reader, windows), map(detached, results), strict=True))

    def _keys(self, reader: Any, windows: Sequence[Window]) -> list[bytes]:
        detector, *floors = reader
        scope = key_of(self._package, detector.verifier and detector.verifier.sha256, floors)
        return [key_of("window", scope, identity(window)) for window in windows]


def _revived(expected: list[float], proposals: dict[str, Any]) -> Any:
    return expected, {
        task: [(Candidate(*candidate), _verdicts(verdicts)) for candidate, verdicts in own]
        for task, own in proposals.items()
    }


def _verdicts(stored: dict[str, Any] | None) -> Any:
    return stored and {
        profile: Verdict(edit, error, Option(row, Candidate(*candidate), *rest))
        for profile, (edit, error, (row, candidate, *rest)) in stored.items()
    }
