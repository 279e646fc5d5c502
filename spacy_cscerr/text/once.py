"""Build a large table on first use, and only once, however many threads ask for it."""

from collections.abc import Callable
from functools import cache, wraps
from threading import Lock
from typing import Any


def once[**Keys, Table](build: Callable[Keys, Table]) -> Callable[Keys, Table]:
    cached: Any = cache(build)
    building = Lock()

    @wraps(build)
    def get(*args: Keys.args, **kwargs: Keys.kwargs) -> Table:
        with building:
            return cached(*args, **kwargs)

    return get
