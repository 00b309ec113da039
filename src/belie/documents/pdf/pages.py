"""What liteparse found on a page, as runs of visible text and rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple
from unicodedata import normalize

from liteparse.types import ParsedPage, TextItem, WordBox

from belie.documents.grids.cells import is_figure
from belie.documents.marks import BULLETS, raised
from belie.documents.pdf.geometry import SMALL_PRINT, Page, Rule, Run, Style, joined_rules

BOLD = re.compile(r"bold|black|heavy|demi|[-,]bd", re.IGNORECASE)
ITALIC = re.compile(r"ital|obl|-it\b", re.IGNORECASE)
PICTURE_FONT = re.compile(r"pictogram|dings|dingbat|icon", re.IGNORECASE)
# The box of a word grows upward when a raised mark is stuck to it.
STUCK_MARK = re.compile(
    r"(.*?(?:[^\W\d]{2}|[m)%€]|\d{4}|^\d(?=\d$)|\D[.,;:\"']))((?:\(\w\))+|\d\d?(?:,\d\d?)*\)?)([.,;:)]*)"
)
STUCK_NUMBER = re.compile(
    r"(?:(?<=[^\W\dA-Z]{3})|(?<=[^\W\d]{3}[.,)])|(?<=^20\d\d))\d\d?(?:,\d)*(?![\w/-]|[.,]\d)"
)
# Filings tag each number, and some lose the space before it: "with944,033".
LOST_SPACE = re.compile(r"(?<!\S)([a-z]{2,}+)(?=\$?\d[\d.,]*\d[.,%)]*(?!\S))")
LEADER = re.compile(r"[.…]{4,}|\.")
LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
WHITE = "ffffff"
DASHES = ("-", "–", "—")
LONG_LINE = 25  # characters
COLUMN_LINES = 8  # so many lines that start at one place make it the edge of a column
# Gaps, in units of the type's size.
WORD_GAP, FIGURE_GAP, HEADER_GAP, RUN_GAP = 0.12, 0.45, 0.55, 0.9


class _Edges(NamedTuple):
    """By place on the page, how many long lines start there, and how many figures end there."""

    lines: Counter[int]
    figures: Counter[int]


def read_page(parsed: ParsedPage) -> Page:
    items = [item for item in parsed.text_items if item.text.strip() and _visible(item, parsed)]
    angles: Counter[int] = Counter()
    for item in items:
        angles[round(item.rotation) % 360] += len(item.text)
    angle = angles.most_common(1)[0][0] if items else 0
    upright = [_turned(item, angle, parsed) for item in items if abs(round(item.rotation) % 360 - angle) < 3]
    height = parsed.width if angle in (90, 270) else parsed.height
    return Page(
        parsed.page_num,
        height,
        _respaced(_with_cited_notes(_runs(upright))),
        [] if angle else _rules(parsed),
        _is_pictured(parsed) or not items,
    )


def _is_pictured(page: ParsedPage) -> bool:
    return bool(page.complexity and (page.complexity.image_block_count or page.complexity.full_page_image))


def _visible(item: TextItem, page: ParsedPage) -> bool:
    if item.x > page.width or item.y > page.height or item.x + item.width < 0 or item.y + item.height < 0:
        return False
    if not (item.fill_color or "").endswith(WHITE):
        return True
    # White type shows only on a picture or a coloured shape.
    shapes = page.vector_graphics.shapes if page.vector_graphics else []
    x, y = item.x + item.width / 2, item.y + item.height / 2
    boxes = (shape.bbox for shape in shapes if shape.fill and not (shape.fill_color or "").endswith(WHITE))
    return _is_pictured(page) or any(
        0 <= x - left <= wide and 0 <= y - top <= high for left, top, wide, high in boxes
    )


def _turned(item: TextItem, angle: int, page: ParsedPage) -> TextItem:
    """The item as a reader sees it who turns a sideways page upright."""
    if angle not in (90, 270):
        return item

    def turn(box: TextItem | WordBox) -> WordBox:
        if angle == 90:
            return WordBox(box.text, page.height - box.y - box.height, box.x, box.height, box.width)
        return WordBox(box.text, box.y, page.width - box.x - box.width, box.height, box.width)

    box = turn(item)
    return replace(
        item, x=box.x, y=box.y, width=box.width, height=box.height, words=list(map(turn, item.words))
    )


def _rules(page: ParsedPage) -> list[Rule]:
    lines = page.vector_graphics.lines if page.vector_graphics else []
    level = (line for line in lines if abs(line.y1 - line.y2) < 1 and abs(line.x1 - line.x2) > 2)
    by_colour = defaultdict(set)
    for line in level:
        colour = (line.stroke_color if line.stroke else line.fill_color) or ""
        by_colour[colour].add(Rule(round(line.y1, 1), min(line.x1, line.x2), max(line.x1, line.x2)))
    shown = (rules for colour, rules in by_colour.items() if not colour.endswith(WHITE))
    return sorted(rule for rules in shown for rule in joined_rules(rules, gap=0.6))


def _runs(items: list[TextItem]) -> list[Run]:
    heights: defaultdict[tuple[object, ...], Counter[float]] = defaultdict(Counter)
    for item in items:
        heights[item.font_name, _size(item)].update(
            round(word.height, 1) for word in item.words if word.text.isalpha() or len(word.text) > 2
        )
    usual = {font: counts.most_common(1)[0][0] for font, counts in heights.items() if counts}
    runs: list[Run] = []
    last_at: dict[int, Run] = {}  # by height, the run that reaches furthest right so far
    edges = _Edges(
        Counter(round(item.x) for item in items if len(item.text) > LONG_LINE),
        Counter(round(item.x + item.width) for item in items if item.text.rstrip()[-1].isdigit()),
    )
    for item in sorted(items, key=lambda item: item.x):
        height = usual.get((item.font_name, _size(item)), item.height)
        host = None
        for index, (word, spaced) in enumerate(_words(item, height)):
            host = host if index else _host(word, last_at)
            if host is None or _apart(host, word, edges, opens_item=not index):
                runs.append(host := word)
            else:
                _extend(host, word, spaced if index else word.left - host.right > WORD_GAP * word.size)
            last_at[round(host.middle)] = host
    return [run for run in runs if run.text.strip()]


def _with_cited_notes(runs: list[Run]) -> list[Run]:
    """Some fonts raise a mark within its box. Then only a footnote with that number gives it away."""
    size = max((run.size for run in runs if len(run.text) > 20), default=0)
    margins = (
        (run, run.text.partition(" ")[0]) for run in runs if run.size < SMALL_PRINT * size or run.size < 7
    )
    numbers = {first for run, first in margins if first.isdecimal() and len(first) < 3}

    def mark(found: re.Match[str]) -> str:
        return raised(found[0], "") if numbers.issuperset(found[0].split(",")) else found[0]

    for run in runs if numbers else ():
        run.text = STUCK_NUMBER.sub(mark, run.text)
    return runs


def _respaced(runs: list[Run]) -> list[Run]:
    for run in runs:
        run.text = LOST_SPACE.sub(r"\1 ", run.text)
    return runs


def _size(item: TextItem) -> float:
    return round((item.font_height or item.height) * 2) / 2 or 0.5


def _words(item: TextItem, usual_height: float) -> Iterator[tuple[Run, bool]]:
    """Each word as a run of its own, and whether a space comes before it."""
    name = item.font_name or ""
    bold = bool(BOLD.search(name)) or (item.font_weight or 0) >= 700
    style = Style(_size(item), bold, bool(ITALIC.search(name)), item.fill_color or "")
    boxes = item.words or [WordBox(item.text, item.x, item.y, item.width, item.height)]
    bottom = max(box.y + box.height for box in boxes)
    cursor, before = 0, ""
    for box in boxes:
        found = item.text.find(box.text, cursor)
        spaced, text = found != cursor, normalize("NFC", box.text.translate(LIGATURES))
        cursor = found + len(box.text) if found >= 0 else cursor
        if PICTURE_FONT.search(name) and len(item.text.strip()) == 1:
            text = BULLETS[0]
        elif box.height < 0.8 * usual_height and box.y + box.height < bottom - 0.2 * style.size:
            text = raised(text, before)
        elif box.height > usual_height + 0.075 * style.size and (stuck := STUCK_MARK.fullmatch(text)):
            text = stuck[1] + raised(stuck[2], stuck[1]) + stuck[3]
        before, right = text, box.x + box.width
        if len(text) > 1 and text.endswith("$") and is_figure(text[:-1]):  # the sign of the next column
            yield Run(text[:-1], box.x, right - style.size / 2, bottom - usual_height, bottom, style), spaced
            yield Run("$", right - style.size / 2, right, bottom - usual_height, bottom, style), True
        elif len(text) < 4 or not LEADER.fullmatch(text):
            yield Run(text, box.x, right, bottom - usual_height, bottom, style), spaced


def _host(word: Run, last_at: dict[int, Run]) -> Run | None:
    """The run on the same line that ends nearest before the word."""
    reach = round(word.size * 0.9)
    near = (last_at.get(y) for y in range(round(word.middle) - reach, round(word.middle) + reach + 1))
    level = (
        run
        for run in near
        if run
        and run.right < word.left + word.size / 2
        and min(run.bottom, word.bottom) - max(run.top, word.top)
        > 0.55 * min(run.bottom - run.top, word.bottom - word.top)
    )
    return max(level, key=lambda run: run.right, default=None)


def _apart(run: Run, word: Run, edges: _Edges, *, opens_item: bool) -> bool:
    gap = (word.left - run.right) / max(run.size, word.size)
    if run.text in BULLETS:
        return gap > 5
    if run.text in DASHES and gap < 2 and any(map(str.isalpha, word.text)):
        # A bullet, unless it stands in a column of figures.
        return gap > FIGURE_GAP and sum(edges.figures[round(run.right) + step] for step in (-1, 0, 1)) > 1
    if edges.lines[round(word.left)] >= COLUMN_LINES and gap > FIGURE_GAP and len(run.text) > LONG_LINE:
        return True  # a line that reaches into the gutter
    if word.text == "$" and (is_figure(run.text) or run.text == "%"):
        return True
    if gap <= FIGURE_GAP or gap > RUN_GAP:
        return gap > RUN_GAP
    if opens_item and gap > HEADER_GAP and ((run.style.bold and word.style.bold) or is_figure(run.text)):
        return True
    thousands = not opens_item and len(word.text) == 3 and word.text.isdigit() and gap < 0.65
    numeric = is_figure(word.text) or word.text[0].isdigit() or word.text == "$"
    return numeric and not thousands and (opens_item or is_figure(run.text))


def _extend(run: Run, word: Run, spaced: bool) -> None:
    text = word.text
    if word.size < 0.85 * run.size and word.bottom < run.bottom - 0.2 * run.size:
        text = raised(text, run.text)
    elif run.size < 0.85 * word.size and run.bottom < word.bottom - 0.2 * word.size and len(run.text) < 5:
        run.text = raised(run.text, "")
    if run.text[-1:].isdigit() and text[:1].isdigit() and abs(word.left - run.right) < 0.02 * run.size:
        spaced = False  # digits that touch are one number, whatever the text layer says
    if not any(map(str.isalpha, run.text)) and (any(map(str.isalpha, text)) or word.size > run.size):
        run.style, run.top, run.bottom = word.style, word.top, word.bottom
    elif word.style != run.style and word.size > 0.85 * run.size and any(map(str.isalpha, text)):
        bold, italic = run.style.bold and word.style.bold, run.style.italic and word.style.italic
        run.style = Style(run.size, bold, italic, min(run.style.colour, word.style.colour))
    run.text += " " * spaced + text
    run.right = max(run.right, word.right)
