"""A sentence as a row of pieces: amounts, periods, cue words, terms and the marks that part its clauses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache

from belie.core.records import Span
from belie.language.knowledge import Language, knowledge
from belie.language.negation import denies_clause
from belie.language.words import WordClass, words
from belie.quantities.amounts import Amount
from belie.quantities.parsing import parse_quantities
from belie.quantities.periods import Clock, Period
from belie.quantities.phrases import fold
from belie.review.figures.terms import Term, terms_of

_MARKS = re.compile(r"[,;:()\[\]]|(?<=\s)[-–](?=\s)|—")
_OPEN_COMPOUND = re.compile(r"\w- $")
_ITEM = re.compile(r"\(\d{1,2}\)")
_CLAUSE = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.? [A-ZÀ-Ž]")


class Sort(StrEnum):
    """Those from EARLIER on are the cues of the language data."""

    AMOUNT = "amount"
    PERIOD = "period"
    CLOCK = "clock"
    TERM = "term"
    FILLER = "filler"
    ARTICLE = "article"
    DENIAL = "denial"
    JOINER = "joiner"
    MARK = "mark"
    EARLIER = "earlier"  # "year on year"
    CAUSE = "cause"
    VERSUS = "versus"
    ALL_PARTS = "all_parts"  # "consisting of"
    SOME_PARTS = "some_parts"  # "of which"
    REST = "rest"
    PARTLY = "partly"
    RESPECTIVELY = "respectively"
    PLAN = "plan"
    RISE = "rise"
    FALL = "fall"
    SHIFT = "shift"  # a change that may go either way: "improved"
    CHANGE = "change"  # the noun, as it heads a column
    MORE = "more"
    LESS = "less"
    TOTAL = "total"
    EACH = "each"
    HENCE = "hence"
    BEGINS = "begins"
    ENDS = "ends"
    RELATIVE = "relative"


MOVES = frozenset({Sort.RISE, Sort.FALL, Sort.SHIFT})
COMPARES = frozenset({Sort.MORE, Sort.LESS})
SIGNS = {Sort.RISE: 1, Sort.MORE: 1, Sort.FALL: -1, Sort.LESS: -1}


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    sort: Sort
    span: Span
    amount: Amount | None = None
    period: Period | None = None
    terms: tuple[Term, ...] = ()
    governs: frozenset[str] = frozenset()  # what a preposition can mean: "by", "to", "from", "of", "or"
    verb: bool = False  # a term that has the form of a verb
    clock: Clock | None = None


@lru_cache(maxsize=1 << 12)
def pieces(text: str, language: Language) -> tuple[Piece, ...]:
    """In the order of the text. Where two overlap, a quantity wins over a cue, and a cue over a word."""
    taken, found = bytearray(len(text)), []
    for piece in _candidates(text, language):
        start, end = piece.span.start, piece.span.end
        if not any(taken[start:end]):
            taken[start:end] = b"\1" * (end - start)
            found.append(piece)
    return tuple(sorted(found, key=lambda piece: piece.span.start))


def _candidates(text: str, language: Language) -> Iterator[Piece]:
    quantities = parse_quantities(text, language)
    folded = "".join(fold(char)[:1] or char for char in text) if not text.isascii() else text.lower()
    cues = [
        Piece(Sort(cue.lastgroup or ""), Span.of(text, *cue.span()))
        for cue in _cues(language).finditer(folded)
    ]
    yield from (Piece(Sort.FILLER, span) for span in _numbering(text, quantities.amounts))
    yield from (Piece(Sort.CLOCK, clock.span, clock=clock) for clock in quantities.clocks)
    yield from (Piece(Sort.PERIOD, period.span, period=period) for period in quantities.periods)
    earlier = [cue for cue in cues if cue.sort is Sort.EARLIER]
    yield from earlier  # "twelve months before" is no amount
    amounts = (_up_to(earlier, amount, text) for amount in quantities.amounts)
    yield from (Piece(Sort.AMOUNT, amount.span, amount) for amount in amounts)
    for name in quantities.identifiers:
        yield Piece(Sort.TERM, name.span, terms=(Term(name.code, name.span.text),))
    yield from cues
    yield from (Piece(Sort.MARK, Span.of(text, *mark.span())) for mark in _MARKS.finditer(text))
    verbs = knowledge(language, "frames")["verb"]
    for word in words(text, language):
        governs = _prepositions(language).get(fold(word.span.text), frozenset())
        if denies_clause(word, language):
            yield Piece(Sort.DENIAL, word.span)
        elif word.word_class is WordClass.JOINER:
            # "Forschungs- und Entwicklungskosten" is one name.
            joins_halves = _OPEN_COMPOUND.search(text, max(0, word.span.start - 3), word.span.start)
            yield Piece(Sort.FILLER if joins_halves else Sort.JOINER, word.span, governs=governs)
        elif word.word_class in (WordClass.DEFINITE, WordClass.INDEFINITE):
            yield Piece(Sort.ARTICLE, word.span, governs=governs)
        else:
            terms = () if governs else terms_of(word, language)
            verb = bool(terms and re.match(verbs, f"{word.span.text} {word.lemma}"))
            yield Piece(
                Sort.TERM if terms else Sort.FILLER, word.span, terms=terms, governs=governs, verb=verb
            )


def _up_to(cues: Sequence[Piece], amount: Amount, text: str) -> Amount:
    """ "€4 million a year earlier" is no yearly rate."""
    start = amount.span.start
    end = next((cue.span.start for cue in cues if start < cue.span.start < amount.span.end), None)
    if end is None or amount.unit.per is None:
        return amount
    return replace(amount, span=Span.of(text, start, len(text[:end].rstrip())), unit=amount.unit.base)


def _numbering(text: str, amounts: Sequence[Amount]) -> Iterator[Span]:
    """The numbers of clauses and items. After an amount, "(12)" is the year before's."""
    for amount in amounts:
        start = amount.span.start
        if amount.unit or not (_ITEM.match(text, max(0, start - 1)) or (not start and _CLAUSE.match(text))):
            return
        yield amount.span


@cache
def _cues(language: Language) -> re.Pattern[str]:
    cues = knowledge(language, "figures")["cues"]
    choices = "|".join(f"(?P<{name}>{'|'.join(patterns)})" for name, patterns in cues.items())
    return re.compile(rf"\b(?:{choices})\b")


@cache
def _prepositions(language: Language) -> dict[str, frozenset[str]]:
    listed = {name: text.split() for name, text in knowledge(language, "figures")["prepositions"].items()}
    every = {word for forms in listed.values() for word in forms}
    return {word: frozenset(name for name, forms in listed.items() if word in forms) for word in every}
