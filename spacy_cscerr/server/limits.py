"""How much the server takes on. docs/server.md states these."""

from starlette.exceptions import HTTPException

from ..documents.document import MEGABYTE

MAX_CHARACTERS = 1_000_000  # of a request or a file
MAX_TEXTS = 10_000
SHORT, MEDIUM = 2_000, 50_000  # characters; each size of text has its own threads
MAX_BODY_BYTES = 16 * MEGABYTE  # enough for that many characters, however they are escaped
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_DOWNLOAD_BYTES = 200 * MEGABYTE  # of all the files that go into one download
MAX_REQUESTS = 64  # under way or waiting


def require_short_enough(n_characters: int) -> None:
    if n_characters > MAX_CHARACTERS:
        raise HTTPException(413, f"The limit is {MAX_CHARACTERS:,} characters; split the text.")
