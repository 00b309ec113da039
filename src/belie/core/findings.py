"""What a scan returns."""

from dataclasses import dataclass, field
from enum import StrEnum

from belie.core.records import Record, Span

LIKELY = 0.5  # findings from this confidence up are shown by default
DOUBTFUL = 0.2  # and from this one on request


@dataclass(frozen=True, slots=True)
class Passage(Record):
    """One sentence, or one table row with its label."""

    file: str
    page: int | None
    line: int | None
    section: str
    text: str
    highlights: tuple[Span, ...] = ()
    # For a table row: the column headers, and the row's own cells under them, label first.
    headers: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()

    @property
    def place(self) -> str:
        """Where a reader finds it within the file: "page 12" or "line 40"."""
        if self.page is not None:
            return f"page {self.page}"
        if self.line is not None:
            return f"line {self.line}"
        return f'section "{self.section}"' if self.section else "the text"


class Kind(StrEnum):
    FIGURE = "figure"  # one figure with two values
    TOTAL = "total"  # parts that do not add up
    DERIVED = "derived"  # a change, share or percentage that does not follow from its inputs
    DIRECTION = "direction"  # "rose" for a figure that fell
    DATE = "date"  # one event with two dates, or dates out of order
    COUNT = "count"  # a stated count that disagrees with its list
    STATEMENT = "statement"  # a negation, an opposite, a rule against a rule, who did what


@dataclass(frozen=True, slots=True)
class Comparison(Record):
    """One thing that a scan checked, whether it agreed or not."""

    kind: Kind
    agrees: bool
    confidence: float  # for a disagreement, the chance that it is a real error
    reason: str  # plain words, with the working
    passages: tuple[Passage, ...]  # the 1 to 4 that were compared
    related: tuple[Passage, ...] = ()  # addends and repeats


@dataclass(frozen=True, slots=True)
class Finding(Record):
    id: str
    kind: Kind
    confidence: float
    reason: str
    passages: tuple[Passage, ...]
    related: tuple[Passage, ...] = ()
    note: str = ""  # from the ignore file

    @property
    def doubtful(self) -> bool:
        return self.confidence < LIKELY


@dataclass(frozen=True, slots=True)
class Skipped(Record):
    file: str
    page: int | None
    reason: str


@dataclass(frozen=True, slots=True)
class DocumentSummary(Record):
    file: str
    language: str
    pages: int | None
    statements: int


@dataclass(frozen=True, slots=True)
class Coverage(Record):
    """How much was checked, and how much could not be."""

    statements: int
    figures: int
    figures_unchecked: int  # stated once, and part of no sum or derivation
    totals: int
    derivations: int
    ties: int
    sentence_pairs: int
    doubtful: int  # findings that were held back


@dataclass(frozen=True, slots=True)
class Report(Record):
    findings: tuple[Finding, ...]  # surest first
    documents: tuple[DocumentSummary, ...]
    skipped: tuple[Skipped, ...]
    coverage: Coverage
    ignored: tuple[Finding, ...] = ()
    comparisons: tuple[Comparison, ...] = field(default=(), repr=False)  # for the workpaper
