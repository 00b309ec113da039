"""belie corpus audit"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from belie.core.errors import InputError
from belie.core.progress import progress
from belie.core.verdicts import Reading
from belie.corpus.pairs import Directions, Pair, notation
from belie.inference.judge import Model
from belie.jobs.chunks import Cluster, job
from belie.language.knowledge import Language
from belie.workbench.auditing.asymmetry import asymmetry
from belie.workbench.auditing.calibration import Estimate, calibrate
from belie.workbench.auditing.convention import guess_reading
from belie.workbench.auditing.giveaways import hypothesis_only
from belie.workbench.auditing.network import Network, is_asymmetric
from belie.workbench.auditing.one_word import Difference, one_word_apart
from belie.workbench.auditing.opinions import ask_judge, has_words, judge_settings
from belie.workbench.auditing.ranking import Evidence, doubt
from belie.workbench.auditing.repeats import duplicates, leaks, shared_premises
from belie.workbench.auditing.results import Audit, Backward, OneWordPair, Problem, label_name
from belie.workbench.auditing.transitivity import clashes
from belie.workbench.sources import Corpus, Source


def audit(
    corpus: Corpus,
    *,
    judge: bool = True,
    reading: Reading | str | None = None,
    language: Language | str | None = None,
    model: Model | None = None,
    cluster: Cluster | None = None,
) -> Audit:
    """Find a corpus's likely wrong labels, one-way contradictions, repeats and shortcuts.

    ``judge=False`` runs only the checks that need no model. With no ``reading``, the labels show which one
    the corpus follows.
    """
    if reading not in (None, *Reading):
        raise InputError(f"reading={reading!r} is unknown. Choose from {', '.join(Reading)}.")
    source = Source.read(corpus)
    language_of = source.languages(language)
    pairs = [pair for pair in source.pairs if has_words(pair)]
    network = Network(pairs)
    given = network.directions()
    estimates: dict[int, Estimate] = {}
    followed = Reading(reading or guess_reading(pairs, language_of)) if judge else None
    with job("audit", judge_settings(followed, language, model), cluster=cluster) as running:
        if followed:
            labelled = {at: pair for at, pair in enumerate(pairs) if label_name(pair)}
            opinions = ask_judge(
                running, [pair.texts for pair in labelled.values()], followed, language, model
            )
            estimates = dict(
                zip(labelled, calibrate([*labelled.values()], opinions, language_of), strict=True)
            )
        differences = _differences(pairs, language_of)
        doubts = _doubts(network, given, estimates, differences)
        both_ways = list(_both_ways(pairs, given, estimates))
        asymmetric = [
            asymmetry(pair, directions, backward, language_of(pair))
            for pair, directions, backward in both_ways
            if is_asymmetric(directions)
        ]
        problems = [doubts, asymmetric, duplicates(network), leaks(network)]
        return Audit(
            corpus=source.name,
            language=source.language(language),
            reading=followed,
            judge_agreement=_agreement(pairs, estimates),
            pairs=len(source.pairs),
            blank=len(source.pairs) - len(pairs),
            labels=dict(Counter(label_name(pair) or "none" for pair in pairs).most_common()),
            directions={notation(both): n for both, n in Counter(row[1] for row in both_ways).most_common()},
            backward_from=dict(Counter(backward for *_, backward in both_ways).most_common()),
            causes=dict(Counter(cause for problem in asymmetric for cause in problem.causes).most_common()),
            repeats=len(pairs) - len(network.positions),
            shared_premises=shared_premises(network),
            hypothesis_only=hypothesis_only(network),
            one_word_apart=tuple(
                OneWordPair(pair.id, *found[:3], found.directions[0], label_name(pair))
                for pair, found in zip(pairs, differences, strict=True)
                if found
            ),
            problems=tuple(
                problem for kind in problems for problem in sorted(kind, key=lambda problem: -problem.score)
            ),
        )


def _differences(pairs: Sequence[Pair], language_of: Callable[[Pair], Language]) -> list[Difference | None]:
    found = []
    with progress("Comparing words", len(pairs)) as advance:
        for pair in pairs:
            found.append(one_word_apart(*pair.texts, language_of(pair)))
            advance(1)
    return found


def _doubts(
    network: Network,
    given: Sequence[Directions | None],
    estimates: Mapping[int, Estimate],
    differences: Sequence[Difference | None],
) -> Iterator[Problem]:
    pairs, broken = network.pairs, clashes(network)
    twin_labels = {
        edge: frozenset(label for at in positions if (label := pairs[at].label))
        for edge, positions in network.positions.items()
        if len(positions) > 1
    }
    for at, pair in enumerate(pairs):
        twins = twin_labels.get(network.edges[at], frozenset())
        evidence = Evidence(estimates.get(at), differences[at], given[at], broken.get(at, ()), twins)
        if label_name(pair) and (problem := doubt(pair, evidence, pairs)):
            yield problem


def _both_ways(
    pairs: Sequence[Pair], given: Sequence[Directions | None], estimates: Mapping[int, Estimate]
) -> Iterator[tuple[Pair, Directions, Backward]]:
    for at, (pair, directions) in enumerate(zip(pairs, given, strict=True)):
        if directions:
            yield pair, directions, Backward.CORPUS if pair.directions else Backward.REVERSED_PAIR
        elif pair.label and at in estimates:
            yield pair, (pair.label, estimates[at].opinions[1].label), Backward.JUDGE


def _agreement(pairs: Sequence[Pair], estimates: Mapping[int, Estimate]) -> float | None:
    verdicts = ((pairs[at], estimate.opinions[0].label) for at, estimate in estimates.items())
    agreed = sum(said is pair.label if pair.label else said is not pair.ruled_out for pair, said in verdicts)
    return agreed / len(estimates) if estimates else None
