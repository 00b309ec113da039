"""Percentages that do not follow from a part and its whole in the same sentence."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, takewhile

from belie.core.findings import Comparison, Kind
from belie.quantities.intervals import percentage
from belie.quantities.units import PERCENT, POINTS, TIMES
from belie.review.figures.pieces import Piece, Sort
from belie.review.figures.series import Figure, Role
from belie.review.figures.terms import RATIOS, keys
from belie.review.figures.working.sentence import Sentence, outcome, position, written_like

_ADJECTIVE = re.compile(r"\d-[^\W\d]")  # "of 10-year notes"
_SURE = 0.85
_REACH = 4  # how many pieces may stand between "of" and its amount, or between a part and "of"


def check_shares(sentence: Sentence) -> Iterator[Comparison]:
    plain = [
        figure
        for figure in sentence.figures
        if figure.amount.unit not in (PERCENT, POINTS, TIMES) and figure.size.bounded and figure.amount.value
    ]
    wholes = [figure for figure in plain if figure.role is not Role.CHANGE and is_whole(sentence, figure)]
    taken: set[Figure] = set()
    undecided = []
    for share in sentence.figures:
        if share.amount.unit != PERCENT or share.role is Role.CHANGE or not wholes:
            continue
        pairs = [(part, whole) for whole in wholes for part in plain if _is_part(part, whole)]
        pairs.sort(key=lambda pair: sum(abs(position(figure) - position(share)) for figure in pair))
        if fitting := [pair for pair in pairs if share.size.overlaps(percentage(pair[0].size, pair[1].size))]:
            taken.add(fitting[0][0])
            yield _outcome(share, *fitting[0], doubt=0)
        elif pairs and not _is_explained(share, plain):
            undecided.append((share, *pairs[0]))
    for share, part, whole in undecided:
        if part not in taken and _is_about(sentence, share, part, whole):
            yield _outcome(share, part, whole, doubt=_SURE)


def is_whole(sentence: Sentence, figure: Figure) -> bool:
    """Governed by an "of" that takes a part: "Of the 40", "12 of 40", but not "a cost of 40"."""
    if _ADJECTIVE.search(figure.amount.span.text):
        return False
    before = list(takewhile(lambda piece: piece.sort is not Sort.MARK, sentence.before(figure)))
    for index, piece in enumerate(before[:_REACH]):
        if piece.amount:
            break
        if piece.sort is Sort.SOME_PARTS:  # "36 of these 2,000"
            return not index and any(earlier.amount for earlier in before[1:3])
        if "of" in piece.governs:
            rest = before[index + 1 :]
            if not rest or rest[0].sort is not Sort.TERM or rest[0].verb:
                return not rest or rest[0].sort not in (Sort.FILLER, Sort.TOTAL, Sort.RISE, Sort.FALL)
            if any(earlier.amount for earlier in rest[:3]):
                return True
    return False


def _is_part(part: Figure, whole: Figure) -> bool:
    same_unit = part.amount.unit == whole.amount.unit or any(
        not figure.amount.unit and figure.amount.scale == 1 for figure in (part, whole)
    )
    return same_unit and part.role is not Role.CHANGE and 0 < part.amount.value < whole.amount.value


def _is_explained(share: Figure, plain: Sequence[Figure]) -> bool:
    """By another quotient in the sentence, by what is left of one, or by two parts together."""
    quotients = [percentage(part.size, whole.size) for part, whole in permutations(plain, 2)]
    quotients += [abs(quotient - 100) for quotient in quotients]
    quotients += [
        percentage(a.size + b.size, whole.size) for a, b in combinations(plain, 2) for whole in plain
    ]
    return any(share.size.overlaps(quotient) for quotient in quotients)


def _is_about(sentence: Sentence, share: Figure, part: Figure, whole: Figure) -> bool:
    """Whether the percentage restates the part, and names no other base than the whole."""
    nearest = min((part, whole), key=lambda figure: abs(position(figure) - position(share)))
    if any(piece.amount for piece in sentence.between(share, nearest)):
        return False
    clause = sentence.clause(share)
    if sentence.after(share)[:1] == sentence.clause(part).openers[:1] and sentence.clause(part).bracketed:
        return True
    concludes = (
        clause.has(Sort.HENCE) or not clause.has_subject or not RATIOS.isdisjoint(_keys(clause.pieces))
    )
    if not concludes and clause is not sentence.clause(nearest):
        return False
    after = list(takewhile(lambda piece: piece.sort not in (Sort.MARK, Sort.AMOUNT), sentence.after(share)))
    names_base = bool(after) and ("of" in after[0].governs or after[0].sort is Sort.ARTICLE)
    base = _keys(after[:_REACH]) if names_base else frozenset()
    return not base or not base.isdisjoint(
        _keys(sentence.clause(whole).pieces) | _keys(sentence.clause(part).pieces)
    )


def _keys(pieces: Sequence[Piece]) -> frozenset[str]:
    return keys(term for piece in pieces for term in piece.terms)


def _outcome(share: Figure, part: Figure, whole: Figure, *, doubt: float) -> Comparison:
    result = written_like(part.amount.value / whole.amount.value * 100, share.amount)
    return outcome(
        Kind.DERIVED, (part, whole), f"{part.shown} of {whole.shown} is {result}", share, doubt=doubt
    )
