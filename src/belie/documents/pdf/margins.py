"""Running headers, footers and page numbers: what repeats at a page's edge, set off from its body."""

import re
from collections import defaultdict
from collections.abc import Sequence

from belie.documents.pdf.geometry import Line, Page, Run, lines_of

EDGE = 0.15  # of the page's height
NEARBY = 6  # pages; a chapter's header repeats only within it
DEEPEST = 4  # lines
PAGE_NUMBER = re.compile(
    r"(?:[^\W\d]{1,7}\.? |[A-Z]-|[-–] ?)?(\d{1,4})(?: ?[-–]| ?(?:/|[^\W\d]{1,3}) ?\d{1,4})?"
)

Seen = defaultdict[tuple[str, int], set[int]]


def strip_margins(pages: Sequence[Page]) -> None:
    lines = {page.number: lines_of(page.runs) for page in pages}
    seen: Seen = defaultdict(set)
    # From printed number to page, and where each holds.
    offsets: defaultdict[int, set[int]] = defaultdict(set)
    for page in pages:
        for run in page.runs:
            if _at_edge(run.middle, page):
                seen[_key(run)].add(page.number)
        for line in _outermost(lines[page.number]):
            for number in _numbers(line, page):
                offsets[page.number - number].add(page.number)
    for page in pages:
        furniture = [
            *_band(lines[page.number], page, seen, len(pages)),
            *_band(lines[page.number][::-1], page, seen, len(pages)),
        ]
        for line in _outermost(lines[page.number]):
            numbers = _numbers(line, page)
            if any(
                len(offsets[page.number - number]) > 1 + (len(line.runs) > 1) * len(pages) / 2
                or line.text == str(page.number)
                for number in numbers
            ):
                furniture.append(line)
        dropped = {run for line in furniture for run in line.runs}
        page.runs = [run for run in page.runs if run not in dropped]


def _outermost(lines: list[Line]) -> list[Line]:
    return lines[:1] + lines[1:][-1:]


def _numbers(line: Line, page: Page) -> list[int]:
    """What might be the page's number. Beside other text it has to be in the margin."""
    runs = line.runs if len(line.runs) == 1 or _at_edge(line.middle, page) else []
    return [int(found[1]) for run in runs if (found := PAGE_NUMBER.fullmatch(run.text))]


def _at_edge(y: float, page: Page) -> bool:
    return not EDGE < y / page.height < 1 - EDGE


def _key(run: Run) -> tuple[str, int]:
    return re.sub(r"\d+", "#", run.text), round(run.middle / 3)


def _band(lines: list[Line], page: Page, seen: Seen, page_count: int) -> list[Line]:
    """The furniture at one edge. ``lines`` run from that edge inward."""

    def pages_with(run: Run) -> set[int]:
        text, height = _key(run)
        return set().union(*(seen.get((text, height + step), ()) for step in (-1, 0, 1)))

    def share(group: list[Line], *, everywhere: bool) -> float:
        runs = [run for line in group for run in line.runs]
        found = [pages_with(run) for run in runs]
        if everywhere:
            repeats = [len(numbers) >= max(2, 0.4 * page_count) for numbers in found]
        else:
            repeats = [
                sum(abs(number - page.number) <= NEARBY for number in numbers) >= 3 for numbers in found
            ]
        return sum(len(run.text) for run, repeat in zip(runs, repeats, strict=True) if repeat) / sum(
            len(run.text) for run in runs
        )

    band: list[Line] = []
    for group in _groups(lines[: 2 * DEEPEST + 1]):
        if len(group) > DEEPEST or not all(_at_edge(line.middle, page) for line in group):
            # A header set close over the body has to be the same all through.
            tight = (
                not band
                and page_count > 2
                and share(group[:1], everywhere=True) == 1
                and len(group[0].runs) < 4
            )
            return group[:1] if tight and not group[0].text.endswith(".") else band
        stated = any(line.text.endswith(".") and len(line.text) > 20 and _varies(line) for line in group)
        if stated or not (
            share(group, everywhere=True) >= 0.5 or (not band and share(group, everywhere=False) >= 0.6)
        ):
            break
        band += group
    return band


def _varies(line: Line) -> bool:
    """Sentences that differ only in their figures are the body's, even where they stand at the same place."""
    numbers = [int(number) for number in re.findall(r"\d{1,9}", line.text)]
    return any(not 1900 < number < 2100 for number in numbers)


def _groups(lines: list[Line]) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for line in lines:
        last = groups[-1][-1] if groups else None
        sizes = sorted((line.size, last.size if last else 0))
        if last and abs(line.middle - last.middle) < 2 * sizes[1] < 3 * sizes[0]:
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups
