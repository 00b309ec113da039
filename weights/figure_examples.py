"""Clashes whose truth is known: in our model-written documents, and in real reports changed by program."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from belie.documents.document import Document
from belie.review.figures.evidence import Clash, Evidence, Meeting
from belie.review.figures.excerpts import excerpts
from belie.review.figures.pairing import Pairing
from belie.review.figures.reasons import compare
from benchmarks.planting import Place, altered, mistyped, twice_stated
from weights.planted import Planted, holds

CHANGED_A_REPORT = 50  # in prose, and as many in tables
CHANGED_WEIGHT = 0.25  # real reports hold far fewer errors than the program plants
ALIKE = 0.5
MOST_STATEMENTS = 3000


@dataclass(frozen=True)
class Example:
    file: str
    meeting: Meeting
    features: dict[str, float]
    excerpts: tuple[str, str]
    parties: tuple[int, ...]
    is_error: bool
    weight: float = 1.0

    @classmethod
    def of(cls, clash: Clash, is_error: bool, weight: float = 1.0) -> Example:
        file, keys = clash.pair.series.statement.file, tuple(map(hash, clash.parties))
        return cls(file, clash.meeting, clash.features, excerpts(clash), keys, is_error, weight)


def clashes(document: Document) -> list[Clash]:
    pairing = Pairing([document])
    return list(Evidence(pairing, list(pairing.pairs())).clashes())


def written_examples(document: Document, planted: Sequence[Planted]) -> Iterator[Example]:
    """A clash between two marked sentences that is not the marked one is left out."""
    for clash in clashes(document):
        texts = clash.pair.series.statement.text, clash.pair.other.statement.text
        marked = [item for item in planted if any(holds(text, item.sides[0]) for text in texts)]
        passages = compare(clash.pair, clash.tie, 0).passages if marked else ()
        hits = [item for item in marked if len(item.sides) == 2 and item.is_in(passages)]
        if not hits:
            yield Example.of(clash, False)
        elif all(
            holds("".join(hits[0].sides), span.text) for passage in passages for span in passage.highlights
        ):
            yield Example.of(clash, True)


def changed_examples(report: Document) -> Iterator[Example]:
    """Other clashes of a changed statement are left out."""
    random, document = Random(1), _opening(report)
    groups = [
        group
        for in_prose in (True, False)
        for group in list(twice_stated(document, in_prose=in_prose))[:CHANGED_A_REPORT]
    ]
    chosen = {(place := random.choice(group)).statement.index: (place, group) for group in groups}
    errors = {
        frozenset((each.statement.index, each.span.end) for each in (place, other))
        for place, group in chosen.values()
        for other in group
    }
    ends = defaultdict(list)
    for index, end in set().union(*errors):
        ends[index].append(end)
    edits = [(place, mistyped(place.span.text, random)) for place, _ in chosen.values()]
    for clash in clashes(altered(document, edits)):
        figures = [figure for figure in (clash.tie.figure, *clash.tie.against) if figure]
        found = frozenset(
            (figure.statement.index, end)
            for figure in figures
            for end in ends.get(figure.statement.index, ())
            if figure.amount.span.start < end <= figure.amount.span.end
        )
        if len(figures) == len(found) == 2 and found in errors:
            yield Example.of(clash, True, CHANGED_WEIGHT)
        elif not any(series.statement.index in chosen for series in (clash.pair.series, clash.pair.other)):
            yield Example.of(clash, False)


def misstated_changes(report: Document) -> Iterator[Example]:
    """A change in prose that a table bears out gets another first digit."""
    random, document = Random(2), _opening(report)
    borne_out = {
        pair.series.statement: (tie.figure.amount.span, pair.other.statement.index)
        for pair in sorted(Pairing([document]).pairs(), key=lambda pair: pair.match.score)
        for tie in pair.ties
        if tie.agrees and tie.is_derived and tie.figure and pair.other.in_table and pair.match.score >= ALIKE
        if not tie.figure.amount.spelled and not tie.figure.amount.is_bound
    }
    edits = [
        (Place(statement, span), mistyped(span.text, random)) for statement, (span, _) in borne_out.items()
    ]
    errors = {(statement.index, span.end, row) for statement, (span, row) in borne_out.items()}
    for clash in clashes(altered(document, edits)) if edits else ():
        pair, figure = clash.pair, clash.tie.figure
        if figure and clash.tie.is_derived:
            place = figure.statement.index, figure.amount.span.end, pair.other.statement.index
            if place in errors:
                yield Example.of(clash, True, CHANGED_WEIGHT)


def _opening(report: Document) -> Document:
    blocks = {statement.block for statement in report.statements[:MOST_STATEMENTS]}
    return replace(
        report,
        blocks=tuple(block for block in report.blocks if block in blocks),
        statements=tuple(statement for statement in report.statements if statement.block in blocks),
    )
