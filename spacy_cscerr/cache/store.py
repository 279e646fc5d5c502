"""JSON values by key, in one SQLite file. Trouble with the file costs time, and nothing else."""

import hashlib
import json
import os
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any

from platformdirs import user_cache_path

MAX_BYTES = 256_000_000
PATIENCE = 2  # seconds to wait for another process
SALT_BYTES = 16
_MARKERS = {".gitignore": "*\n", "CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n"}
_SCHEMA = """
PRAGMA auto_vacuum = FULL;
PRAGMA synchronous = OFF;  -- a kill is still safe, and damage from a power cut is noticed
CREATE TABLE IF NOT EXISTS entries (id BLOB PRIMARY KEY, day INTEGER, value BLOB);
"""


def default_folder() -> Path:
    named = os.environ.get("CSCERR_CACHE_DIR")
    return (Path(named) if named else user_cache_path("spacy-cscerr", False)) / "cscerr-results"


def key_of(*parts: object) -> bytes:
    spelt = json.dumps(parts, ensure_ascii=False, default=bytes.hex)
    return hashlib.sha256(spelt.encode(errors="surrogatepass")).digest()


class Store:
    """Each value is encrypted with its key, which isn't stored.

    A key is the hash of a text, so only someone who has that text can read what was found in it.
    """

    def __init__(self, folder: Path, max_bytes: int = MAX_BYTES) -> None:
        self._folder, self._max_bytes = folder, max_bytes
        self._path = folder / "results.sqlite"
        self._lock, self._today = Lock(), int(time.time() // 86_400)
        self._database: sqlite3.Connection | None = None
        self._can_write: bool
        for _ in range(2):  # the first try removes a damaged file
            if not self._database:
                self._can_write = True
                with self._guarded():
                    self._database = self._open()

    def __reduce__(self) -> tuple[Any, ...]:
        return Store, (self._folder, self._max_bytes)

    def _open(self) -> sqlite3.Connection:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        status = self._folder.stat()
        if os.name == "posix":
            if status.st_uid != os.geteuid():
                raise PermissionError(self._folder)  # its owner could plant corrections
            if status.st_mode & 0o077:
                self._folder.chmod(status.st_mode & 0o700)
        with suppress(OSError):
            for name, content in _MARKERS.items():
                if not (self._folder / name).exists():
                    (self._folder / name).write_text(content, "ascii")
        database = sqlite3.connect(self._path, timeout=PATIENCE, check_same_thread=False)
        try:
            database.execute("SELECT 1 FROM sqlite_master")
            with suppress(sqlite3.OperationalError):  # a read-only one can still be read
                database.executescript(_SCHEMA)
        except sqlite3.Error:
            database.close()
            raise
        return database

    @property
    def is_open(self) -> bool:
        return self._database is not None

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except OSError, sqlite3.OperationalError:  # locked, full or read-only
                self._can_write = False
            except sqlite3.DatabaseError:
                self.close()
                with suppress(OSError):
                    self._path.unlink()

    def get(self, key: bytes) -> Any:
        return self.get_many([key])[0]

    def get_many(self, keys: Sequence[bytes]) -> list[Any]:
        """None for each that it doesn't have."""
        values, aged = [None] * len(keys), []
        with self._guarded():
            if database := self._database:
                for i, key in enumerate(keys):
                    query = "SELECT day, value FROM entries WHERE id = ?"
                    for day, sealed in database.execute(query, [row := _row(key)]).fetchall():
                        values[i] = _unsealed(key, sealed)
                        if day != self._today:
                            aged.append((self._today, row))
                if aged and self._can_write:
                    with database:
                        database.executemany("UPDATE entries SET day = ? WHERE id = ?", aged)
        return values

    def put(self, key: bytes, value: Any) -> None:
        self.put_many([(key, value)])

    def put_many(self, items: Iterable[tuple[bytes, Any]]) -> None:
        with self._guarded():
            if not (self._can_write and (database := self._database)):
                return
            rows = [(_row(key), self._today, _sealed(key, value)) for key, value in items]
            with database:
                database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
                while self._n_bytes(database) > self._max_bytes and self._evict(database):
                    pass

    def _n_bytes(self, database: sqlite3.Connection) -> int:
        names = "page_count", "freelist_count", "page_size"
        n_pages, n_free, size = (database.execute(f"PRAGMA {x}").fetchone()[0] for x in names)
        return (n_pages - n_free) * size

    def _evict(self, database: sqlite3.Connection) -> int:
        """The quarter that was used longest ago."""
        return database.execute(
            "DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries ORDER BY day, rowid "
            "LIMIT (SELECT count(*) / 4 + 1 FROM entries))"
        ).rowcount


def _row(key: bytes) -> bytes:
    return hashlib.sha256(key).digest()[:20]


def _sealed(key: bytes, value: Any) -> bytes:
    spelt = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_plain)
    salt = os.urandom(SALT_BYTES)
    return salt + _masked(key + salt, zlib.compress(spelt.encode(errors="surrogatepass"), 1))


def _unsealed(key: bytes, sealed: bytes) -> Any:
    try:
        data = zlib.decompress(_masked(key + sealed[:SALT_BYTES], sealed[SALT_BYTES:]))
    except zlib.error, TypeError:  # its checksum has failed
        return None
    return json.loads(data.decode(errors="surrogatepass"))


def _masked(secret: bytes, data: bytes) -> bytes:
    stream = hashlib.shake_256(secret).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))


def _plain(value: Any) -> Any:
    return value.tolist()  # NumPy's numbers
