"""Templates: what a text collection says about each kind of thing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from random import Random

from belie.language.words import Word, WordClass, words
from belie.workbench.generating.arguments import ENGLISH, Argument, arguments, is_plural, listed, rules
from belie.workbench.phrases import is_adjective, looks_like_verb

SLOT = "___"
_MOST_WORDS = 9  # of a predicate
_NEAREST_KINDS = 4


class Templates:
    """ "A tall man is riding a brown horse" gives "___ is riding a brown horse" for a man or any other adult,
    and "a person is riding ___" for a horse or any other animal."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self._counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for argument, template in abstract(sentence):
                for kind in argument.kinds:
                    self._counts[kind, argument.number][template] += 1
        self._choices = {key: sorted(counts.elements()) for key, counts in self._counts.items()}

    def __len__(self) -> int:
        return len(set().union(*self._counts.values()))

    def sample(self, argument: Argument, random: Random) -> str | None:
        """A template of one of the argument's nearest kinds, as often as the collection has it."""
        known = [key for kind in argument.kinds if (key := (kind, argument.number)) in self._choices]
        return random.choice(self._choices[random.choice(known[:_NEAREST_KINDS])]) if known else None


def fill(template: str, argument: Argument) -> str:
    text = template.replace(SLOT, argument.phrase)
    return f"{text[0].upper()}{text[1:]}."


def abstract(sentence: str) -> Iterator[tuple[Argument, str]]:
    """The first clause up to its first object, once with a slot for each of its arguments."""
    found = arguments(sentence)
    if not found or found[0].first:
        return
    subject, every = found[0], words(sentence, ENGLISH)
    end = _predicate_end(sentence, subject, found)
    predicate = every[subject.last + 1 : end]
    if not 0 < len(predicate) <= _MOST_WORDS or not _stands_alone(predicate):
        return
    if not _is_main_clause(predicate):
        return
    texts = {index: every[index].span.text for index in range(subject.last + 1, end)}
    if predicate[0].span.text.endswith("ing"):  # a caption leaves the verb out
        texts[subject.last + 1] = f"{rules()['leads'][subject.number][0]} {predicate[0].span.text}"
    objects = [argument for argument in found[1:] if argument.last < end]

    def template(slot: Argument) -> str:
        phrases = dict(texts)
        for argument in (subject, *objects):
            phrases |= dict.fromkeys(range(argument.first, argument.last + 1), "")
            phrases[argument.first] = SLOT if argument is slot else _bare(argument, every)
        return " ".join(filter(None, (phrases[index] for index in sorted(phrases))))

    for argument in (subject, *objects):
        yield argument, template(argument)


def _predicate_end(sentence: str, subject: Argument, found: list[Argument]) -> int:
    """At a mark, a joiner, or the end of the first object."""
    every = words(sentence, ENGLISH)
    object_ends = {argument.last + 1 for argument in found[1:]}
    for index in range(subject.last + 1, len(every)):
        word = every[index]
        gap = sentence[every[index - 1].span.end : word.span.start]
        if gap.strip() or word.word_class is WordClass.JOINER:
            # "wearing black and white", "an all-star": the cut would fall inside a phrase.
            return 0 if gap == "-" or is_adjective(every[index - 1], ENGLISH) else index
        if index in object_ends:
            return index if word.word_class is WordClass.PREPOSITION and word.lemma != "of" else 0
    return len(every)


def _is_main_clause(predicate: tuple[Word, ...]) -> bool:
    """False for "covered by snow", and for "wearing dresses dance", whose verb comes later."""
    verb, *rest = predicate
    if any(is_plural(before) and word.is_content for before, word in pairwise(rest)):
        return False
    if verb.word_class is WordClass.AUXILIARY:
        return True
    is_participle = verb.span.text.endswith("ed") and any(
        w.word_class is WordClass.PREPOSITION for w in rest[:1]
    )
    has_later_verb = any(word.word_class is WordClass.AUXILIARY for word in rest)
    return looks_like_verb(verb, ENGLISH) and not is_participle and not has_later_verb


def _stands_alone(predicate: tuple[Word, ...]) -> bool:
    return (predicate[-1].is_content or predicate[-1].lemma in listed("endings")) and all(
        word.span.text.isalpha() and word.span.text.islower() and word.span.text not in listed("pointing")
        for word in predicate
    )


def _bare(argument: Argument, every: tuple[Word, ...]) -> str:
    if argument.number == "one" and rules()["person"] in argument.kinds:
        return str(rules()["somebody"])
    if every[argument.first].word_class is WordClass.DEFINITE:
        return argument.phrase
    # The article agrees with the word after it, so the phrase is kept whole.
    return " ".join(word.span.text.lower() for word in every[argument.first : argument.last + 1])
