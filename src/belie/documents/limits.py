"""How much a reader takes on. Each limit is well above what a 1,000-page filing needs."""

from dataclasses import dataclass

MEGABYTE = 2**20


class Unreadable(Exception):
    """The cause and the remedy. Whoever knows the file's name adds it."""


@dataclass(frozen=True, slots=True)
class Limit:
    most: int
    unit: str

    def check(self, amount: float, place: str = "") -> None:
        if amount > self.most:
            where = f"{place} " if place else ""
            raise Unreadable(
                f"{where}is past the limit of {self.most:,} {self.unit}. Split it into smaller parts."
            )


FILE_SIZE = Limit(500, "MB a file")
TEXT_SIZE = Limit(100, "MB of text or markup")
UNPACKED_SIZE = Limit(1000, "MB unpacked")
PAGES = Limit(5000, "pages")
NESTING = Limit(200, "levels of nesting")
TABLE_ROWS = Limit(20_000, "rows")
TABLE_COLUMNS = Limit(500, "columns")
LINE_LENGTH = Limit(1_000_000, "characters a line")
