"""Keeps other sites out. Any page that the user visits can make the browser call loopback."""

from __future__ import annotations

import re
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([0-9a-z.-]+))(?::[0-9]{1,5})?")
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}


class Guard:
    """Refuses a foreign Host, which is how DNS rebinding shows, and a foreign Origin."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self._app = app
        self._hosts = {*_LOOPBACK, *(host.lower() for host in hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        fault = self._fault(scope) if scope["type"] == "http" else None
        app = self._app if fault is None else JSONResponse({"error": fault}, 403)
        await app(scope, receive, send_with_headers)

    def _fault(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        own_address = (scope.get("server") or (None,))[0]
        match = _HOST.fullmatch(host)
        if match is None or (match[1] or match[2]) not in {*self._hosts, own_address}:
            return "the Host header names another server"
        if any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin")):
            return "the Origin header names another site"
        return None
