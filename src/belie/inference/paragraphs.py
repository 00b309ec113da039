"""Which parts of two long texts to read together. Every sentence is read, in time linear in their length."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from belie.inference.excerpts import Excerpt
from belie.language.words import WordClass

# In words. Checkpoints overlook one wrong sentence in a long claim, and lose the thread in long grounds.
_LONGEST_CLAIM, _LONGEST_GROUNDS, _PASSAGE = 40, 120, 70


class Claim(NamedTuple):
    text: Excerpt
    grounds: list[Excerpt]  # the passages of the premise to read it against, the closest first


def claims(premise: Excerpt, hypothesis: Excerpt) -> list[Claim]:
    parts = hypothesis.sentences if hypothesis.size > _LONGEST_CLAIM else [hypothesis]
    if premise.size <= _LONGEST_GROUNDS:
        return [Claim(part, [premise]) for part in parts]
    sentences = premise.sentences
    closest = [_closest_passage(sentences, scores) for scores in kinship(parts, sentences)]
    taken = {index for passage in closest for index in passage}
    left = [sentence for index, sentence in enumerate(sentences) if index not in taken]
    others: dict[int, list[Excerpt]] = defaultdict(list)
    for sentence, scores in zip(left, kinship(left, parts), strict=True):
        others[max(scores, key=scores.__getitem__, default=0)].append(sentence)
    return [
        Claim(part, [_joined([sentences[index] for index in passage]), *_passages(others[number])])
        for number, (part, passage) in enumerate(zip(parts, closest, strict=True))
    ]


def kinship(these: Sequence[Excerpt], others: Sequence[Excerpt]) -> Iterator[dict[int, float]]:
    """For each of these, the others that share words with it, scored by how rare the words are."""
    holders = defaultdict(list)
    for index, other in enumerate(others):
        for stem in _stems(other):
            holders[stem].append(index)
    for excerpt in these:
        scores: dict[int, float] = defaultdict(float)
        for stem in _stems(excerpt):
            for index in holders[stem]:
                scores[index] += 1 / len(holders[stem])
        yield scores


def _stems(excerpt: Excerpt) -> list[str]:
    telling = WordClass.CONTENT, WordClass.NUMBER
    return sorted({word.stem for word in excerpt.wording.words if word.word_class in telling})


def _closest_passage(sentences: Sequence[Excerpt], scores: dict[int, float]) -> list[int]:
    """The best sentence, its neighbours for what their pronouns carry over, and the next best."""
    best, *rest = [index for index, _ in Counter(scores).most_common(4)] or [0]
    chosen, size = [best], sentences[best].size
    for index in dict.fromkeys([*rest[:1], best - 1, best + 1, *rest[1:]]):
        if 0 <= index < len(sentences) and size + sentences[index].size <= _PASSAGE:
            chosen.append(index)
            size += sentences[index].size
    return chosen


def _passages(sentences: Sequence[Excerpt]) -> list[Excerpt]:
    groups: list[list[Excerpt]] = []
    for sentence in sentences:
        if groups and sum(member.size for member in groups[-1]) + sentence.size <= _PASSAGE:
            groups[-1].append(sentence)
        else:
            groups.append([sentence])
    return [_joined(group) for group in groups]


def _joined(sentences: Sequence[Excerpt]) -> Excerpt:
    return sentences[0].with_only(span for sentence in sentences for span in sentence.spans)
