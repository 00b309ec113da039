"""What speaks for and against two clashing figures being one figure, as numbers for the fitted score."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import log

from belie.language.modality import Modality
from belie.quantities.amounts import APPROXIMATIONS
from belie.quantities.periods import Anchor, Grain, Period
from belie.quantities.units import PERCENT, TIME
from belie.review.context import Obstacle, obstacles
from belie.review.figures.events import Moment, coincide, moments
from belie.review.figures.pairing import TELLING_DIGITS, Pair, Pairing, Subject
from belie.review.figures.series import Figure, Role
from belie.review.figures.terms import CONCEPT
from belie.review.figures.ties import Tie

_ADJUSTED = f"{CONCEPT}adjusted"
_LEAST_LIKENESS = 0.1
_RIVAL_MARGIN = 0.1
_LARGEST_SIZE = 3000  # series; from here on a longer document only adds what is far from everything else
_ODD_MODALITIES = (Modality.CONDITION, Modality.EXCEPTION)


class Meeting(StrEnum):
    """Each has weights of its own beside those that all share."""

    TEXT_TEXT = "text-text"
    TEXT_TABLE = "text-table"
    TABLE_TABLE = "table-table"
    TREND = "trend"
    DATE = "date"


@dataclass(frozen=True, slots=True, eq=False)
class Clash:
    pair: Pair
    tie: Tie
    features: dict[str, float]

    @property
    def parties(self) -> tuple[Hashable, ...]:
        """Each figure, and each pair of statements, is in one finding at most."""
        statements = frozenset((self.pair.series.statement, self.pair.other.statement))
        return *self.pair.subjects(self.tie), statements

    @property
    def meeting(self) -> Meeting:
        if self.tie.figure is None:
            return Meeting.DATE if self.pair.series.moment else Meeting.TREND
        if self.pair.series.in_table:
            return Meeting.TABLE_TABLE
        return Meeting.TEXT_TABLE if self.pair.other.in_table else Meeting.TEXT_TEXT


class Evidence:
    """Sees all pairs at once, since a clash counts for little where a figure has a better partner."""

    def __init__(self, pairing: Pairing, pairs: Sequence[Pair]) -> None:
        self._pairing, self._pairs = pairing, pairs
        # For each figure and each trend: how alike the series are that agree with it, and that clash with it.
        self._support: defaultdict[tuple[Subject, bool], float] = defaultdict(float)
        self._rivals: defaultdict[Subject, list[float]] = defaultdict(list)
        for pair in pairs:
            for tie in pair.ties:
                sides = zip(pair.subjects(tie), (pair.other, pair.series), strict=True)
                for subject, partner in sides:
                    if not tie.agrees:
                        self._rivals[subject].append(pair.likeness)
                    elif not tie.figure or not any(f.amount.is_bound for f in (tie.figure, *tie.against)):
                        key = subject, partner.in_table
                        self._support[key] = max(self._support[key], pair.likeness + 0.3 * _telling(tie))

    def clashes(self) -> Iterator[Clash]:
        for pair in self._pairs:
            if pair.likeness < _LEAST_LIKENESS or any(
                s.vague and not s.denied for s in (pair.series, pair.other)
            ):
                continue
            if _are_two_measures(pair):
                continue
            for tie in pair.ties:
                if not (tie.agrees or _is_misplaced(pair, tie) or self._is_in_other_column(pair, tie)):
                    yield Clash(pair, tie, self._names(pair) | self._partners(pair, tie) | _values(pair, tie))

    def _names(self, pair: Pair) -> dict[str, float]:
        covers, both = (pair.match.forward, pair.match.backward), (pair.series, pair.other)
        first, second = (series.statement for series in both)
        apart = obstacles(*pair.contexts)
        return {
            "meaning": pair.meaning,
            "denied": any(series.denied for series in both),
            "other file": first.file != second.file,
            "least named": min(cover.named for cover in covers),
            "most named": max(cover.named for cover in covers),
            "least around": min(cover.around for cover in covers),
            "most around": max(cover.around for cover in covers),
            "other named": covers[1].named,
            "other around": covers[1].around,
            "shared weight": min(2.5, max(cover.shared for cover in covers)),
            "adjoining": min(2.0, sum(cover.adjoining for cover in covers)),
            "qualified": any(cover.qualified for cover in covers),
            "shared setting": self._pairing.index.vocabulary.shared_setting(*both),
            "part and whole": Obstacle.PART in apart,
            "other identifier": Obstacle.IDENTIFIER in apart,
            "plan and fact": Obstacle.PLAN in apart,
            "conditional": any(series.modality in _ODD_MODALITIES for series in both),
            "aside": any(series.aside and not series.in_table for series in both),
            "one paragraph": first.block is second.block,
            "one section": first.file == second.file and first.block.headings == second.block.headings,
            "size": log(1 + min(_LARGEST_SIZE, self._pairing.size(pair)) / 200),
        }

    def _partners(self, pair: Pair, tie: Tie) -> dict[str, float]:
        score, subjects = pair.likeness, pair.subjects(tie)
        # A figure is explained by a partner of the same sort as this one: prose that agrees clears no table.
        own = max(self._support[subjects[0], True], self._support[subjects[0], pair.other.in_table])
        other = max(self._support[subjects[1], True], self._support[subjects[1], pair.series.in_table])
        rivals = [self._rivals[subject] for subject in subjects]
        others = [found for found in pair.ties if found is not tie and found.figure]
        echoes = [self._is_echoed(subject) for subject in subjects]
        in_prose = not pair.other.in_table or pair.series.in_table
        return {
            "support": min(own, other) if in_prose else own,
            "better support": (min(own, other) if in_prose else own) >= score,
            "other support": max(own, other) if in_prose else other,
            "echoed": all(echoes) if in_prose else echoes[0],
            "behind best": max(max(scores) for scores in rivals) - score,
            "behind own best": max(rivals[0]) - score if not in_prose else min(map(max, rivals)) - score,
            "rivals": log(max(sum(rival > score - _RIVAL_MARGIN for rival in scores) for scores in rivals)),
            "telling ties": min(2, sum(found.agrees and _telling(found) for found in others)),
            "ties": any(found.agrees for found in others),
            "other clashes": min(2, sum(not found.agrees for found in others)),
        }

    def _is_in_other_column(self, pair: Pair, tie: Tie) -> bool:
        """Whether one of two rows has the other's value after all, as its group's beside its segments'."""
        if not (pair.series.in_table and tie.figure) or tie.is_derived:
            return False
        return any(
            figure.digits >= TELLING_DIGITS and series.statement is row and equal.when.matches(figure.when)
            for figure, row in ((tie.figure, pair.other.statement), (tie.against[0], pair.series.statement))
            for equal, series in self._pairing.index.equal_to(figure)
        )

    def _is_echoed(self, subject: Subject) -> bool:
        """Whether a table holds this very value, under whatever name."""
        if not isinstance(subject, Figure) or subject.digits < TELLING_DIGITS:
            return False
        return any(series.in_table for _, series in self._pairing.index.equal_to(subject))


def _are_two_measures(pair: Pair) -> bool:
    """A table's labels are exact, and in prose too "costs" are not "adjusted costs"."""
    qualified = pair.match.forward.qualified or pair.match.backward.qualified
    return qualified and (pair.series.in_table or _ADJUSTED in pair.series.keys ^ pair.other.keys)


def _telling(tie: Tie) -> bool:
    return tie.figure is not None and min(f.digits for f in (tie.figure, *tie.against)) >= TELLING_DIGITS


def _is_misplaced(pair: Pair, tie: Tie) -> bool:
    """Whether the other series holds the value after all, for a period that one of the two leaves unsaid."""
    figure = tie.figure
    if figure is None:
        both = (pair.series, pair.other), (pair.other, pair.series)
        return any(
            coincide(one.moment, moment)
            for one, other in both
            if one.moment
            for moment in moments(other.statement)
            if _is_precise(moment, one.moment)
        )
    sides = [(figure, pair.other), *((rival, pair.series) for rival in tie.against if not tie.is_derived)]
    return any(
        one.is_near(other) and one.size.bounded and other.size.bounded and one.size.overlaps(other.size)
        for one, series in sides
        for other in series.figures
        if not (one.when.stated and other.when.stated and one.role is other.role is Role.LEVEL)
        or pair.series.in_table
    )


def _one_digit_apart(figure: Figure, tie: Tie) -> bool:
    """As a slip of the finger leaves two long numbers."""
    if figure.digits < TELLING_DIGITS or not figure.amount.step:
        return False
    one, other = (
        str(round(abs(float(value)) / float(figure.amount.step)))
        for value in (figure.amount.value, tie.expected)
    )
    return len(one) == len(other) and sum(a != b for a, b in zip(one, other, strict=True)) == 1


def _is_precise(moment: Moment, date: Moment) -> bool:
    """A year that a sentence mentions does not excuse every day in it."""
    return not (isinstance(moment, Period) and isinstance(date, Period)) or moment.months <= max(
        1, date.months
    )


def _dates(pair: Pair) -> dict[str, float]:
    one, other = pair.series.moment, pair.other.moment
    if not isinstance(one, Period) or not isinstance(other, Period):
        return {"clock": True}
    return {
        "years apart": log(1 + abs((one.year or 0) - (other.year or 0))) if one.year and other.year else 0,
        "one year": one.year == other.year,
        "year left out": (one.year is None) != (other.year is None),
        "anniversary": one.year != other.year
        and one.end[1:] == other.end[1:]
        and one.grain is not Grain.YEAR,
        "reported periods": pair.series.aside and pair.other.aside,
        "other grain": one.grain is not other.grain,
        "start and end": {one.anchor, other.anchor} == {Anchor.SINCE, Anchor.UNTIL},
        "other anchor": one.anchor is not other.anchor,
    }


def _values(pair: Pair, tie: Tie) -> dict[str, float]:
    figure = tie.figure
    if pair.series.moment:
        return _dates(pair)
    if figure is None:
        return {
            "against table": pair.other.in_table,
            "base stated": bool(pair.series.base) + bool(pair.other.base),
            "has figures": bool(pair.series.figures),
        }
    both = (figure, *tie.against)
    stated, expected = abs(float(figure.amount.value)), float(tie.expected)
    distance = abs(log(stated / expected)) if stated and expected else 3.0
    counted = [figure.counted, tie.against[0].counted]
    return {
        "distance": min(distance, 2.5),
        "far": distance > 0.75,
        "hair's breadth": distance < 0.01,
        "change": figure.role is Role.CHANGE,
        "derived": tie.is_derived,
        "other period": tie.loose and not figure.when.matches(tie.against[0].when),
        "other role": tie.loose and figure.role is not tie.against[0].role,
        "plan": figure.role is Role.PLAN,
        "comparative": any(one.role is Role.COMPARATIVE for one in both),
        "one bound": sum(one.amount.is_bound for one in both) == 1,
        "periods stated": all(one.when.stated for one in both),
        "one period stated": figure.when.stated != tie.against[0].when.stated and not pair.other.in_table,
        "tiny": not figure.amount.unit and min(stated, expected) <= 2,
        "one digit apart": _one_digit_apart(figure, tie),
        "hedged": any(one.amount.hedge in APPROXIMATIONS for one in both),
        "other precision": not tie.is_derived and figure.amount.step != tie.against[0].amount.step,
        "count": not figure.amount.unit,
        "percent": figure.amount.unit == PERCENT,
        "time": figure.amount.unit.dimension == TIME,
        "other unit": figure.amount.unit != tie.against[0].amount.unit and not tie.is_derived,
        "counts the same": bool(counted[0] and counted[0] & (counted[1] | pair.other.keys)),
        "counts another": all(counted)
        and counted[0].isdisjoint(pair.other.keys)
        and counted[1].isdisjoint(pair.series.keys),
    }
