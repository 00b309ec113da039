"""The few calls of Label Studio's HTTP API that a campaign needs."""

import ipaddress
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, Self

import httpx2

from belie.core.errors import BelieError

Json = dict[str, Any]

_PAGE = 500
# One list filters the fields of a task and those of its annotations.
_ANSWERED_FIELDS = "id,meta,data,drafts,annotations,result,completed_by,was_cancelled,lead_time,updated_at"
_TIMEOUT = httpx2.Timeout(300, connect=10)


class StudioError(BelieError):
    """Label Studio cannot be installed, started or reached, or it refuses a request."""


class Client:
    """A connection to one server. Use it in a ``with`` block."""

    def __init__(self, url: str, token: str) -> None:
        self.url = url.strip().rstrip("/")
        self._token = token.strip()
        try:
            address = httpx2.URL(self.url)
        except httpx2.InvalidURL:
            address = httpx2.URL()
        if address.scheme not in ("http", "https") or not address.host or address.userinfo:
            raise StudioError("The server's address must look like https://label.example.org, with no login.")
        if not (self._token and self._token.isascii() and self._token.isprintable()):
            raise StudioError("The token is empty or holds odd characters. Copy it again from Label Studio.")
        # A proxy from the environment would carry texts meant for this machine off it.
        self._http = httpx2.Client(base_url=address, timeout=_TIMEOUT, trust_env=not _is_local(address.host))
        self._http.headers["Authorization"] = f"Token {self._token}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def call(self, method: str, path: str, **request: Any) -> Any:
        response = self._send(method, path, **request)
        if response.status_code == httpx2.codes.UNAUTHORIZED and self._renew_access():
            response = self._send(method, path, **request)
        if response.status_code == httpx2.codes.UNAUTHORIZED:
            raise StudioError(
                f"{self.url} does not accept the token. Copy one from Account & Settings in Label Studio "
                "into LABEL_STUDIO_API_KEY, and run the command again."
            )
        try:
            answer = response.json()
        except ValueError:
            raise StudioError(
                f"{self.url} answered {method} {path} with status {response.status_code}, and not as Label "
                "Studio does. Check the address and that the server is well, and run the command again."
            ) from None
        if not response.is_success:
            cause = answer.get("validation_errors") or answer.get("detail") if type(answer) is dict else None
            raise StudioError(
                f"{self.url} refused {method} {path} with status {response.status_code}: "
                f"{str(cause or answer)[:300]}"
            )
        return answer

    def projects(self) -> list[Json]:
        fields = "id,label_config,task_number"
        return list(self._paged("/api/projects/", "results", "count", {"include": fields, "ordering": "id"}))

    def tasks(self, project: int, *, answers: bool) -> Iterator[Json]:
        fields = _ANSWERED_FIELDS if answers else "id,meta"
        query = {"project": project, "include": fields, "resolve_uri": False}
        return self._paged("/api/tasks/", "tasks", "total", query | ({"fields": "all"} if answers else {}))

    def accounts(self) -> dict[int, str]:
        return {user["id"]: user["email"] for user in self.call("GET", "/api/users/")}

    def create_project(self, settings: Json) -> int:
        return int(self.call("POST", "/api/projects/", json=settings)["id"])

    def add_tasks(self, project: int, tasks: Sequence[Json]) -> None:
        """The server stores all of them or none."""
        self.call("POST", f"/api/projects/{project}/import", json=tasks)

    def invitation(self) -> str:
        return self.url + str(self.call("GET", "/api/invite")["invite_url"])

    def _paged(self, path: str, items: str, total: str, query: Mapping[str, object]) -> Iterator[Json]:
        seen = 0
        for page in count(1):  # a server may give shorter pages than asked for
            answer = self.call("GET", path, params={**query, "page": page, "page_size": _PAGE})
            yield from answer[items]
            seen += len(answer[items])
            if seen >= answer[total] or not answer[items]:
                return

    def _renew_access(self) -> bool:
        """A personal access token, unlike a legacy one, is exchanged for one that lasts a few minutes."""
        if self._token.count(".") != 2:
            return False
        del self._http.headers["Authorization"]
        response = self._send("POST", "/api/token/refresh/", json={"refresh": self._token})
        access = response.json()["access"] if response.is_success else ""
        self._http.headers["Authorization"] = f"Bearer {access}".strip()
        return response.is_success

    def _send(self, method: str, path: str, **request: Any) -> httpx2.Response:
        try:
            return self._http.request(method, path, **request)
        except httpx2.RequestError as error:
            never_reached = isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout)
            raise StudioError(
                f"Label Studio at {self.url} {'does not answer' if never_reached else 'broke off'} "
                f"({str(error).rstrip('.') or type(error).__name__}). Once it is running, give the same "
                "command again: it goes on where it stopped."
            ) from error


def _is_local(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
