"""Scans and checks of uploads. Nothing here touches the disk."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from belie.documents.document import Document
from belie.reports.pages import check_page, scan_page
from belie.reports.workpaper import workpaper
from belie.review.claims.checking import check
from belie.review.scan import scan
from belie.server.lanes import Answer


@dataclass(frozen=True, slots=True)
class Upload:
    name: str  # only ever a label
    content: bytes | str


@dataclass(frozen=True, slots=True)
class Options:
    language: str | None
    model: str | None
    with_page: bool


def scan_uploads(uploads: Sequence[Upload], doubtful: bool, options: Options) -> Answer:
    report = scan(_documents(uploads, options), doubtful=doubtful, model=options.model)
    if not options.with_page:
        return {"result": report.to_dict()}
    sheet = b64encode(workpaper(report)).decode()
    return {"result": report.to_dict(), "html": scan_page(report), "workpaper": sheet}


def check_uploads(text: Upload, sources: Sequence[Upload], options: Options) -> Answer:
    document, *against = _documents([text, *sources], options)
    result = check(document, against, model=options.model)
    return {"result": result.to_dict()} | ({"html": check_page(result)} if options.with_page else {})


def _documents(uploads: Sequence[Upload], options: Options) -> list[Document]:
    seen: Counter[str] = Counter()
    documents = []
    for upload in uploads:
        seen[upload.name] += 1
        # Files from two folders can share a name, and findings must tell them apart.
        name = upload.name if seen[upload.name] == 1 else f"({seen[upload.name]}) {upload.name}"
        documents.append(
            Document.from_text(upload.content, name=name, language=options.language)
            if isinstance(upload.content, str)
            else Document.from_bytes(upload.content, name=name, language=options.language)
        )
    return documents
