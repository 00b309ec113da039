"""Totals that their parts do not add up to: in one sentence, in the next, or in a list beneath."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from belie.core.findings import Comparison, Kind
from belie.quantities.intervals import Interval
from belie.review.figures.clauses import clauses
from belie.review.figures.pieces import Piece, Sort
from belie.review.figures.series import Figure, Role
from belie.review.figures.working.sentence import Sentence, outcome, passages, position, written_like
from belie.review.figures.working.shares import is_whole

_SURE, _LIKELY, _DOUBTFUL = 0.85, 0.6, 0.3
_MOST_PARTS = 8
_NEAR = Fraction(3, 10)  # a slip leaves a sum about this close; one further off was never meant as a total
_PARTING = (Sort.ALL_PARTS, Sort.SOME_PARTS)


def check_sums(sentence: Sentence, previous: Sentence | None) -> Iterator[Comparison]:
    for whole in filter(_is_addend, sentence.figures):
        others = [figure for figure in sentence.figures if figure is not whole and _adds_to(figure, whole)]
        earlier = [figure for figure in others if position(figure) < position(whole)]
        later = others[len(earlier) :]
        lead = sentence.between(whole, later[0]) if later else []
        if any(piece.sort in _PARTING for piece in lead) or _has_colon(lead):
            parts = _until_next_parting(sentence, later)
            yield from _sum(whole, parts, sentence.after(whole), others)
        elif is_whole(sentence, whole) and any(_is_rest(sentence, figure) for figure in others):
            yield from _sum(whole, others, sentence.pieces, others)
        elif not later and _concludes(sentence, whole):
            yield from _sum(whole, earlier, sentence.pieces, others, closed=True)
    opening = sentence.pieces[0] if sentence.pieces else None
    if previous and opening and opening.sort is Sort.SOME_PARTS:
        wholes = [figure for figure in previous.figures if _is_addend(figure) and figure.role is Role.LEVEL]
        if len(wholes) == 1:
            parts = [figure for figure in sentence.figures if _adds_to(figure, wholes[0])]
            yield from _sum(wholes[0], _until_next_parting(sentence, parts), sentence.pieces, parts)


def check_listed_sum(lead: Sentence, items: Sequence[Sentence]) -> Iterator[Comparison]:
    """A lead-in with a total, over items that each give one amount of its kind."""
    for whole in filter(_is_addend, lead.figures):
        found = [[figure for figure in item.figures if _adds_to(figure, whole)] for item in items]
        if all(len(figures) == 1 for figures in found):
            parts = [figures[0] for figures in found]
            for comparison in _sum(whole, parts, lead.pieces, parts):
                yield replace(comparison, passages=passages([whole]), related=passages(parts))


def _has_colon(words: Sequence[Piece]) -> bool:
    """One that opens a list, unlike that in "(2022: 389)"."""
    return any(
        piece.span.text == ":" and not any(before.span.text == "(" for before in words[max(0, at - 2) : at])
        for at, piece in enumerate(words)
    )


def _is_addend(figure: Figure) -> bool:
    return figure.role in (Role.LEVEL, Role.PLAN) and not figure.amount.is_bound and figure.amount.value > 0


def _adds_to(part: Figure, whole: Figure) -> bool:
    return _is_addend(part) and part.role is whole.role and part.amount.unit == whole.amount.unit


def _until_next_parting(sentence: Sentence, figures: Sequence[Figure]) -> list[Figure]:
    """A second "of which" parts a part, not the whole."""
    parts = list(figures[:1])
    for figure in figures[1:]:
        if any(piece.sort in _PARTING for piece in sentence.between(parts[-1], figure)):
            return []
        parts.append(figure)
    return parts


def _is_rest(sentence: Sentence, figure: Figure) -> bool:
    return sentence.clause(figure).has(Sort.REST)


def _concludes(sentence: Sentence, figure: Figure) -> bool:
    """ "..., 1,400 in all": a last clause that names nothing new."""
    clause = sentence.clause(figure)
    return clause.has(Sort.TOTAL) and not clause.has(Sort.TERM) and len(clause.amounts) == 1


def _sum(
    whole: Figure,
    parts: Sequence[Figure],
    words: Sequence[Piece],
    others: Sequence[Figure],
    *,
    closed: bool = False,
) -> Iterator[Comparison]:
    if not 2 <= len(parts) <= _MOST_PARTS or any(part.amount.value >= whole.amount.value for part in parts):
        return
    total = sum((part.amount.value for part in parts), Fraction())
    working = f"{' + '.join(part.shown for part in parts)} is {written_like(total, whole.amount)}"
    if _allowed(whole).overlaps(sum(map(_allowed, parts), Interval.around(0))):
        yield outcome(Kind.TOTAL, parts, working, whole, doubt=0)
        return
    sorts = {piece.sort for piece in words}
    # Three or more parts in one flat list are all meant, even if two of them happen to give the total.
    flat = len(parts) == len(others) > 2 and Sort.ALL_PARTS in sorts and not _is_nested(parts, words)
    if abs(total / whole.amount.value - 1) > _NEAR or (
        not flat and _some_add_up(whole, others[:_MOST_PARTS])
    ):
        return
    if not whole.amount.unit and 0 < whole.amount.value - total <= _unnumbered(words):
        return
    rest = next((piece for piece in words if piece.sort is Sort.REST), None)
    # "And the rest abroad" leaves the list open.
    closed = _ends_list(rest, parts, words) if rest else closed or Sort.SOME_PARTS not in sorts
    if sorts & {Sort.PARTLY, Sort.CAUSE, Sort.RESPECTIVELY} or not all(
        p.when.matches(whole.when) for p in parts
    ):
        return
    if closed:
        yield outcome(Kind.TOTAL, parts, working, whole, doubt=_SURE)
    elif total > whole.amount.value:
        yield outcome(Kind.TOTAL, parts, working, whole, doubt=_LIKELY)
    elif not rest:
        yield outcome(Kind.TOTAL, parts, working, whole, doubt=_DOUBTFUL)


def _unnumbered(words: Sequence[Piece]) -> int:
    """How many items of a list have no number, as "the chair" in "the chair and six others"."""
    items = clauses(words)
    return sum(
        item.has(Sort.TERM) and not item.amounts and not item.bracketed and bool(item.openers)
        for item in items
    )


def _is_nested(parts: Sequence[Figure], words: Sequence[Piece]) -> bool:
    """Whether a part may lie inside another, or be taken away."""
    inside = [piece for piece in words if position(parts[0]) < piece.span.start < position(parts[-1])]
    return any(
        piece.span.text == "(" or piece.sort in (Sort.LESS, Sort.RELATIVE, *_PARTING) for piece in inside
    )


def _ends_list(rest: Piece, parts: Sequence[Figure], words: Sequence[Piece]) -> bool:
    """Whether "the remaining" belongs to a part, with no comma or joiner between the two."""
    start, end = sorted((rest.span.start, position(parts[-1])))
    return not any(start < p.span.start < end and p.sort in (Sort.MARK, Sort.JOINER) for p in words)


def _allowed(figure: Figure) -> Interval:
    """Counts are exact, but sums of money are rounded to their last digit."""
    return figure.amount.loose if figure.amount.unit else figure.amount.interval


def _some_add_up(whole: Figure, others: Sequence[Figure]) -> bool:
    """Whether any of them, added or taken away, give the whole."""
    target = _allowed(whole)
    for signs in product((0, 1, -1), repeat=len(others)):
        terms = [(figure, sign) for figure, sign in zip(others, signs, strict=True) if sign]
        near = (
            abs(sum(float(f.amount.value) * sign for f, sign in terms) / float(whole.amount.value) - 1) < 0.1
        )
        if near and target.overlaps(sum((_allowed(f) * sign for f, sign in terms), Interval.around(0))):
            return True
    return False
