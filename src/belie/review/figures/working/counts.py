"""A stated count that disagrees with the list that follows it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from belie.core.findings import Comparison, Kind, Passage
from belie.quantities.amounts import Hedge
from belie.review.figures.pieces import Piece, Sort
from belie.review.figures.series import Figure, Role
from belie.review.figures.working.sentence import Sentence, passages
from belie.review.figures.working.shares import is_whole

_LIKELY = 0.7
_LONGEST_LIST = 15
_MOST_MISCOUNTED = 2
_LONGEST_ITEM = 7
_LONGEST_NOUN = 4
_OPEN_ENDED = (Sort.PARTLY, Sort.SOME_PARTS, Sort.REST)


def check_listed_count(lead: Sentence, items: Sequence[Sentence]) -> Iterator[Comparison]:
    counts = [figure for figure in lead.figures if _is_count(lead, figure)]
    if len(items) < 2 or not counts or lead.has(*_OPEN_ENDED):
        return
    count = next((figure for figure in counts if figure.amount.value == len(items)), counts[-1])
    if count.amount.value != len(items):
        own = sum(next((f.amount.value for f in item.figures if _is_count(item, f)), 1) for item in items)
        ends_lead = not any(piece.sort in (Sort.JOINER, Sort.RELATIVE) for piece in lead.after(count))
        # Twice as many may be each item with its explanation, where the layout shows no levels.
        if count.amount.value in (own, len(items) / 2) or len(counts) > 1 or not ends_lead:
            return
    related = tuple(item.statement.passage() for item in items)
    yield from _counted(count, len(items), len(items), related)


def check_inline_count(sentence: Sentence) -> Iterator[Comparison]:
    """ "Three sites: A, B and C". Any "and" but the last may be part of a name."""
    for count in sentence.figures:
        after = sentence.after(count)
        noun = list(takewhile(lambda piece: piece.sort in (Sort.TERM, Sort.FILLER), after))
        opener = after[len(noun)].span.text if len(after) > len(noun) else ""
        if not _is_count(sentence, count) or opener not in (":", "(") or len(noun) > _LONGEST_NOUN:
            continue
        closers = (")",) if opener == "(" else ()
        listed = list(takewhile(lambda piece: piece.span.text not in closers, after[len(noun) + 1 :]))  # noqa: B023
        items = _items(listed)
        if len(items) < 2 or any(p.sort in (*_OPEN_ENDED, Sort.RELATIVE, Sort.PERIOD) for p in listed):
            continue
        if any(
            len(item) > _LONGEST_ITEM or any(p.sort is Sort.MARK or p.amount for p in item) for item in items
        ):
            continue
        joiners = [sum(piece.sort is Sort.JOINER for piece in item[1:]) for item in items]
        ends_with_and = joiners[-1] > 0 and items[-1][0].sort is not Sort.JOINER
        # A list that is closed by no "and" may be cut short, or use "and" inside its last item.
        yield from _counted(
            count, len(items) + (ends_with_and and opener == ":"), len(items) + sum(joiners), ()
        )


def _items(listed: Sequence[Piece]) -> list[list[Piece]]:
    items: list[list[Piece]] = [[]]
    separator = ";" if any(piece.span.text == ";" for piece in listed) else ","
    for piece in listed:
        if piece.span.text == separator:
            items.append([])
        else:
            items[-1].append(piece)
    return [item for item in items if item]


def _is_count(sentence: Sentence, figure: Figure) -> bool:
    amount = figure.amount
    plain = not amount.unit and amount.hedge is Hedge.NONE and figure.role is not Role.CHANGE
    counts_noun = any(piece.terms for piece in sentence.after(figure)[:2])
    small = amount.value.denominator == 1 and 2 <= amount.value <= _LONGEST_LIST
    return plain and small and counts_noun and not (is_whole(sentence, figure) and len(sentence.figures) > 1)


def _counted(count: Figure, least: int, most: int, related: tuple[Passage, ...]) -> Iterator[Comparison]:
    stated = int(count.amount.value)
    nearest = min(max(stated, least), most)
    if nearest == stated:
        yield Comparison(
            Kind.COUNT, True, 1.0, f"The list has {stated} items, as stated.", passages([count]), related
        )
    elif abs(nearest - stated) <= _MOST_MISCOUNTED:
        reason = f'The text says "{count.shown}", but the list has {nearest} items.'
        yield Comparison(Kind.COUNT, False, _LIKELY, reason, passages([count]), related)
