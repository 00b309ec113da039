"""Passages and findings on a terminal."""

import re
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from belie.core.findings import Passage, Report, Skipped
from belie.reports.marking import Piece, cell_pieces, pieces
from belie.reports.wording import KIND_NAMES, counted, coverage_lines, headline, skipped_lines

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_MOST_RELATED = 6


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit with 1, which means "contradiction found"


def console(*, stderr: bool = False) -> Console:
    return _Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def plain(text: str, style: str = "") -> Text:
    """A document's text, with no power over the terminal."""
    return Text(_CONTROLS.sub("\ufffd", text), style)


def passage_text(passage: Passage, *, with_file: bool = True) -> Text:
    """Its place, then its words. A table row has each value after its column's header."""
    place = f"{passage.file}, {passage.place}" if with_file else passage.place
    if passage.cells:
        label, *cells = cell_pieces(passage)
        values = [
            Text.assemble(plain(f"{header}: " if header else "", "dim"), _marked(cell))
            for header, cell in zip(passage.headers[1:], cells, strict=False)
            if cell
        ]
        words = Text(" | ").join([_marked(label), *values] if label else values)
    else:
        words = _marked(pieces(passage.text, passage.highlights))
    return Text.assemble(plain(f"{place}: ", "cyan"), words)


def indented(text: Text, depth: int) -> None:
    out = console()
    for line in text.wrap(out, out.width - depth):
        line.rstrip()
        out.print(Text(" " * depth) + line)


def print_report(report: Report) -> None:
    out, several = console(), len(report.documents) > 1
    for number, finding in enumerate(report.findings, 1):
        title = f"{number}. {KIND_NAMES[finding.kind]}"
        out.print(
            Text(title, "bold red")
            + Text(f"  confidence {finding.confidence:.0%}, id {finding.id}", "not bold default")
        )
        indented(plain(finding.reason), 3)
        for passage in finding.passages:
            indented(passage_text(passage, with_file=several), 5)
        if finding.related:
            places = dict.fromkeys(f"{p.file}, {p.place}" if several else p.place for p in finding.related)
            more = ", ..." if len(places) > _MOST_RELATED else ""
            shown = ", ".join(list(places)[:_MOST_RELATED])
            indented(plain(f"{counted(len(finding.related), 'related passage')}: {shown}{more}", "dim"), 5)
        out.print()
    out.print(Text(f"{headline(report)}.", "bold"))
    for line in coverage_lines(report):
        indented(Text(line), 0)


def print_skipped(skipped: Iterable[Skipped]) -> None:
    for line in skipped_lines(skipped):
        console(stderr=True).print(plain(f"Skipped {line}", "yellow"), soft_wrap=True)


def _marked(parts: Iterable[Piece]) -> Text:
    return Text.assemble(*(plain(text, "bold yellow" if marked else "") for text, marked in parts))
