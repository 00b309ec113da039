"""One reader for every corpus."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import median

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.verdicts import Label
from belie.corpus import cells
from belie.corpus.cells import LabelOrder, LabelReader
from belie.corpus.columns import EXTRA, Columns, Layout
from belie.corpus.formats import Table, open_table
from belie.corpus.headers import RowError
from belie.corpus.pairs import FORMAT_VERSION, Directions, Pair, Vote

_REMEMBERED_LAYOUTS = 1024


class CorpusFile(Iterator[Pair]):
    """A stream of pairs that knows its file, so that no output takes the file's place."""

    def __init__(self, path: Path, pairs: Iterator[Pair]) -> None:
        self.path = path
        self._pairs = pairs

    def __next__(self) -> Pair:
        return next(self._pairs)


def read_corpus(
    path: StrPath,
    *,
    columns: Mapping[str, str | int] | None = None,
    labels: LabelOrder | None = None,
    split: str | None = None,
    sheet: str | None = None,
) -> CorpusFile:
    """Stream the pairs of a CSV, TSV, JSON Lines, Parquet or Excel file, in the file's order.

    ``columns`` maps a role to a column's name, or to its number in a file with no header:
    ``{"premise": "Source"}``. ``labels`` lists what 0, 1 and 2 mean, or maps any values to labels.
    ``split`` keeps one split's pairs, and ``sheet`` chooses among a workbook's sheets.

    Unlabelled and blank pairs are yielded too. A row that cannot be read raises InputError with its line.
    """
    pairs = _read_file(Path(path), Columns(columns or {}), labels or (), sheet)
    return CorpusFile(Path(path), pairs if split is None else _of_split(pairs, split.casefold(), path))


def _read_file(path: Path, columns: Columns, labels: LabelOrder, sheet: str | None) -> Iterator[Pair]:
    unit = "line"
    try:
        with open_table(path, columns, sheet) as table:
            unit = table.unit
            yield from _read_table(table, columns, labels)
    except RowError as error:
        raise InputError(f"{path}, {unit} {error.line}: {error}") from error
    except UnicodeDecodeError as error:
        near = error.object[max(error.start - 30, 0) : error.end + 10].decode(error.encoding, "replace")
        raise InputError(f"{path}: the encoding changes near {near!r}. Save the file as UTF-8.") from error
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"{path}: cannot be read ({cause}). Give the path of a whole corpus file."
        ) from error


def _read_table(table: Table, columns: Columns, labels: LabelOrder) -> Iterator[Pair]:
    known: dict[tuple[str, ...], tuple[Layout, LabelReader]] = {}  # JSON objects may differ in their keys
    position = 0
    for position, (line, row) in enumerate(table.rows, 1):
        try:
            if (names := tuple(row)) not in known:
                if len(known) == _REMEMBERED_LAYOUTS:
                    known.clear()
                layout = columns.layout(names, first=position == 1)
                stated = table.label_names.get(layout.roles.get("label", ""), ())
                known[names] = layout, LabelReader(labels, stated=stated)
            pair = _pair(row, *known[names], position, line)
        except ValueError as error:
            raise RowError(line, str(error)) from error
        yield pair
    if not position:
        raise RowError(1, "the file holds no pairs. Add a row for each pair.")


def _pair(row: Mapping[str, object], layout: Layout, labels: LabelReader, position: int, line: int) -> Pair:
    cell = {role: row[name] for role, name in layout.roles.items()}
    if (version := cells.text(cell.get("format_version"))) and version.removesuffix(".0") != str(
        FORMAT_VERSION
    ):
        raise ValueError(
            f"format_version is {version[:20]}, and this belie reads {FORMAT_VERSION}. "
            "Upgrade belie, or if another program wrote the file, add --column format_version=-."
        )
    gold = labels.gold(cell.get("label"))
    directions = gold.directions or _directions(cell, gold.label, labels)
    votes = [vote for name in layout.votes for vote in labels.votes(row[name])]
    for name in layout.ratings:
        scores = map(cells.rating, cells.listed(row[name]) if "ratings" in cell else [row[name]])
        votes += [Vote(rating=score) for score in scores if score is not None]
    extra = {name.removeprefix(EXTRA): row[name] for name in layout.extra}
    if isinstance(cell["premise"], list):  # joining it loses the other sets of evidence
        extra[layout.roles["premise"]] = cell["premise"]
    return Pair(
        id=cells.text(cell.get("id")).strip() or str(position),
        premise=cells.passage(cell["premise"]),
        hypothesis=cells.passage(cell["hypothesis"]),
        label=gold.label if "label" in cell else directions[0] if directions else _majority(votes),
        ruled_out=gold.ruled_out,
        directions=directions,
        rating=cells.rating(cell["rating"]) if "rating" in cell else _median(votes),
        votes=tuple(votes),
        split=cells.text(cell.get("split")).strip().casefold() or None,
        extra=extra,
        line=line,
    )


def _directions(cell: Mapping[str, object], label: Label | None, labels: LabelReader) -> Directions | None:
    if "directions" in cell:
        return labels.gold(cell["directions"]).directions
    if "backward" not in cell:
        return None
    forward = labels.gold(cell["forward"]).label if "forward" in cell else label
    backward = labels.gold(cell["backward"]).label
    return (forward, backward) if forward and backward else None


def _majority(votes: Sequence[Vote]) -> Label | None:
    labels = [vote.label for vote in votes if vote.label]
    return next((label for label, count in Counter(labels).items() if 2 * count > len(labels)), None)


def _median(votes: Sequence[Vote]) -> float | None:
    ratings = [vote.rating for vote in votes if vote.rating is not None]
    return median(ratings) if ratings else None


def _of_split(pairs: Iterable[Pair], split: str, path: StrPath) -> Iterator[Pair]:
    seen = set()
    for pair in pairs:
        seen.add(pair.split)
        if pair.split == split:
            yield pair
    if split not in seen:
        names = ", ".join(sorted(filter(None, seen))[:20])
        remedy = (
            f"Choose from {names}." if names else "Name the column that holds it with --column split=NAME."
        )
        raise InputError(f"{path}: no pair is in the split {split!r}. {remedy}")
