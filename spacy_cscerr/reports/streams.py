"""Standard output and error, whose reader may leave early, as `head` does."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from ..messages import translated
from .wording import one_line


@contextmanager
def outliving_reader(stream: TextIO) -> Iterator[None]:
    """If nobody reads `stream` any more, drop what is written to it, now and later."""
    try:
        yield
        stream.flush()
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is Windows's
            raise
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())


def say(line: str) -> None:
    with outliving_reader(sys.stderr):
        print(one_line(translated(line)), file=sys.stderr)
