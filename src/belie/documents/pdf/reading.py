"""A PDF, from bytes to blocks."""

from collections import Counter
from collections.abc import Iterator

from liteparse import LiteParse, ParseError
from liteparse.types import ParsedPage

from belie.documents.blocks import Block, BlockKind, Contents
from belie.documents.grids.cells import is_wordy
from belie.documents.grids.tables import grid_blocks
from belie.documents.limits import PAGES, Unreadable
from belie.documents.pdf.columns import regions
from belie.documents.pdf.geometry import Line, Page, Style
from belie.documents.pdf.hyphens import LineJoiner
from belie.documents.pdf.margins import strip_margins
from belie.documents.pdf.pages import read_page
from belie.documents.pdf.paragraphs import Paragraph, paragraphs
from belie.documents.pdf.tables import TableFinder

END_MARKER_REACH = 4096
NO_TEXT = "has no text layer. Run OCR on it to have it read."
GARBLED = "has a text layer that does not spell words. Run OCR on it to have it read."


def read_pdf(data: bytes) -> Contents:
    pages, unread, page_count = _pages(data)
    if not any(page.runs for page in pages):
        raise Unreadable(NO_TEXT)
    strip_margins(pages)
    unread += [(page.number, NO_TEXT) for page in pages if not page.runs and page.pictured]
    laid_out = [(page, lines) for page in pages for lines in regions(page)]
    join = LineJoiner(line.text for _, lines in laid_out for line in lines)
    body = _body_style(pages)
    parts: list[Block | Paragraph] = []
    for page, lines in laid_out:
        _continue(parts, list(_parts(lines, page, body, join)), body)
    blocks = [part.block(join) if isinstance(part, Paragraph) else part for part in parts]
    return Contents(
        [block for block in blocks if block.text or block.table], page_count, tuple(sorted(unread))
    )


def _pages(data: bytes) -> tuple[list[Page], list[tuple[int, str]], int]:
    parser = LiteParse(
        ocr_enabled=False,
        quiet=True,
        max_pages=PAGES.most,
        num_workers=1,
        continue_on_page_error=True,
        extract_links=False,
        emit_word_boxes=True,
        extract_text_metadata=True,
        extract_vector_graphics=True,
        include_complexity=True,
    )
    pages, unread, page_count = [], [], 0
    try:
        for batch in parser.parse_batches(data):
            PAGES.check(page_count := batch.total_pages)
            unread += [
                (error.page_num, f"cannot be read ({error.message}).") for error in batch.result.page_errors
            ]
            unread += [(parsed.page_num, GARBLED) for parsed in batch.result.pages if _is_garbled(parsed)]
            pages += [read_page(parsed) for parsed in batch.result.pages if not _is_garbled(parsed)]
    except ParseError as error:
        if "password" in str(error).lower():
            raise Unreadable("is encrypted. Save a copy without the password.") from error
        raise Unreadable("is damaged or cut short. Save or download it again.") from error
    if b"%%EOF" not in data.rstrip(b"\0")[-END_MARKER_REACH:]:
        raise Unreadable("is cut short. Save or download it again.")
    return pages, unread, page_count


def _is_garbled(page: ParsedPage) -> bool:
    text = "".join(item.text for item in page.text_items)
    return 2 * sum(
        (not character.isprintable() and not character.isspace()) or character == "\ufffd"
        for character in text
    ) > len(text)


def _body_style(pages: list[Page]) -> Style:
    """The commonest style of long lines, so that many tables in small print do not decide."""
    styles: Counter[Style] = Counter()
    for run in (run for page in pages for run in page.runs):
        styles[run.style] += len(run.text) ** 2
    return styles.most_common(1)[0][0] if styles else Style(0, False, False, "")


def _parts(lines: list[Line], page: Page, body: Style, join: LineJoiner) -> Iterator[Block | Paragraph]:
    done, right = 0, _right_edges(lines)
    for start, end, grid in TableFinder(lines, page).tables():
        yield from paragraphs(lines[done:start], page.number, body, right)
        yield from grid_blocks(grid, join=join, exact=False)
        done = end
    yield from paragraphs(lines[done:], page.number, body, right)


def _right_edges(lines: list[Line]) -> dict[float, float]:
    """How far the lines of each size reach. Where none is long, the whole column counts."""
    edges = dict.fromkeys((line.size for line in lines), max(line.right for line in lines))
    long = sorted((line for line in lines if len(line.runs[-1].text) > 35), key=lambda line: line.right)
    counts = Counter(line.size for line in long)
    return edges | {line.size: line.right for line in long if counts[line.size] > 2}


def _continue(parts: list[Block | Paragraph], column: list[Block | Paragraph], body: Style) -> None:
    """Add a column's parts. Its first paragraph may be the rest of the last one, with footnotes between."""

    def is_running_text(part: Block | Paragraph) -> bool:
        return (
            isinstance(part, Paragraph)
            and part.kind is not BlockKind.FOOTNOTE
            and part.style.size > body.size - 1
            and is_wordy(part.lines[0][0].text)
        )

    before = next((part for part in reversed(parts[-30:]) if is_running_text(part)), None)
    after = next((part for part in column if is_running_text(part)), None)
    if isinstance(before, Paragraph) and isinstance(after, Paragraph) and before.goes_on_in(after):
        between = [
            *parts[len(parts) - 1 - parts[::-1][:30].index(before) :][1:],
            *column[: column.index(after)],
        ]
        floated = any(isinstance(part, Block) for part in between)
        if not floated or after.lines[0][0].text[0].islower() or before.lines[-1][0].text[-1].isalnum():
            before.lines += after.lines
            before.fills_last_line = after.fills_last_line
            column.remove(after)
    parts += column
