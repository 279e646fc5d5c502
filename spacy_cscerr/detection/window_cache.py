"""What the network made of each window, so that an edit costs only the windows that it touches.

Nothing here depends on the rest of a text, or on a threshold, profile or term: those come later.
"""

from collections import OrderedDict
from collections.abc import Hashable, Sequence
from threading import Lock
from typing import Any

from ..text.windows import Window
from ..types import Task
from .profiles import Proposal

Result = tuple[list[float], dict[Task, list[Proposal]]]  # see `Analysis.add`

MAX_WINDOWS = 10_000  # a window is a short paragraph, or up to 126 characters of a long one


class WindowCache:
    """The latest windows' results, in memory. Threads, and any settings, may share one."""

    def __init__(self, max_windows: int = MAX_WINDOWS) -> None:
        self._max_windows, self._lock = max_windows, Lock()
        self._results: OrderedDict[Hashable, Any] = OrderedDict()

    def __reduce__(self) -> tuple[Any, ...]:
        return WindowCache, (self._max_windows,)  # a worker process starts its own

    def recall(self, reader: Hashable, windows: Sequence[Window]) -> list[Result | None]:
        """`reader` stands for the network, and for what it was asked."""
        keys = [(reader, *identity(window)) for window in windows]
        with self._lock:
            for key in filter(self._results.__contains__, keys):
                self._results.move_to_end(key)
            kept = [self._results.get(key) for key in keys]
        return [own and attached(own, window) for own, window in zip(kept, windows, strict=True)]

    def keep(self, reader: Hashable, windows: Sequence[Window], results: Sequence[Result]) -> None:
        with self._lock:
            for window, result in zip(windows, results, strict=True):
                self._results[reader, *identity(window)] = detached(result)
            while len(self._results) > self._max_windows:
                self._results.popitem(last=False)


def identity(window: Window) -> tuple[str, str, int, int, bool]:
    """All that the network and its sources see of it."""
    return window.written, window.text, window.own.start, window.own.stop, window.traditional


def detached(result: Result) -> Any:
    """Without the window, which holds on to its whole text."""
    expected, proposals = result
    return expected, {task: [proposal[1:] for proposal in own] for task, own in proposals.items()}


def attached(kept: Any, window: Window) -> Result:
    expected, proposals = kept
    return expected, {task: [Proposal(window, *p) for p in own] for task, own in proposals.items()}
