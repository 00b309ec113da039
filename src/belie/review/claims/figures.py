"""Grounds from arithmetic: the claim's amounts and its direction against the figures of the sources."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from belie.core.claims import Stance
from belie.core.records import Span
from belie.documents.statements import Statement
from belie.language.negation import is_negated
from belie.quantities.amounts import Amount
from belie.quantities.intervals import Interval
from belie.review.claims.grounds import Basis, Ground, cover, in_setting, most_promising, promise, timing
from belie.review.claims.index import Entry, Search
from belie.review.claims.periods import Fit
from belie.review.claims.values import agrees, distance, in_unit_of
from belie.review.claims.wording import capitalised, measure, phrase, swapped, where
from belie.review.claims.workings import (
    Source,
    Working,
    direction,
    entry_fits,
    pairs_named,
    sources,
    steps,
    workings,
)
from belie.review.figures.series import Figure, Role

_NEAREST, _NEAREST_FOR_WORKING = 20, 14
_EQUALS = 4  # entries that have the claimed value, however they name it
_RIVAL_MARGIN = 0.1
_GROUNDS_AN_AMOUNT, _TRENDS = 3, 2
_TELLING_DIGITS = 4
_STANCES = {True: Stance.SUPPORTS, False: Stance.CONTRADICTS}


def figure_grounds(search: Search) -> list[Ground]:
    """For each amount of the claim, the figures most likely to be the same one, agreeing or not."""
    entries = search.nearest(_NEAREST, search.index.with_figures)
    claimed = search.assertion.figures(entries[0].context.reporting) if entries else []
    supports, clashes = [], []
    for figure in claimed:
        size = abs(figure.amount.value)
        equal = search.nearest(_EQUALS, search.index.giving(figure.size)) if figure.size.bounded else []
        equal += search.nearest(_NEAREST // 2, search.index.giving(Interval(size / 12, size * 12)))
        candidates = [
            *_stated(search, dict.fromkeys((*entries, *equal)), figure),
            *_worked(search, entries, figure),
        ]
        found = most_promising(candidates, _GROUNDS_AN_AMOUNT if len(claimed) == 1 else 1)
        supports.append([ground for ground in found if ground.stance is Stance.SUPPORTS])
        met = max((promise(ground.features | {"telling": 0}) for ground in supports[-1]), default=0)
        for ground in found:
            if ground.stance is Stance.CONTRADICTS and promise(ground.features) >= met - _RIVAL_MARGIN:
                ground.features.update(
                    {"amount met": float(bool(met)), "other amounts": float(len(claimed) > 1)}
                )
                clashes.append(ground)
    if len(claimed) == 1:
        return [*supports[0][:2], *clashes]
    return (
        [_jointly(search, [found[0] for found in supports]), *clashes]
        if claimed and all(supports)
        else clashes
    )


def _jointly(search: Search, grounds: Sequence[Ground]) -> Ground:
    """A claim with several amounts is supported only by a figure for each."""
    weakest = min(grounds, key=lambda ground: promise(ground.features))
    entries = tuple(dict.fromkeys(entry for ground in grounds for entry in ground.entries))
    series = [one for ground in grounds for one in ground.series]
    premises = {(g.entries if g.basis is Basis.FIGURE else g.premise): g.premise for g in grounds}
    marks: defaultdict[Statement, list[Span]] = defaultdict(list)
    for statement, spans in (pair for ground in grounds for pair in ground.marks.items()):
        marks[statement] += spans
    return replace(
        weakest,
        entries=entries,
        premise=" ".join(premises.values()),
        reason=" ".join(ground.reason for ground in grounds),
        features=weakest.features | cover(search, entries, series) | {"other amounts": 1.0},
        marks=marks,
    )


def trend_grounds(search: Search) -> list[Ground]:
    """For a claim that something rose or fell, or is larger than something else, with no amount."""
    assertion = search.assertion
    if assertion.amounts or not (assertion.compares or assertion.times(assertion.context.reporting)[1]):
        return []
    entries = search.nearest(_NEAREST_FOR_WORKING, search.index.with_figures)
    pairs = [("change", *step) for entry in entries for step in steps(search, entry)]
    for first, second in pairs_named(search, entries) if assertion.compares_things else ():
        pairs.append(
            ("difference", first, second, first.fit(assertion.times(first.entry.context.reporting)[0]))
        )
    return most_promising((ground for pair in pairs for ground in _trends(search, *pair)), _TRENDS)


def _stated(search: Search, entries: Iterable[Entry], wanted: Figure) -> Iterator[Ground]:
    claimed = wanted.amount
    for entry in entries:
        placed = search.assertion.placed(wanted, entry.context.reporting)
        readings = [(s, given) for s in sources(entry) if (given := in_unit_of(claimed, s.figure))]
        denied = search.assertion.negated != is_negated(entry.statement.text, entry.language)
        verdicts = [agrees(claimed, given, denied=denied) for _, given in readings]
        for (source, given), verdict in zip(readings, verdicts, strict=True):
            fit, figure = source.fit(placed), source.figure
            if len(readings) == 1 and not source.series.in_table:  # any period of the sentence may be its own
                fit = max([fit, *(found for found in entry_fits(entry, placed) if placed.stated)])
            outdone = fit is Fit.NEAR and any(
                s.series is source.series and s.fit(placed) is Fit.SAME for s, _ in readings
            )
            if verdict is None or fit is Fit.OTHER or outdone:
                continue
            features = cover(search, [entry], [source.series]) | timing(fit) | _values(wanted, given, verdict)
            features |= {
                "other role": float(
                    (figure.role is Role.CHANGE) != (wanted.role is Role.CHANGE) or search.assertion.adds_up
                ),
                "plan and fact": float((figure.role is Role.PLAN) != (wanted.role is Role.PLAN)),
                "unit assumed": float(given.unit.dimension != claimed.unit.dimension),
                "counts the same": float(bool(wanted.counted & (figure.counted | source.series.keys))),
                "counts another": float(bool(wanted.counted and figure.counted - search.stand_ins.keys())),
                "agrees beside": float(not verdict and any(verdicts)),
                "agrees beside, undated": float(not verdict and any(verdicts) and not source.series.in_table),
            }
            if source.series.in_table:
                template = (
                    "level" if figure.role is not Role.CHANGE else "fell" if given.value < 0 else "rose"
                )
                value = claimed.span.text if template == "level" else _by(entry, claimed)
                text = phrase(entry.language, template, measure=measure(source.series), value=value)
            else:
                text = swapped(entry.statement.text, figure.amount.span, claimed.span.text)
            said = f"{where(entry.statement)} gives {figure.shown}"
            said += (
                f" ({', '.join(filter(None, (source.series.name, figure.column)))})" if figure.column else ""
            )
            yield Ground(
                Basis.CELL if source.series.in_table else Basis.FIGURE,
                _STANCES[verdict],
                (entry,),
                in_setting(search, entry, text, dated=fit >= Fit.NEAR),
                capitalised(said) + _against(claimed, verdict),
                features,
                _marks(source),
                (source.series,),
            )


def _worked(search: Search, entries: Sequence[Entry], wanted: Figure) -> Iterator[Ground]:
    claimed, sign = wanted.amount, search.assertion.sign
    for working in workings(search, entries[:_NEAREST_FOR_WORKING], claimed):
        compares = working.operation in ("change", "difference")
        backwards = compares and sign * working.sign < 0
        verdict = bool(agrees(claimed, working.result)) and not backwards
        shown = verdict and (not claimed.is_bound or working.first.series.aside)
        if not shown and working.operation != "change" and not working.first.series.in_table:
            continue  # two numbers in a sentence are seldom a whole and its part, unless the claim shows it
        if not shown and working.operation == "sum" and not search.assertion.adds_up:
            continue
        features = _pair_cover(search, working.operation, working.first, working.second) | timing(working.fit)
        features |= _values(wanted, working.result, verdict) | {working.operation: 1.0}
        features["other role"] = float(compares != (wanted.role is Role.CHANGE))
        features["other way"] = float(backwards)
        yield Ground(
            Basis.WORKING,
            _STANCES[verdict],
            tuple(dict.fromkeys((working.first.entry, working.second.entry))),
            in_setting(
                search,
                working.first.entry,
                _as_claimed(search, working, claimed),
                dated=True,
                alone=bool(working.first.series.terms),
            ),
            f"By {where(working.first.entry.statement)}, {working.sum_shown}" + _against(claimed, verdict),
            features,
            _marks(working.first, working.second),
            (working.first.series, working.second.series),
        )


def _as_claimed(search: Search, working: Working, claimed: Amount) -> str:
    """The sentence that the source's figures would make if they came to the claimed amount."""
    entry, first, second = working.first.entry, measure(working.first.series), measure(working.second.series)
    if working.operation == "sum":
        return phrase(entry.language, "sum", measure=first, other=second, value=claimed.span.text)
    if working.operation == "share":
        return phrase(entry.language, "share", measure=first, other=second, value=claimed.span.text)
    sign = search.assertion.sign or working.sign
    return _moved(working.operation, working.first, working.second, sign, _by(entry, claimed))


def _moved(operation: str, first: Source, second: Source, sign: int, value: str = "") -> str:
    up, down = ("rose", "fell") if operation == "change" else ("above", "below")
    names = {"measure": measure(first.series), "other": measure(second.series)}
    return phrase(first.entry.language, up if sign > 0 else down, value=value, **names)


def _trends(search: Search, operation: str, first: Source, second: Source, fit: Fit) -> Iterator[Ground]:
    """Where the claim's words leave its direction open, the model is offered both."""
    moved = direction(second.amount, first.amount)
    said = search.assertion.sign if not search.assertion.negated else 0
    shared = (
        _pair_cover(search, operation, first, second)
        | timing(fit)
        | {operation: 1.0, "unsigned": 1 - abs(said)}
    )
    shared["other role"] = float(operation == "change" and search.assertion.compares_things)
    if operation == "change":
        shown = f"{'a rise' if moved > 0 else 'a fall'} from {second.figure.shown} to {first.figure.shown}"
    else:
        shown = (
            f"{first.figure.shown} ({first.series.name}) against {second.figure.shown} ({second.series.name})"
        )
    for sign in (1, -1) if moved else ():
        if sign * said >= 0:
            yield Ground(
                Basis.TREND,
                _STANCES[sign == moved],
                tuple(dict.fromkeys((first.entry, second.entry))),
                in_setting(
                    search,
                    first.entry,
                    _moved(operation, first, second, sign),
                    dated=True,
                    alone=bool(first.series.terms),
                ),
                capitalised(f"{where(first.entry.statement)} shows {shown}."),
                dict(shared),
                _marks(first, second),
            )


def _pair_cover(search: Search, operation: str, first: Source, second: Source) -> dict[str, float]:
    both = (first,) if operation == "change" and first.series is second.series else (first, second)
    features = cover(search, [source.entry for source in both], [source.series for source in both])
    return features | {"in prose": float(not first.series.in_table)}


def _values(wanted: Figure, given: Amount, verdict: bool) -> dict[str, float]:
    claimed = wanted.amount
    apart = distance(claimed, given)
    slipped = apart > 0.5 and abs(apart - round(apart)) < 0.03 and apart < 2  # by a power of ten
    digits = min(wanted.digits, replace(wanted, amount=given).digits, _TELLING_DIGITS)
    return {
        "telling": (digits - 1) / (_TELLING_DIGITS - 1) * (verdict and not claimed.is_bound),
        "distance": 0.0 if slipped else apart,
        "claims a bound": float(claimed.is_bound),
        "gives a bound": float(given.is_bound),
        "small count": float(not claimed.unit and abs(claimed.value) <= 2),
    }


def _by(entry: Entry, claimed: Amount) -> str:
    return phrase(entry.language, "by", value=claimed.span.text)


def _against(claimed: Amount, verdict: bool) -> str:
    return (
        f", which agrees with “{claimed.span.text}”."
        if verdict
        else f"; the claim says “{claimed.span.text}”."
    )


def _marks(*cited: Source) -> dict[Statement, list[Span]]:
    marks = defaultdict(list)
    for source in cited:
        marks[source.figure.statement].append(source.amount.span)
    return marks
