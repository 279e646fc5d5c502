"""Around every request: the limits, the protective headers, and failures that log no text."""

import logging
import traceback
from asyncio import CancelledError
from contextlib import suppress

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..documents.document import MEGABYTE
from . import limits
from .replies import failure, route_of

HEADERS = {
    # The editor writes its own styles.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}

log = logging.getLogger(__name__)


def _max_bytes(route: str) -> int:
    if route.startswith("/page/download/"):
        return limits.MAX_DOWNLOAD_BYTES
    return limits.MAX_FILE_BYTES if route == "/page/check" else limits.MAX_BODY_BYTES


class Admission:
    def __init__(self, app: ASGIApp) -> None:
        self._app, self._n_requests = app, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route, has_started = route_of(scope), False
        is_work = scope["method"] == "POST" or route == "/v2/check"
        max_bytes = _max_bytes(route)

        async def send_with_headers(message: Message) -> None:
            nonlocal has_started
            if message["type"] == "http.response.start":
                has_started = True
                caching = "no-cache" if route.startswith("/static/") else "no-store"
                MutableHeaders(scope=message).update(HEADERS | {"Cache-Control": caching})
            await send(message)

        async def refuse(status: int, message: str) -> None:
            if not has_started:
                await failure(scope, status, message)(scope, receive, send_with_headers)

        if int(Headers(scope=scope).get("content-length", 0)) > max_bytes:
            return await refuse(413, f"The limit is {max_bytes // MEGABYTE} MB; send less.")
        if is_work and self._n_requests >= limits.MAX_REQUESTS:
            return await refuse(503, "Too many requests are waiting; try again in a moment.")
        self._n_requests += is_work
        try:
            with suppress(ClientDisconnect):
                limited = RequestBodyLimitMiddleware(self._app, max_bytes)  # for unstated lengths
                await limited(scope, receive, send_with_headers)
        except CancelledError:
            await refuse(503, "The server is stopping.")
        except Exception as error:
            log_without_text(error)
            await refuse(500, "The server failed; its log says where.")
        finally:
            self._n_requests -= is_work
        return None


def log_without_text(error: Exception) -> None:
    """An exception's own message may quote the text."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s in a request:\n%s", type(error).__name__, frames)
