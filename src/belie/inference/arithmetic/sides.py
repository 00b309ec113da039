"""One side of a pair: its quantities, what each amount counts, and the cue words around them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise

from belie.core.records import Span
from belie.language.knowledge import Language, knowledge
from belie.language.lexicon import is_a
from belie.language.negation import is_negated
from belie.language.words import Word, WordClass, words
from belie.quantities.amount_grammar import bare_span
from belie.quantities.amounts import Amount, Hedge
from belie.quantities.parsing import parse_quantities
from belie.quantities.periods import Clock, Period, Weekday
from belie.quantities.units import PERCENT, TIME, TIMES, Unit

Moment = Period | Clock | Weekday
_LONGEST_PHRASE = 4
_RATES = ("day", "week", "month", "year")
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
    wording: Span  # without a bound that a negation has turned round

    @property
    def span(self) -> Span:
        return self.amount.span

    @property
    def is_bare_one(self) -> bool:
        """ "One" is as often an article or a pronoun as a count."""
        amount = self.amount
        return amount.spelled and amount.value == 1 and not amount.unit and amount.hedge is Hedge.NONE


class Side:
    def __init__(self, text: str, language: Language) -> None:
        self.text, self.language = text, language
        self.quantities = parse_quantities(text, language)
        self._cues: dict[str, list[Span]] = {}

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return words(self.text, self.language)

    @cached_property
    def negated(self) -> bool:
        return is_negated(self.text, self.language)

    @cached_property
    def lists_one_more(self) -> bool:
        """Whether a list goes on with an item that has no number: "two shirts and a coat"."""
        classes = [word.word_class for word in self.words]
        return (WordClass.JOINER, WordClass.INDEFINITE) in pairwise(classes)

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
            clause, wording = self._clause(amount.span), amount.span
            rates = [name for name in _RATES if self.says(f"per_{name}", clause)]
            if len(rates) == 1 and not amount.unit.per and amount.unit.base not in (PERCENT, TIMES):
                amount = replace(
                    amount, unit=replace(amount.unit, per=Unit(rates[0], TIME))
                )  # "monthly rent"
            if amount.hedge is Hedge.NONE and _pattern("closed", self.language).search(amount.span.text):
                amount = replace(amount, hedge=Hedge.ONLY)  # "a single"
            if amount.hedge in _DENIED and self.denies(Span.of(self.text, clause.start, amount.span.start)):
                amount, wording = replace(amount, hedge=_DENIED[amount.hedge]), bare_span(amount)
            mentions.append(Mention(amount, phrase, noun, clause, wording))
        for index, mention in enumerate(mentions):
            if not (mention.noun or mention.amount.unit or mention.is_bare_one):
                mentions[index] = _completed(
                    mention, [*mentions[:index][-1:], *mentions[index + 1 : index + 2]]
                )
        return mentions

    def says(self, cue: str, within: Span | None = None) -> bool:
        """Whether a cue word stands outside the quantities, so that "more than 5" is no comparison."""
        return self.find(cue, within) is not None

    def find(self, cue: str, within: Span | None = None) -> Span | None:
        if cue not in self._cues:
            found = (
                Span(*match.span(), match[0]) for match in _pattern(cue, self.language).finditer(self.text)
            )
            self._cues[cue] = [span for span in found if not self.is_quantity(span)]
        return next((span for span in self._cues[cue] if within is None or within.overlaps(span)), None)

    def denies(self, within: Span) -> bool:
        return self.negated and is_negated(within.text, self.language)

    def follows(self, cue: str, span: Span) -> bool:
        before = self.text[max(0, span.start - 40) : span.start].rstrip()
        return _pattern(cue, self.language, "$").search(before) is not None

    def is_cue(self, cue: str, word: Word) -> bool:
        return _pattern(cue, self.language).fullmatch(word.span.text) is not None

    def gloss(self, name: str, wording: str = "") -> str:
        return str(knowledge(self.language, "arithmetic")["glosses"][name].format(wording))

    def inline(self, span: Span) -> str:
        """The text as it would be written inside a sentence."""
        return span.text if span.start or span.text[:2].isupper() else span.text[:1].lower() + span.text[1:]

    def unhedged(self, mention: Mention) -> tuple[str, str]:
        """The mention's phrase and the whole text without a leading hedge, which arithmetic weighs."""
        bare = bare_span(mention.amount)
        phrase = Span.of(self.text, bare.start, mention.phrase.end)
        return self.inline(phrase), self.rewritten([(mention.span, bare.text)])

    def precedes(self, cue: str, span: Span) -> bool:
        following = next((word for word in self.words if word.span.start >= span.end), None)
        return following is not None and self.is_cue(cue, following)

    def stems(self, within: Span | None = None) -> set[str]:
        """Of the content words, years and codes; not of the amounts."""
        return {word.stem for word in self._telling_words if within is None or within.overlaps(word.span)}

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
        return [] if knowledge(self.language, "numbers")["capitalises_nouns"] else phrase[:1]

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
    def _telling_words(self) -> list[Word]:
        telling = (word for word in self.words if word.word_class in (WordClass.CONTENT, WordClass.NUMBER))
        return [
            word for word in telling if not any(a.span.overlaps(word.span) for a in self.quantities.amounts)
        ]

    @cached_property
    def _spans(self) -> list[Span]:
        return self.quantities.spans

    def _clause(self, span: Span) -> Span:
        breaks = [Span(*match.span(), "") for match in _BREAK.finditer(self.text)]
        breaks += [word.span for word in self.words if word.word_class is WordClass.JOINER]
        breaks = [mark for mark in breaks if not self.is_quantity(mark)]
        start = max((mark.end for mark in breaks if mark.end <= span.start), default=0)
        end = min((mark.start for mark in breaks if mark.start >= span.end), default=len(self.text))
        return Span.of(self.text, start, end)


def _completed(bare: Mention, neighbours: list[Mention]) -> Mention:
    """ "Six hours at night and two in the afternoon", "20 million this year and 35 the next"."""
    for other in neighbours:
        amount, model = bare.amount, other.amount
        if model.unit.base in (TIMES, PERCENT) or not (other.noun or model.unit or model.scale > 1):
            continue
        if amount.scale == 1 and amount.upper is None and amount.value < 1000 <= model.scale:
            scaled = amount.value * model.scale, amount.step * model.scale
            amount = replace(amount, value=scaled[0], step=scaled[1], scale=model.scale, rounded=True)
        return replace(bare, amount=replace(amount, unit=model.unit), noun=other.noun)
    return bare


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
