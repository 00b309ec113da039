"""belie corpus generate"""

import logging
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from os import PathLike
from random import Random

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.progress import progress
from belie.core.verdicts import PLAUSIBILITY_NAMES
from belie.corpus.pairs import Pair
from belie.corpus.writing import Written, check_output, write_corpus
from belie.inference.judge import judge_all
from belie.jobs.chunks import Cluster, Job, job
from belie.language.knowledge import Language
from belie.models.seq2seq import MOST_TOKENS, load_seq2seq, seq2seq_folder
from belie.workbench.generating.arguments import ENGLISH, Argument, arguments, rules
from belie.workbench.generating.collection import read_collection
from belie.workbench.generating.sieve import MOST_WORDS, objection, tidy
from belie.workbench.generating.templates import Templates, fill
from belie.workbench.sources import ORIGIN, Corpus, Source, sentence_key

_TRIES = 3  # for each context and way
_CHUNK = 256
_LONGEST_CONTEXT = MOST_TOKENS // 2  # words

log = logging.getLogger(__name__)


class Way(StrEnum):
    SENTENCE = "sentence"  # the model is given the context
    ARGUMENT = "argument"  # the model is given only the argument
    TEMPLATE = "template"


@dataclass(frozen=True, slots=True, kw_only=True)
class Generation(Written):
    contexts: int  # distinct ones
    templates: int
    skipped: Mapping[str, int]  # contexts, by reason
    dropped: Mapping[Way, Mapping[str, int]]  # tries, by reason
    grades: Mapping[Way, Mapping[str, int]]  # pairs by predicted plausibility


@dataclass(frozen=True, slots=True)
class _Context:
    text: str
    pair: Pair  # the first that holds it
    argument: Argument


_Draft = tuple[str, str]  # a hypothesis, and the prompt or template that gave it
_Drafter = Callable[[Sequence[_Context], Sequence[Random]], Iterable[_Draft | None]]


def generate(
    corpus: Corpus,
    output: StrPath,
    *,
    texts: StrPath | Iterable[StrPath] = (),
    model: StrPath | None = None,
    language: Language | str | None = None,
    seed: int = 0,
    cluster: Cluster | None = None,
) -> Generation:
    """Write unlabelled pairs: up to three hypotheses about one argument of each of the corpus's premises.

    ``texts`` names the documents, folders or corpora that give the templates. By default the corpus does.
    """
    paths = [texts] if isinstance(texts, str | PathLike) else list(texts)
    source = Source.read(corpus, output)
    check_output(output, paths)
    if (spoken := source.language(language)) is not ENGLISH:
        raise InputError(
            f"{source.name}: its language is {spoken}, and hypotheses are made in English only. "
            "Generate from English sentences, then use belie corpus translate."
        )
    name = str(model or rules()["model"])
    skipped: Counter[str] = Counter()
    contexts = list(_contexts(source.pairs, seed, skipped))
    if not contexts:
        raise InputError(f"{source.name}: no premise has an argument. Give sentences with common nouns.")
    with progress("Abstracting templates"):
        own = dict.fromkeys(text for pair in source.pairs for text in pair.texts)
        templates = Templates(read_collection(paths) if paths else own)
    if not templates:
        log.warning("The texts give no template. Name a collection of plain English sentences with --texts.")
    dropped: dict[Way, Counter[str]] = {way: Counter() for way in Way}
    made: list[dict[Way, _Draft]] = [{} for _ in contexts]
    with job("generate", [seq2seq_folder(name).name], cluster=cluster) as running:
        for way in Way:
            draft = (
                partial(_by_template, templates)
                if way is Way.TEMPLATE
                else partial(_by_model, running, name, way)
            )
            _make(way, draft, contexts, made, seed, dropped[way])
        rows = [(n, contexts[n - 1], way, *found[way]) for n, found in enumerate(made, 1) for way in found]
        texts_to_rate = [(context.text, hypothesis) for _, context, _, hypothesis, _ in rows]
        ratings = running.map("Rating", _plausibilities, texts_to_rate, size=_CHUNK)
        pairs = [
            Pair(
                f"{number}-{way}",
                context.text,
                hypothesis,
                split=context.pair.split,
                extra={
                    "way": str(way),
                    "argument": context.argument.phrase,
                    "pattern": pattern,
                    "predicted_plausibility": rating,
                    ORIGIN: source.origin(context.pair, f"generate {way}"),
                },
            )
            for (number, context, way, hypothesis, pattern), rating in zip(rows, ratings, strict=True)
        ]
        written = write_corpus(pairs, output, inputs=source.inputs)
    grades = Counter(
        (row[2], PLAUSIBILITY_NAMES[round(rating)]) for row, rating in zip(rows, ratings, strict=True)
    )
    return Generation(
        written.file,
        written.pairs,
        written.notes,
        contexts=len(contexts) + skipped.total(),
        templates=len(templates),
        skipped=dict(skipped),
        dropped={way: dict(counts) for way, counts in dropped.items()},
        grades={way: {grade: grades[way, grade] for grade in PLAUSIBILITY_NAMES[1:]} for way in Way},
    )


def _contexts(pairs: list[Pair], seed: int, skipped: Counter[str]) -> Iterator[_Context]:
    seen: set[str] = set()
    for pair in pairs:
        text = " ".join(unicodedata.normalize("NFC", pair.premise).split())
        if (key := sentence_key(text)) in seen:
            continue
        seen.add(key)
        if len(text.split()) > _LONGEST_CONTEXT:
            skipped[f"over {_LONGEST_CONTEXT} words"] += 1
        elif found := arguments(text):
            yield _Context(text, pair, Random(f"{seed} {text}").choice(found))
        else:
            skipped["with no argument"] += 1


def _make(
    way: Way,
    draft: _Drafter,
    contexts: list[_Context],
    made: list[dict[Way, _Draft]],
    seed: int,
    dropped: Counter[str],
) -> None:
    """Give each context a hypothesis, trying again where one is dropped."""
    for attempt in range(_TRIES):
        lacking = [index for index, found in enumerate(made) if way not in found]
        randoms = [Random(f"{seed} {way} {attempt} {contexts[index].text}") for index in lacking]
        for index, drafted in zip(
            lacking, draft([contexts[index] for index in lacking], randoms), strict=True
        ):
            if drafted is None:
                dropped["with no template"] += 1
            elif any(drafted[0] == hypothesis for hypothesis, _ in made[index].values()):
                dropped["copies"] += 1
            elif reason := objection(contexts[index].text, drafted[0]):
                dropped[reason] += 1
            else:
                made[index][way] = drafted


def _by_template(
    templates: Templates, contexts: Sequence[_Context], randoms: Sequence[Random]
) -> Iterator[_Draft | None]:
    for context, random in zip(contexts, randoms, strict=True):
        template = templates.sample(context.argument, random)
        yield (fill(template, context.argument), template) if template else None


def _by_model(
    running: Job, model: str, way: Way, contexts: Sequence[_Context], randoms: Sequence[Random]
) -> list[_Draft]:
    """The seed picks a prompt and an opening. Decoding is not random, so equal requests are made once."""
    leads = rules()["leads"]
    patterns = [random.choice(rules()["prompts"][way]) for random in randoms]
    requests = [
        (
            pattern.format(sentence=context.text, argument=context.argument.phrase),
            f"{context.argument.phrase.capitalize()} {random.choice(leads[context.argument.number])}",
        )
        for context, pattern, random in zip(contexts, patterns, randoms, strict=True)
    ]
    distinct = sorted(set(requests), key=lambda request: (len(request[0]), request))
    finished = running.map(
        f"Writing from the {way}", partial(_finish, model=running.sent(model)), distinct, size=_CHUNK
    )
    texts = dict(zip(distinct, finished, strict=True))
    return [(tidy(texts[request]), pattern) for request, pattern in zip(requests, patterns, strict=True)]


def _finish(requests: Sequence[tuple[str, str]], *, model: str) -> list[str]:
    runner = load_seq2seq(model)
    prompts, openings = zip(*requests, strict=True)
    return runner.finish([runner.tokens(prompt) for prompt in prompts], openings, longest=2 * MOST_WORDS)


def _plausibilities(pairs: Sequence[tuple[str, str]]) -> list[float]:
    return [round(verdict.plausibility, 2) for verdict in judge_all(pairs, language=ENGLISH, links=False)]
