"""One side of a pair: its quantities, what each amount counts, and the cue words around them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

from belie.core.records import Span
from belie.language.knowledge import Language, knowledge
from belie.language.lexicon import is_a
from belie.language.negation import is_negated
from belie.language.words import Word, WordClass, words
from belie.quantities.amounts import Amount, Hedge
from belie.quantities.parsing import parse_quantities
from belie.quantities.periods import Clock, Period, Weekday
from belie.quantities.units import TIMES

Moment = Period | Clock | Weekday
_LONGEST_PHRASE = 4
_BREAK = re.compile(r"[,;:.!?()]")
_DENIED = {
    Hedge.MORE_THAN: Hedge.AT_MOST,
    Hedge.OVER: Hedge.AT_MOST,
    Hedge.LESS_THAN: Hedge.AT_LEAST,
}


@dataclass(frozen=True, slots=True)
class Mention:
    amount: Amount
    phrase: Span  # the amount and the noun that it counts
    noun: Word | None
    clause: Span

    @property
    def span(self) -> Span:
        return self.amount.span


class Side:
    def __init__(self, text: str, language: Language) -> None:
        self.text, self.language = text, language
        self.quantities = parse_quantities(text, language)

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return words(self.text, self.language)

    @cached_property
    def negated(self) -> bool:
        return is_negated(self.text, self.language)

    @cached_property
    def moments(self) -> list[Moment]:
        found = self.quantities
        return sorted([*found.periods, *found.clocks, *found.weekdays], key=lambda moment: moment.span)

    @cached_property
    def mentions(self) -> list[Mention]:
        mentions: list[Mention] = []
        for amount in self.quantities.amounts:
            following = self.noun_phrase(amount.span.end)
            noun = following[-1] if following else None
            phrase = Span.of(self.text, amount.span.start, (noun or amount).span.end)
            clause = self._clause(amount.span)
            if not noun and not amount.unit and mentions and mentions[-1].amount.unit != TIMES:
                # "Six hours at night and two in the afternoon"
                amount, noun = replace(amount, unit=mentions[-1].amount.unit), mentions[-1].noun
            if amount.hedge in _DENIED and self.denies(Span.of(self.text, clause.start, amount.span.start)):
                amount = replace(amount, hedge=_DENIED[amount.hedge])
            mentions.append(Mention(amount, phrase, noun, clause))
        return mentions

    def says(self, cue: str, within: Span | None = None) -> bool:
        """Whether a cue word stands outside the quantities, so that "more than 5" is no comparison."""
        start, end = (within.start, within.end) if within else (0, len(self.text))
        return any(start <= place < end for place in self._cue_places(cue))

    def denies(self, within: Span) -> bool:
        return self.negated and is_negated(within.text, self.language)

    def follows(self, cue: str, span: Span) -> bool:
        before = self.text[max(0, span.start - 40) : span.start].rstrip()
        return _pattern(cue, self.language, "$").search(before) is not None

    def is_cue(self, cue: str, word: Word) -> bool:
        return _pattern(cue, self.language).fullmatch(word.span.text) is not None

    def gloss(self, name: str, wording: str = "") -> str:
        return str(knowledge(self.language, "arithmetic")["glosses"][name].format(wording))

    def stems(self, within: Span | None = None) -> set[str]:
        """Of the content words, years and codes; not of the amounts."""
        return {
            word.stem
            for word in self.words
            if word.word_class in (WordClass.CONTENT, WordClass.NUMBER)
            and (within is None or within.overlaps(word.span))
            and not any(amount.span.overlaps(word.span) for amount in self.quantities.amounts)
        }

    def noun_phrase(self, start: int) -> list[Word]:
        """The words from ``start`` up to the noun that they lead to."""
        phrase: list[Word] = []
        for word in [word for word in self.words if word.span.start >= start][: 2 * _LONGEST_PHRASE]:
            if self.text[start : word.span.start].strip(" -") or self.is_quantity(word.span):
                break
            start = word.span.end
            if not phrase and self.is_cue("filler", word):
                continue
            if not word.is_content or len(phrase) == _LONGEST_PHRASE:
                break
            phrase.append(word)
            if re.search(knowledge(self.language, "arithmetic")["noun"], word.span.text):
                return phrase
        return phrase[:1]

    def is_quantity(self, span: Span) -> bool:
        return any(span.overlaps(taken) for taken in self._spans)

    def with_preposition(self, span: Span) -> Span:
        """ "In the year 2021" for "2021"."""
        start = span.start
        for word in reversed([word for word in self.words if word.span.end <= span.start][-4:]):
            leads = word.word_class in (WordClass.PREPOSITION, WordClass.DEFINITE) or self.is_cue(
                "filler", word
            )
            if not leads or self.text[word.span.end : start].strip():
                break
            start = word.span.start
        return Span.of(self.text, start, span.end)

    def rewritten(self, edits: Iterable[tuple[Span, str]]) -> str:
        text, limit = self.text, len(self.text)
        for span, wording in sorted(edits, reverse=True):
            text, limit = text[: span.start] + wording + text[min(span.end, limit) :], span.start
        return text

    @cached_property
    def _spans(self) -> list[Span]:
        return self.quantities.spans

    def _cue_places(self, cue: str) -> list[int]:
        found = (Span(*match.span(), "") for match in _pattern(cue, self.language).finditer(self.text))
        return [span.start for span in found if not self.is_quantity(span)]

    def _clause(self, span: Span) -> Span:
        breaks = [Span(*match.span(), "") for match in _BREAK.finditer(self.text)]
        breaks += [word.span for word in self.words if word.word_class is WordClass.JOINER]
        breaks = [mark for mark in breaks if not self.is_quantity(mark)]
        start = max((mark.end for mark in breaks if mark.end <= span.start), default=0)
        end = min((mark.start for mark in breaks if mark.start >= span.end), default=len(self.text))
        return Span.of(self.text, start, end)


@lru_cache(maxsize=1024)
def side(text: str, language: Language) -> Side:
    return Side(text, language)


def counts_as(noun: Word | None, kind: Word | None, language: Language) -> bool:
    """Whether one noun is the other, or a sort of it."""
    if noun is None or kind is None:
        return False
    return noun.stem == kind.stem or is_a(noun.lemma, kind.lemma, language)


@cache
def _pattern(cue: str, language: Language, ending: str = "") -> re.Pattern[str]:
    choices = knowledge(language, "arithmetic")["cues"][cue].replace("\n", "") or "(?!)"
    return re.compile(rf"\b(?:{choices})\b{ending}", re.IGNORECASE)
