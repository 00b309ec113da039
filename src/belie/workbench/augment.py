"""belie corpus augment"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from random import Random

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.progress import progress
from belie.core.verdicts import Label
from belie.corpus.pairs import Pair
from belie.corpus.writing import Written, write_corpus
from belie.language.knowledge import Language
from belie.language.modality import Modality, modality
from belie.language.negation import is_negated
from belie.language.sentences import split_sentences
from belie.workbench.augmenting.counts import added_counts, bounded_counts, matching_counts
from belie.workbench.augmenting.examples import Example, SkipError
from belie.workbench.augmenting.groups import numerals
from belie.workbench.augmenting.measures import bounded_measures, converted_units, shifted_dates
from belie.workbench.sources import ORIGIN, Corpus, Source, sentence_key
from belie.workbench.splits import assign_splits

Construction = Callable[[str, str | None, Language, Random], list[Example]]

_MOST_WORDS = 40


class Kind(StrEnum):
    COUNTS = "counts"
    ADDITION = "addition"
    UNITS = "units"
    DATES = "dates"
    BOUNDS = "bounds"


_CONSTRUCTIONS: list[tuple[Kind, Construction]] = [
    (Kind.COUNTS, matching_counts),
    (Kind.ADDITION, added_counts),
    (Kind.UNITS, converted_units),
    (Kind.DATES, shifted_dates),
    (Kind.BOUNDS, bounded_counts),
    (Kind.BOUNDS, bounded_measures),
]


@dataclass(frozen=True, slots=True, kw_only=True)
class Augmentation(Written):
    sentences: int  # distinct ones with a number
    kinds: Mapping[str, Mapping[str, int]]  # pairs by kind and label
    skipped: Mapping[str, int]  # by reason; a sentence counts once for each reason


@dataclass(frozen=True, slots=True)
class _Seed:
    """A source sentence."""

    text: str
    pair: Pair  # the first that holds it, which gives it its split
    entailed: str | None


def augment(
    corpus: Corpus,
    output: StrPath,
    *,
    kinds: Collection[Kind | str] = (),
    splits: Mapping[str, float] = {},
    language: Language | str | None = None,
    seed: int = 0,
) -> Augmentation:
    """Write new pairs made from the corpus's sentences with numbers. No model is asked for a label."""
    for kind in set(kinds) - set(Kind):
        raise InputError(f"{kind!r} is not a kind of pair. Choose from {', '.join(Kind)}.")
    source = Source.read(corpus, output)
    spoken = source.language(language)
    seeds = list(_seeds(source.pairs, spoken))
    skipped: Counter[str] = Counter()
    made: list[tuple[str, Pair]] = []
    owners = {sentence_key(seed.text): seed for seed in seeds}
    with progress("Augmenting", len(seeds)) as advance:
        for number, item in enumerate(seeds, 1):
            reasons: set[str] = set()
            examples = list(
                _examples(item, kinds or tuple(Kind), spoken, Random(f"{seed} {item.text}"), reasons)
            )
            for index, (kind, example) in enumerate(examples, 1):
                # With new numbers two sources can become one sentence, which would then stand in two splits.
                if owners.setdefault(sentence_key(example.premise), item) is not item:
                    reasons.add("another sentence gave the same premise")
                    continue
                extra = {"kind": str(kind), "rule": example.rule, "source_sentence": item.text}
                extra[ORIGIN] = source.origin(item.pair, f"augment {kind}")
                pair = Pair(f"{number}-{index}", *example[:3], split=item.pair.split, extra=extra)
                made.append((item.text, pair))
            skipped.update(reasons)
            advance(1)
    pairs = [pair for _, pair in made]
    if not pairs:
        why = "".join(f"; {count:,} skipped as {reason}" for reason, count in skipped.most_common(3))
        raise InputError(
            f"{source.name}: no pair can be made ({len(seeds):,} sentences hold a number{why}). "
            "Give sentences that count people or animals, or state a measure or a date."
        )
    if splits:
        names = assign_splits([text for text, _ in made], splits, seed)
        pairs = [replace(pair, split=name) for pair, name in zip(pairs, names, strict=True)]
    written = write_corpus(pairs, output, inputs=source.inputs)
    counts = Counter((pair.extra["kind"], pair.label) for pair in pairs)
    return Augmentation(
        written.file,
        written.pairs,
        written.notes,
        sentences=len(seeds),
        kinds={kind: {label: counts[kind, label] for label in Label} for kind in kinds or Kind},
        skipped=dict(sorted(skipped.items(), key=lambda item: (-item[1], item[0]))),
    )


def _seeds(pairs: list[Pair], language: Language) -> Iterator[_Seed]:
    """Each sentence is used once: as a source, or as the hypothesis that its premise's pairs rewrite."""
    has_number = _number_pattern(language).search
    used: set[str] = set()
    entailments: dict[str, list[Pair]] = {}
    for pair in pairs:
        if pair.label is Label.ENTAILMENT:
            entailments.setdefault(pair.premise, []).append(pair)

    def take(text: str) -> bool:
        if not has_number(text) or (key := sentence_key(text)) in used:
            return False
        used.add(key)
        return True

    @cache
    def sentences(text: str) -> list[str]:
        text = unicodedata.normalize("NFC", text)
        spans = split_sentences(text, language) if has_number(text) else []
        return [" ".join(span.text.split()) for span in spans]

    for pair in pairs:
        for text in pair.texts:
            for sentence in filter(take, sentences(text)):
                others = entailments.get(text, ()) if len(sentences(text)) == 1 else ()
                followers = (sentences(other.hypothesis) for other in others if other.split == pair.split)
                entailed = next(filter(take, (parts[0] for parts in followers if len(parts) == 1)), None)
                yield _Seed(sentence, pair, entailed)


def _examples(
    seed: _Seed, kinds: Collection[str], language: Language, random: Random, reasons: set[str]
) -> Iterator[tuple[Kind, Example]]:
    text = seed.text
    if len(text.split()) > _MOST_WORDS:
        reasons.add(f"it has over {_MOST_WORDS} words")
    elif not _asserts(text, language):
        reasons.add("it denies, asks or supposes")  # there a larger number can be the weaker claim
    else:
        entailed = seed.entailed if seed.entailed and _asserts(seed.entailed, language) else None
        has_material = False
        for kind, construct in _CONSTRUCTIONS:
            try:
                examples = construct(text, entailed, language, random) if kind in kinds else []
            except SkipError as skip:
                reasons.add(str(skip))
                continue
            has_material |= bool(examples)
            yield from ((kind, example) for example in examples)
        if not (has_material or reasons):
            reasons.add("its noun or unit is not known")


def _asserts(text: str, language: Language) -> bool:
    return "?" not in text and not is_negated(text, language) and modality(text, language) is Modality.FACT


@cache
def _number_pattern(language: Language) -> re.Pattern[str]:
    return re.compile(rf"\d|\b(?:{'|'.join(numerals(language))})\b", re.IGNORECASE)
