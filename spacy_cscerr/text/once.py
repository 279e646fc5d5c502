"""Build a large table on first use, and only once, however many threads ask for it."""

from collections.abc import Callable
from functools import cache, wraps
from threading import Lock
from typing import TypeVar

Table = TypeVar("Table")


def once(build: Callable[[], Table]) -> Callable[[], Table]:
    cached, building = cache(build), Lock()

    @wraps(build)
    def get() -> Table:
        with building:
            return cached()

    return get
