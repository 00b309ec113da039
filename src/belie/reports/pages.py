"""Self-contained HTML pages. They hold no script and load nothing."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from belie.core.claims import Batch, Check
from belie.core.files import StrPath, atomic_path
from belie.core.findings import Passage, Report
from belie.reports import marking, wording


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(**values)


def scan_page(report: Report, *, saved_at: StrPath | None = None) -> str:
    """With `saved_at`, each passage links to its page of the file, by a path relative to there."""
    return render("scan.html", report=report, link=lambda passage: _link(passage, saved_at))


def check_page(result: Check | Batch, *, saved_at: StrPath | None = None) -> str:
    template = "answers.html" if isinstance(result, Batch) else "check.html"
    return render(template, result=result, link=lambda passage: _link(passage, saved_at))


def write_page(html: str, path: StrPath, *, inputs: Iterable[StrPath] = ()) -> None:
    with atomic_path(path, inputs=inputs) as scratch:
        scratch.write_text(html, encoding="utf-8", errors="replace")


def _link(passage: Passage, saved_at: StrPath | None) -> str:
    file = Path(passage.file).absolute()
    if saved_at is None or not os.path.isfile(file):  # noqa: PTH113 - Path raises on a name that is too long
        return ""
    folder = Path(saved_at).absolute().parent
    same_drive = file.anchor == folder.anchor
    address = (
        quote(os.fsencode(Path(os.path.relpath(file, folder)).as_posix())) if same_drive else file.as_uri()
    )
    return f"{address}#page={passage.page}" if passage.page else address


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("belie.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"marking": marking, "wording": wording}
    return environment
