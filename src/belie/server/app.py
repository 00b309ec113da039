"""The service's routes, limits and errors."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from importlib.resources import files
from typing import Annotated, Any

from fastapi import APIRouter, Body, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from belie.core.errors import BelieError, InputError
from belie.core.verdicts import Verdict
from belie.server import limits, uploads
from belie.server.access import Access
from belie.server.batching import Batcher
from belie.server.lanes import Lane
from belie.server.questions import MANY, ONE, Questions

# The report is shown in a frame that inherits this policy, and brings its own styles.
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
_PAGE_FILES = {
    "/": ("belie.server", "page/index.html", "text/html"),
    "/app.js": ("belie.server", "page/app.js", "text/javascript"),
    "/app.css": ("belie.server", "page/app.css", "text/css"),
    "/page.css": ("belie.reports", "templates/page.css", "text/css"),
}
_REFUSALS: dict[int | str, dict[str, Any]] = {
    400: {"description": "The body cannot be parsed."},
    401: {"description": "The token is missing or wrong."},
    403: {"description": "The request came from another site's page."},
    413: {"description": "The request is too large."},
    429: {"description": "Too much is waiting. See Retry-After."},
    503: {"description": "A model cannot be fetched or built."},
}
_MOST_PROBLEMS = 20

router = APIRouter()


@router.post("/judge", responses={200: {"model": Verdict | list[Verdict]}, **_REFUSALS})
async def judge(request: Request, body: Annotated[Questions, Body()]) -> Response:
    """One verdict for one pair, or a list of verdicts for a list of pairs."""
    questions = body if isinstance(body, list) else [body]
    if len(questions) > limits.PAIRS_A_REQUEST:
        raise HTTPException(413, f"A request takes {limits.PAIRS_A_REQUEST:,} pairs. Send several.")
    verdicts = [verdict.to_dict() for verdict in await request.app.state.batcher.judge(questions)]
    return JSONResponse(verdicts if isinstance(body, list) else verdicts[0])


@router.get("/health")
async def health(request: Request) -> dict[str, Any]:
    """That the service is up, and how much is waiting."""
    state = request.app.state
    waiting = {"judge": state.batcher.waiting} | {name: lane.waiting for name, lane in state.lanes.items()}
    return {"status": "ok", "version": request.app.version, "waiting": waiting}


def create_app(*, token: str | None = None, model: str | None = None) -> FastAPI:
    """Without a token, the service answers only when it is addressed as a loopback host."""
    app = FastAPI(
        title="belie",
        version=version("belie"),
        lifespan=_lifespan,
        docs_url=None,  # those pages load their scripts from elsewhere
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        form_limits={"max_part_size": limits.TEXT_FIELD_BYTES},
        exception_handlers={RequestValidationError: _invalid, BelieError: _failed},
    )
    app.state.model, app.state.batcher = model, Batcher(model)
    app.state.lanes = {
        "scan": Lane("scans", limits.WAITING_SCANS),
        "check": Lane("checks", limits.WAITING_CHECKS),
    }
    app.add_middleware(Access, token=token)
    app.include_router(router, max_body_size=limits.JUDGE_BYTES)
    app.include_router(uploads.router, max_body_size=limits.UPLOAD_BYTES, responses=_REFUSALS)
    for path in _PAGE_FILES:
        app.add_route(path, _page_file, include_in_schema=False)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    for lane in app.state.lanes.values():
        lane.stop()


async def _page_file(request: Request) -> Response:
    package, name, kind = _PAGE_FILES[request.scope["path"]]
    headers = {"Content-Security-Policy": _POLICY}
    return Response(files(package).joinpath(name).read_bytes(), headers=headers, media_type=kind)


async def _invalid(_: Request, error: RequestValidationError) -> Response:
    """Names each field. The input is not echoed: it may be huge, or not valid text."""
    problems = [
        {"loc": [part for part in problem["loc"] if part not in (ONE, MANY)]}
        | {key: problem[key] for key in ("msg", "type")}
        for problem in error.errors()[:_MOST_PROBLEMS]
    ]
    return Response(json.dumps({"detail": problems}), 422, media_type="application/json")


async def _failed(request: Request, error: BelieError) -> Response:
    if not isinstance(error, InputError):
        return JSONResponse({"detail": str(error)}, 503)
    problem = {"loc": ("body",), "msg": str(error), "type": "value_error"}
    return await _invalid(request, RequestValidationError([problem]))
