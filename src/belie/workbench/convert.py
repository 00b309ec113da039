"""belie corpus convert"""

import logging
import random
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.progress import progress
from belie.core.verdicts import Label
from belie.corpus.pairs import Pair
from belie.corpus.rows import Style
from belie.corpus.writing import Written, write_corpus
from belie.language.knowledge import Language, knowledge
from belie.workbench.definite import make_definite
from belie.workbench.sources import ORIGIN, Corpus, Source, originals, sentence_key
from belie.workbench.splits import assign_splits

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class Conversion(Written):
    dropped: Mapping[str, int]  # by the first filter that refused the pair
    splits: Mapping[str, int]
    made_definite: int
    left_indefinite: int  # pairs with a shared referent whose definite form is not known


def convert(
    corpus: Corpus,
    output: StrPath,
    *,
    layout: Style | str = Style.BELIE,
    keep: Collection[Label | str] = (),
    where: Mapping[str, str] = {},
    max_words: int | None = None,
    unique: bool = False,
    sample: int | None = None,
    splits: Mapping[str, float] = {},
    two_class: Label | str | None = None,
    definite: bool = False,
    language: Language | str | None = None,
    seed: int = 0,
) -> Conversion:
    """Write a corpus in another format. The filters come first, in the order of the options.

    ``keep`` lists labels, and ``where`` maps extra columns to the value that they must have.
    ``two_class`` names the label that stays, against "not" that label.
    """
    kept, positive = {_label(name) for name in keep}, two_class and _label(two_class)
    if positive is Label.NEUTRAL:
        raise InputError("--two-class: choose entailment or contradiction.")
    source = Source.read(corpus, output)
    pairs, dropped = source.pairs, {}
    for reason, accepts in _filters(pairs, kept, where, max_words, unique).items():
        before, pairs = len(pairs), list(filter(accepts, pairs))
        dropped[reason] = before - len(pairs)
    if sample is not None and sample < len(pairs):
        dropped["not sampled"] = len(pairs) - sample
        pairs = [pairs[i] for i in sorted(random.Random(seed).sample(range(len(pairs)), max(sample, 0)))]
    if positive:
        pairs = [_two_class(pair, positive, source) for pair in pairs]
    changed = unknown = 0
    if definite:
        pairs, changed, unknown = _definite(pairs, source, source.language(language))
    if splits:
        names = assign_splits([sentence_key(pair.premise) for pair in pairs], splits, seed)
        pairs = [replace(pair, split=name) for pair, name in zip(pairs, names, strict=True)]
    if layout == Style.BELIE:  # a published layout gains no column that it does not need
        pairs = [pair if pair.extra.get(ORIGIN) else source.derive(pair) for pair in pairs]
    with progress("Writing"):
        written = write_corpus(pairs, output, layout=layout, inputs=source.inputs)
    return Conversion(
        written.file,
        written.pairs,
        written.notes,
        dropped=dropped,
        splits=dict(Counter(pair.split for pair in pairs if pair.split)),
        made_definite=changed,
        left_indefinite=unknown,
    )


def _label(name: Label | str) -> Label:
    if name.lower() not in tuple(Label):
        raise InputError(f"{name!r} is not a label. Choose from {', '.join(Label)}.")
    return Label(name.lower())


def _filters(
    pairs: list[Pair], labels: set[Label], where: Mapping[str, str], max_words: int | None, unique: bool
) -> dict[str, Callable[[Pair], bool]]:
    filters: dict[str, Callable[[Pair], bool]] = {}
    seen: set[object] = set()

    def is_new(pair: Pair) -> bool:
        known = len(seen)
        seen.add((*map(sentence_key, pair.texts), pair.label, pair.ruled_out))
        return len(seen) > known

    if labels:
        filters["another label"] = lambda pair: pair.label in labels
    if where:
        columns = dict.fromkeys(name for pair in pairs for name in pair.extra)
        for name in where.keys() - columns:
            raise InputError(f"--where: {name!r} is not among the extra columns ({', '.join(columns)}).")
        filters["another value"] = lambda pair: all(str(pair.extra.get(k)) == v for k, v in where.items())
    if max_words is not None:
        filters["too long"] = lambda pair: all(len(text.split()) <= max_words for text in pair.texts)
    if unique:
        filters["repeated"] = is_new
    return filters


def _two_class(pair: Pair, positive: Label, source: Source) -> Pair:
    if pair.ruled_out not in (None, positive):
        raise InputError(
            f"Pair {pair.id}: 'not {pair.ruled_out}' does not say whether it is {positive}. "
            f"Use --two-class {pair.ruled_out}."
        )
    if pair.label is None:
        return pair
    is_positive = pair.label is positive
    return source.derive(
        pair,
        "two-class",
        {"three_way_label": str(pair.label)},
        label=positive if is_positive else None,
        ruled_out=None if is_positive else positive,
    )


def _definite(pairs: list[Pair], source: Source, language: Language) -> tuple[list[Pair], int, int]:
    if not knowledge(language, "phrases")["articles"]:
        log.warning("--definite: the corpus's language (%s) has no articles, so nothing changes.", language)
        return pairs, 0, 0
    result, changed, unknown = [], 0, 0
    with progress("Making referents definite", len(pairs)) as advance:
        for pair in pairs:
            (premise, hypothesis), complete = make_definite(*pair.texts, language)
            differs = (premise, hypothesis) != pair.texts
            step = "definite" if differs else ""
            result.append(source.derive(pair, step, originals(pair), premise=premise, hypothesis=hypothesis))
            changed += differs
            unknown += not complete
            advance(1)
    return result, changed, unknown
