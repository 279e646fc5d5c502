"""Who may ask: a page of another origin can neither read nor change anything."""

import re
import secrets
from dataclasses import dataclass
from ipaddress import ip_address

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from ..errors import InputError
from .replies import failure, route_of

CLIENT_ORIGINS = r"(chrome|moz|safari-web)-extension://[\w-]+|app://obsidian\.md"
_HOST = re.compile(r"(?:\[([\da-f:.]+)\]|([^:]+))(?::\d+)?")
_TOKEN_PREFIX = re.compile("/t/([^/]+)")
_TOKEN = re.compile(r"[\w-]{16,}", re.ASCII)
_ORIGIN = re.compile(r"[a-z][a-z\d+.-]*://[^/*\s]+")


@dataclass(frozen=True)
class Access:
    """`hosts` and `origins` add to localhost, IP addresses, our page and the known clients."""

    token: str | None = None
    hosts: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.token is not None and not _TOKEN.fullmatch(self.token):
            raise InputError("a token is 16 or more letters, digits, hyphens and underscores")
        for origin in self.origins:
            if not _ORIGIN.fullmatch(origin):
                raise InputError(f"{origin} is no origin; give one such as https://example.org")

    @property
    def prefix(self) -> str:
        """Of every path, for the clients that can be given nothing but an address."""
        return f"/t/{self.token}" if self.token else ""

    def knows_host(self, host: str) -> bool:
        """Another site can point its own name at us, but it can't make an IP address its own."""
        if not (match := _HOST.fullmatch(host.lower())):
            return False
        name = match[1] or match[2]
        try:
            ip_address(name)
        except ValueError:
            return name == "localhost" or name in self.hosts
        return True


class Gate:
    """Refuses before anything is read. Those that it lets in get their CORS headers."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access
        self._cors = CORSMiddleware(
            self._with_token,
            allow_origins=access.origins,
            allow_origin_regex=CLIENT_ORIGINS,
            allow_methods=["GET", "POST", "PATCH"],
            allow_headers=["*"],
            allow_private_network=True,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if prefix := _TOKEN_PREFIX.match(scope["path"]):
            scope["root_path"] = prefix[0]
        headers = Headers(scope=scope)
        if not self._access.knows_host(headers.get("host", "")):
            app: ASGIApp = failure(scope, 403, "Unknown host name; allow it with --allow-host.")
        elif self._is_from_elsewhere(scope, headers):
            app = failure(scope, 403, "Unknown origin; allow it with --allow-origin.")
        else:
            app = self._cors
        await app(scope, receive, send)

    def _is_from_elsewhere(self, scope: Scope, headers: Headers) -> bool:
        if (origin := headers.get("origin")) is not None:
            is_ours = origin in (f"http://{headers['host']}", f"https://{headers['host']}")
            return not (is_ours or self._cors.is_allowed_origin(origin))
        # A picture's or a script's request names no origin. A link may lead to our pages.
        is_page = route_of(scope) in ("", "/", "/docs")
        is_link = is_page and headers.get("sec-fetch-dest") == "document"
        return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link

    async def _with_token(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, token = self._app, self._access.token
        if token and scope["path"] != "/health":
            scheme, _, bearer = Headers(scope=scope).get("authorization", "").partition(" ")
            given = bearer if scheme.lower() == "bearer" else scope.get("root_path", "")[3:]
            if not secrets.compare_digest(given.encode(errors="replace"), token.encode()):
                app = failure(scope, 401, "Use the address with the token that the server printed.")
        await app(scope, receive, send)
