"""`POST /scan` and `POST /check`."""

import json
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing
from dataclasses import asdict
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, File, Form, Request, Response, UploadFile
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, StreamingResponse
from fastapi.routing import APIRoute
from starlette.types import Receive, Scope, Send

from belie.core.claims import Check
from belie.core.errors import BelieError
from belie.core.findings import Report
from belie.core.progress import Step
from belie.language.knowledge import Language
from belie.server.lanes import Answer, Lane
from belie.server.tasks import Options, Upload, check_uploads, scan_uploads

STREAM = "application/x-ndjson"


class _Queued(APIRoute):
    """Takes a place in the route's lane before the upload is read, and keeps it until the answer is sent."""

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        with scope["app"].state.lanes[self.name].place():
            await super().handle(scope, receive, send)


router = APIRouter(route_class=_Queued)


def _answers(shape: type) -> dict[int | str, dict[str, Any]]:
    return {200: {"model": shape, "content": {STREAM: {}}}}


@router.post("/scan", responses=_answers(Report))
async def scan(
    request: Request,
    files: Annotated[list[UploadFile], File(description="PDF, DOCX, HTML, Markdown or text files.")],
    doubtful: Annotated[bool, Form(alias="all", description="Keep doubtful findings too.")] = False,
    language: Annotated[Language | None, Form()] = None,
) -> Response:
    """Find contradictions within and between the uploaded documents."""
    task = partial(scan_uploads, await _read(files), doubtful, _options(request, language))
    return await _respond(request, request.app.state.lanes["scan"], task)


@router.post("/check", responses=_answers(Check))
async def check(
    request: Request,
    text: Annotated[str | None, Form(description="The text to check. Or upload it as `file`.")] = None,
    file: Annotated[UploadFile | None, File()] = None,
    against: Annotated[list[UploadFile] | None, File(description="Sources, as files.")] = None,
    against_text: Annotated[list[str] | None, Form(description="Sources, as text.")] = None,
    language: Annotated[Language | None, Form()] = None,
) -> Response:
    """Call each claim of a text supported, contradicted or unverified by its sources."""
    texts = [*await _read([file] if file else []), *([Upload("text", text)] if text else [])]
    pasted = [Upload(f"source {number}", source) for number, source in enumerate(against_text or (), 1)]
    sources = [*await _read(against or []), *(source for source in pasted if source.content.strip())]
    if len(texts) != 1:
        raise _invalid("text", "Give either the field text or the upload file.")
    if not sources:
        raise _invalid(
            "against", "Give at least one source, as the upload against or the field against_text."
        )
    task = partial(check_uploads, texts[0], sources, _options(request, language))
    return await _respond(request, request.app.state.lanes["check"], task)


def _invalid(field: str, message: str) -> RequestValidationError:
    return RequestValidationError([{"loc": ("body", field), "msg": message, "type": "missing"}])


async def _read(files: Sequence[UploadFile]) -> list[Upload]:
    return [Upload(file.filename or "upload", await file.read()) for file in files]


def _options(request: Request, language: Language | None) -> Options:
    return Options(language, request.app.state.model, STREAM in request.headers.get("accept", ""))


async def _respond(request: Request, lane: Lane, task: Callable[[], Answer]) -> Response:
    if STREAM in request.headers.get("accept", ""):
        return StreamingResponse(_lines(lane, task), media_type=STREAM)
    async with aclosing(lane.run(task)) as messages:
        async for message in messages:
            if not isinstance(message, Step):
                return JSONResponse(message["result"])
            if await request.is_disconnected():
                break
    return Response(status_code=499)  # nobody is left to read it


async def _lines(lane: Lane, task: Callable[[], Answer]) -> AsyncIterator[str]:
    try:
        async with aclosing(lane.run(task)) as messages:
            async for message in messages:
                yield json.dumps(asdict(message) if isinstance(message, Step) else message) + "\n"
    except BelieError as error:
        yield json.dumps({"error": str(error)}) + "\n"
