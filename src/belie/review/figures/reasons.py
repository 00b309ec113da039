"""Saying what two series give for one figure."""

from belie.core.findings import Comparison, Kind, Passage
from belie.quantities.periods import Period
from belie.review.figures.pairing import Pair
from belie.review.figures.series import Figure, Series
from belie.review.figures.ties import Tie, movement
from belie.review.figures.working.sentence import passages


def compare(pair: Pair, tie: Tie, confidence: float) -> Comparison:
    series, other = pair.series, pair.other
    own = passages([tie.figure]) if tie.figure else (_marked(series),)
    theirs = passages(tie.against) or (_marked(other),)
    apart = series.statement.file != other.statement.file
    first, second = _place(series, own[0], apart), _place(other, theirs[0], apart)
    reason = f"{first[0].upper()}{first[1:]} {_says(series, tie)}; {second} {_gives(other, tie)}."
    return Comparison(_kind(series, tie), tie.agrees, confidence, reason, (*own, *theirs))


def _kind(series: Series, tie: Tie) -> Kind:
    if tie.figure is None:
        return Kind.DATE if series.moment else Kind.DIRECTION
    return Kind.DERIVED if tie.is_derived else Kind.FIGURE


def _marked(series: Series) -> Passage:
    stated = series.moment or series.trend
    return series.statement.passage([stated.span] if stated else [])


def _place(series: Series, passage: Passage, with_file: bool) -> str:
    place = f"{passage.place} of {passage.file}" if with_file else passage.place
    return f"the table on {place}" if series.in_table else place


def _says(series: Series, tie: Tie) -> str:
    if tie.figure is None:
        return _reports(series)
    what = "a change of " if tie.is_derived else ""
    return f"gives {what}{tie.figure.shown}{_label(series, tie.figure)}"


def _gives(other: Series, tie: Tie) -> str:
    if not tie.against:
        return f"{_reports(other)} for the same {'event' if other.moment else 'measure and period'}"
    if not tie.is_derived:
        rival = tie.against[0]
        return f"gives {rival.shown}{_label(other, rival) or ' for the same measure and period'}"
    old, new = tie.against
    result = f"a change of {tie.working}" if tie.figure else "a rise" if movement(old, new) > 0 else "a fall"
    name = f' for "{other.name}"' if other.in_table else ""
    return f"goes from {old.shown} to {new.shown}{name}, which is {result}"


def _reports(series: Series) -> str:
    if moment := series.moment:
        relative = isinstance(moment, Period) and moment.year and str(moment.year)[2:] not in moment.span.text
        return f'says "{moment.span.text}"' + (
            f" ({moment.year})" if isinstance(moment, Period) and relative else ""
        )
    assert series.trend
    return f'reports a {"rise" if series.trend.sign > 0 else "fall"} ("{series.trend.span.text}")'


def _label(series: Series, figure: Figure) -> str:
    if not series.in_table:
        return ""
    column = f' under "{figure.column}"' if figure.column and figure.column not in series.name else ""
    return f' for "{series.name}"{column}'
