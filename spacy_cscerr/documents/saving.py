"""Write a file so that it is either wholly new or as it was."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from operator import attrgetter
from pathlib import Path
from typing import BinaryIO

_version = attrgetter("st_mtime_ns", "st_size", "st_ino")


def open_descriptor(path: Path) -> int | None:
    """The descriptor by which the shell has opened `path` for us, as with `/dev/stdout`."""
    is_numbered = path.parent.name == "fd" and path.name.isdecimal()
    for descriptor in (int(path.name),) if is_numbered else (1, 2):
        with suppress(OSError, OverflowError):
            status = path.stat()
            # Windows gives every device and pipe the number 0.
            if status.st_ino and os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


def writing(path: Path) -> AbstractContextManager[BinaryIO]:
    """A command's output: a stream goes on from where it stands, and a file is replaced."""
    if (descriptor := open_descriptor(path)) is not None:
        return open(descriptor, "wb", closefd=False)
    if path.exists() and not path.is_file():
        return path.open("wb")
    path.parent.mkdir(parents=True, exist_ok=True)
    return replacing(path)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place, owner and permissions of `path` if the block succeeds."""
    path = path.resolve()  # a link stays a link
    old = path.stat() if path.exists() else None
    draft = path.with_name(f".cscerr-{secrets.token_hex(8)}.tmp")
    mode = 0o600 if old else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if old:
            new = draft.stat()
            if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
                os.chown(draft, old.st_uid, old.st_gid)
            shutil.copystat(path, draft)
            os.utime(draft)
            if _version(path.stat()) != _version(old):
                raise OSError(None, "changed while it was being written")
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)
