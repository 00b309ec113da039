"""Name the relation between two aligned phrases by swapping one for the other and judging the result."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from belie.core.records import Span
from belie.core.verdicts import CONTRADICTION, ENTAILMENT, Label, Link, Reading, Relation
from belie.inference.alignment import Match, align, repeated_phrases, with_noun
from belie.inference.frames import Pair, Sentence, is_unrelated
from belie.inference.rulings import Ruling
from belie.models.protocol import Floats, PairModel

Question = tuple[str, str]

# The score from which two phrases count as counterparts. What leaves a pair neutral is mostly new.
_COUNTERPARTS = {Label.ENTAILMENT: 0.6, Label.NEUTRAL: 0.75, Label.CONTRADICTION: 0.4}
_PROVED = {
    Label.ENTAILMENT: Relation.SIMILAR,
    Label.NEUTRAL: Relation.INDEPENDENCE,
    Label.CONTRADICTION: Relation.EXCLUSION,
}
_MOST_SWAPS = 3
_CLASH = 0.2


def link_all(rulings: Sequence[Ruling], model: PairModel, reading: Reading) -> list[tuple[Link, ...]]:
    """Each ruling's links, as spans of the texts as given."""
    settled = {index: links for index, ruling in enumerate(rulings) if (links := _from_proof(ruling))}
    settled |= {index: [] for index, ruling in enumerate(rulings) if _tells_two_stories(ruling, reading)}
    rest = {index: ruling for index, ruling in enumerate(rulings) if index not in settled}
    pairs = [(ruling.opinion.premise.wording, ruling.opinion.hypothesis.wording) for ruling in rest.values()]
    swapped = _from_swaps(pairs, [ruling.label for ruling in rest.values()], model)
    found = settled | dict(zip(rest, swapped, strict=True))
    return [tuple(_in_source(link, ruling) for link in found[index]) for index, ruling in enumerate(rulings)]


def _tells_two_stories(ruling: Ruling, reading: Reading) -> bool:
    """Then no words in particular decide."""
    opinion = ruling.opinion
    unrelated = Label.CONTRADICTION if reading is Reading.SCENE else Label.NEUTRAL
    pair = opinion.premise.wording, opinion.hypothesis.wording
    return ruling.label is unrelated and not opinion.proof and is_unrelated(*pair)


def _in_source(link: Link, ruling: Ruling) -> Link:
    return Link(
        link.relation,
        link.premise and ruling.opinion.premise.in_source(link.premise),
        link.hypothesis and ruling.opinion.hypothesis.in_source(link.hypothesis),
    )


def _from_proof(ruling: Ruling) -> list[Link]:
    proof = ruling.opinion.proof
    if not proof or proof.label is not ruling.label:
        return []
    if not (proof.premise and proof.hypothesis):
        return [
            *(Link(None, span, None) for span in proof.premise),
            *(Link(None, None, span) for span in proof.hypothesis),
        ]
    return [Link(_PROVED[proof.label], *spans) for spans in product(proof.premise, proof.hypothesis)]


def _from_swaps(pairs: Sequence[Pair], labels: Sequence[Label], model: PairModel) -> list[list[Link]]:
    clashing = [label is Label.CONTRADICTION for label in labels]
    cases = [
        (pair, _keep_counterparts(matches, label), label)
        for pair, matches, label in zip(pairs, align(pairs, clashing), labels, strict=True)
    ]
    questions = [
        question
        for (_, hypothesis), matches, label in cases
        for question in _questions(hypothesis, matches, label)
    ]
    answers = dict(zip(questions, model.predict(questions), strict=True))
    explain = {Label.ENTAILMENT: _support, Label.NEUTRAL: _news, Label.CONTRADICTION: _clashes}
    return [list(explain[label](*pair, matches, answers)) for pair, matches, label in cases]


def _keep_counterparts(matches: Sequence[Match], label: Label) -> list[Match]:
    best = sorted((match for match in matches if match.premise), key=lambda match: -match.score)
    close = [match for match in best[:_MOST_SWAPS] if match.score >= _COUNTERPARTS[label]]
    if not close and label is not Label.NEUTRAL:
        close = best[:1]
    return [match if match in close else replace(match, premise=None) for match in matches]


def _swap(hypothesis: Sentence, match: Match) -> Question:
    """The hypothesis with the premise's phrase in it, and then the hypothesis itself."""
    assert match.premise is not None
    text = hypothesis.text
    return text[: match.hypothesis.start] + match.premise.text + text[match.hypothesis.end :], text


def _questions(hypothesis: Sentence, matches: Sequence[Match], label: Label) -> list[Question]:
    """Only what the label leaves open."""
    swaps = [_swap(hypothesis, match) for match in matches if match.premise]
    turned = [(second, first) for first, second in swaps]
    if label is Label.CONTRADICTION:
        return swaps if len(swaps) > 1 else []
    return turned if label is Label.ENTAILMENT else swaps + turned


def _support(
    premise: Sentence, hypothesis: Sentence, matches: Sequence[Match], answers: Mapping[Question, Floats]
) -> Iterator[Link]:
    for match in matches:
        if match.premise:
            mutual = answers[_swap(hypothesis, match)[::-1]].argmax() == ENTAILMENT
            relation = Relation.SIMILAR if mutual else Relation.GENERALIZATION
            yield Link(relation, with_noun(match.premise, premise), with_noun(match.hypothesis, hypothesis))
        else:
            yield Link(None, None, match.hypothesis)
    linked = [with_noun(match.hypothesis, hypothesis) for match in matches]
    for given, repeated, is_narrower in repeated_phrases(premise, hypothesis):
        if not any(map(repeated.overlaps, linked)):
            yield Link(Relation.GENERALIZATION if is_narrower else Relation.SIMILAR, given, repeated)


def _clashes(
    premise: Sentence, hypothesis: Sentence, matches: Sequence[Match], answers: Mapping[Question, Floats]
) -> Iterator[Link]:
    tied = [match for match in matches if match.premise]
    chances = {match: answers[_swap(hypothesis, match)] for match in tied} if len(tied) > 1 else {}
    needed = min(_CLASH, max((chance[CONTRADICTION] for chance in chances.values()), default=0))
    for match in matches:
        chance = chances.get(match)
        if match.premise and (chance is None or chance[CONTRADICTION] >= needed):
            yield Link(Relation.EXCLUSION, match.premise, match.hypothesis)
        elif chance is None or chance.argmax() != ENTAILMENT:
            yield Link(None, None, match.hypothesis)


def _news(
    premise: Sentence, hypothesis: Sentence, matches: Sequence[Match], answers: Mapping[Question, Floats]
) -> list[Link]:
    def follows(question: Question) -> bool:
        return bool(answers[question].argmax() == ENTAILMENT)

    open_matches = [match for match in matches if not (match.premise and follows(_swap(hypothesis, match)))]
    links: list[Link] = []
    for match in open_matches or matches:
        narrower = match.premise and follows(_swap(hypothesis, match)[::-1])
        if match.premise and (narrower or match.same_slot):
            relation = Relation.SPECIFICATION if narrower else Relation.INDEPENDENCE
            links.append(Link(relation, match.premise, match.hypothesis))
        elif links and (joined := _continued(links[-1], match.hypothesis, hypothesis)):
            links[-1] = Link(None, None, joined)
        else:
            links.append(Link(None, None, match.hypothesis))
    return links


def _continued(last: Link, span: Span, sentence: Sentence) -> Span | None:
    """New phrases with at most one word between them are one piece of news."""
    if last.premise or not last.hypothesis:
        return None
    between = sentence.text[last.hypothesis.end : span.start].strip()
    return (
        Span.of(sentence.text, last.hypothesis.start, span.end) if between.isalpha() or not between else None
    )
