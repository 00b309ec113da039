"""Changes and directions that do not follow from the levels in the same sentence."""

from collections.abc import Iterator
from itertools import permutations

from belie.core.findings import Comparison, Kind
from belie.quantities.units import PERCENT
from belie.review.figures.pieces import Sort
from belie.review.figures.series import Figure, Role, Series
from belie.review.figures.ties import change_tie, movement, steps
from belie.review.figures.working.sentence import Sentence, outcome, position, written_like

_SURE, _LIKELY = 0.9, 0.7


def check_changes(sentence: Sentence) -> Iterator[Comparison]:
    for series in sentence.series:
        if series.vague:
            continue
        if len({level.when for level in series.levels}) < len(series.levels) > 2:
            continue  # two levels for one period: it was misread
        if step := next(steps(series, series), None):
            yield from _against_levels(sentence, series, *step)
            yield from _direction(sentence, series, *step)
        else:
            yield from _against_each_other(series)


def _against_levels(sentence: Sentence, series: Series, old: Figure, new: Figure) -> Iterator[Comparison]:
    for change in series.changes:
        tie = change_tie(change, old, new)
        if tie is None:
            continue
        pairs = (pair for pair in permutations(sentence.figures, 2) if change not in pair)
        others = (change_tie(change, *pair) for pair in pairs if set(pair) != {old, new})
        if tie.agrees or not (
            _is_partial(sentence, change) or any(other and other.agrees for other in others)
        ):
            working = (
                f"from {old.shown} to {new.shown} is a change of {written_like(tie.expected, change.amount)}"
            )
            yield outcome(Kind.DERIVED, (old, new), working, change, doubt=0 if tie.agrees else _SURE)


def _is_partial(sentence: Sentence, change: Figure) -> bool:
    """ "..., which rose by 9 due to currency effects" need not be the whole change."""
    cause_follows = any(piece.sort is Sort.CAUSE for piece in sentence.after(change)[:1])
    return cause_follows and sentence.clause(change).opened_by(Sort.RELATIVE)


def _against_each_other(series: Series) -> Iterator[Comparison]:
    """ "By 4 million, or 5%, to 84 million" gives the earlier level too."""
    levels = [figure for figure in series.figures if figure.role is Role.LEVEL]
    if len(levels) != 1 or len(series.changes) != 2 or series.trend is None:
        return
    new, (step, rate) = levels[0], sorted(series.changes, key=lambda change: change.amount.unit == PERCENT)
    if rate.amount.unit != PERCENT or step.amount.unit != new.amount.unit or new.amount.unit == PERCENT:
        return
    before = new.size - step.size * series.trend.sign
    if before.bounded and before.low > 0:
        agrees = rate.size.overlaps(step.size / before * 100)
        share = written_like(abs(step.amount.value) / before.middle * 100, rate.amount)
        working = f"a change of {step.shown} that ends at {new.shown} is one of {share}"
        yield outcome(Kind.DERIVED, (step, new), working, rate, doubt=0 if agrees else _LIKELY)


def _direction(sentence: Sentence, series: Series, old: Figure, new: Figure) -> Iterator[Comparison]:
    sign, trend = movement(old, new), series.trend
    if trend is None or not sign:
        return
    agrees = sign == trend.sign
    terms = [piece.span for piece in sentence.after(max(old, new, key=position)) if piece.sort is Sort.TERM]
    between = sum(term.end <= trend.span.start for term in terms)
    if between > 1 or (between and any(term.start == trend.span.end + 1 for term in terms)):
        return  # a word this far behind the figures, or one that leads to a noun, is about something else
    moved = f"From {old.shown} to {new.shown} is a {'rise' if sign > 0 else 'fall'}"
    reason = f"{moved}, as stated." if agrees else f'{moved}, but the text says "{trend.span.text}".'
    passage = series.statement.passage((trend.span, old.amount.span, new.amount.span))
    yield Comparison(Kind.DIRECTION, agrees, 1.0 if agrees else _SURE, reason, (passage,))
