"""What the three interfaces share in answering a request."""

import asyncio
import json
from collections.abc import Callable, Coroutine
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import Scope

from .limits import SHORT


def json_bytes(content: Any) -> bytes:
    """Half of a character, which JSON can spell and UTF-8 can't, goes back as it came."""
    return json.dumps(content, ensure_ascii=False).encode("utf-8", "backslashreplace")


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        return json_bytes(content)

    @classmethod
    async def made(cls, make: Callable[[], Any], n_characters: int) -> Json:
        """Wording a book's findings takes seconds, in which other requests must go on. Wording
        a paragraph's is quicker than handing it to a thread."""
        if n_characters <= SHORT:
            return cls(make())
        return await asyncio.to_thread(lambda: cls(make()))


def route_of(scope: Scope) -> str:
    """The path, without a token's prefix."""
    return scope["path"].removeprefix(scope.get("root_path", ""))


def failure(scope: Scope, status: int, message: str) -> Response:
    headers = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}.get(status)
    if route_of(scope).startswith(("/api/", "/page/")):
        return Json({"detail": message}, status, headers)
    return PlainTextResponse(f"Error: {message}".encode("utf-8", "replace"), status, headers)


async def while_connected[Result](request: Request, work: Coroutine[Any, Any, Result]) -> Result:
    """Editors drop a request at the next key, and its work shouldn't go on."""
    await request.body()
    task, leaving = asyncio.create_task(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([task, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not task.done():
            raise ClientDisconnect
        return task.result()
    finally:
        task.cancel()
        leaving.cancel()
