"""Who may use the service: its own page and local programs, or whoever has the token."""

import secrets
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower() == "localhost"


class Access:
    """Decides from the headers alone, before any upload is read."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Request(scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, request: Request) -> JSONResponse | None:
        headers = request.headers
        # Another site can point its own name at this machine, and would then count as the same origin.
        if not self._token and not is_loopback(_host_name(headers.get("host", ""))):
            return JSONResponse({"detail": "Address the service as localhost or 127.0.0.1."}, 403)
        if request.method in ("GET", "HEAD"):  # the page, the schema and the health check hold no user's text
            return None
        if self._token:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() == "bearer" and secrets.compare_digest(given.encode(), self._token.encode()):
                return None
            detail = "Send the service's token in the header Authorization: Bearer TOKEN."
            return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})
        if "origin" in headers and headers["origin"].partition("://")[2] != headers["host"]:
            return JSONResponse({"detail": "Pages of other sites may not use this service."}, 403)
        return None


def _host_name(header: str) -> str:
    with suppress(ValueError):
        return urlsplit(f"//{header}").hostname or ""
    return ""
