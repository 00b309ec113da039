"""belie corpus repair"""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from belie.core.errors import InputError
from belie.core.files import StrPath, atomic_path, check_output
from belie.core.verdicts import Label, Reading
from belie.corpus.pairs import Directions, Pair, notation
from belie.corpus.rows import Style
from belie.corpus.writing import Written, write_corpus
from belie.inference.frames import frame
from belie.inference.judge import Model
from belie.jobs.chunks import Cluster, Job, job
from belie.language.knowledge import Language
from belie.workbench.auditing.flaws import flaws
from belie.workbench.auditing.network import Network, is_asymmetric
from belie.workbench.auditing.one_word import Rule, one_word_apart
from belie.workbench.auditing.opinions import Opinions, ask_judge, has_words, judge_settings
from belie.workbench.auditing.referents import distance
from belie.workbench.auditing.results import FORMAT_VERSION
from belie.workbench.definite import make_definite
from belie.workbench.sources import Corpus, Source

_E, _N, _C = Label
# One annotator has seen a contradiction already, so the judge need not be sure of it.
_ENOUGH_FOR_CONTRADICTION = 0.25


class Action(StrEnum):
    SET_ASIDE = "set aside"
    RELABELLED = "relabelled"
    INCOMPARABLE = "incomparable"


class Decision(NamedTuple):
    action: Action
    directions: Directions
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Repair(Written):
    log: str
    asymmetric: int
    actions: Mapping[Action, int]
    relabelled_as: Mapping[str, int]
    one_direction: (
        int  # labelled pairs whose way back the corpus does not give, so that none can be asymmetric
    )


def repair(
    corpus: Corpus,
    output: StrPath,
    *,
    log: StrPath | None = None,
    layout: Style | str = Style.BELIE,
    language: Language | str | None = None,
    model: Model | None = None,
    cluster: Cluster | None = None,
) -> Repair:
    """Write the corpus with no pair that is a contradiction in one direction only, and a log of the changes.

    The log goes beside the output, as ``NAME.log.jsonl``, unless ``log`` names another file.
    """
    source = Source.read(corpus, output)
    log = Path(log or f"{output}.log.jsonl")
    check_output(log, source.inputs)
    if log.resolve() == Path(output).resolve():
        raise InputError(f"{log}: this is the output too. Choose another name for the log.")
    network = Network(source.pairs)
    given = network.directions()
    with job("repair", judge_settings(Reading.STRICT, language, model), cluster=cluster) as running:
        decisions = _decide(network, given, source.languages(language), running, language, model)
        pairs, entries = [], []
        for at, pair in enumerate(source.pairs):
            if at in decisions:
                entries.append(_entry(pair, given[at], decisions[at]))
                if decisions[at].action is not Action.SET_ASIDE:
                    pairs.append(_repaired(pair, decisions[at], source))
            else:
                pairs.append(source.derive(pair) if layout == Style.BELIE else pair)
        with atomic_path(log, inputs=source.inputs) as scratch:
            lines = (json.dumps(entry, ensure_ascii=False, default=str) + "\n" for entry in entries)
            scratch.write_text("".join(lines), encoding="utf-8", errors="backslashreplace")
            written = write_corpus(pairs, output, layout=layout, inputs=source.inputs)
    relabelled = [made.directions for made in decisions.values() if made.action is Action.RELABELLED]
    return Repair(
        written.file,
        written.pairs,
        written.notes,
        log=str(log),
        asymmetric=len(decisions),
        actions=dict(Counter(made.action for made in decisions.values()).most_common()),
        relabelled_as=dict(Counter(map(notation, relabelled)).most_common()),
        one_direction=sum(not both for pair, both in zip(source.pairs, given, strict=True) if pair.label),
    )


def _decide(
    network: Network,
    given: list[Directions | None],
    language_of: Callable[[Pair], Language],
    running: Job,
    language: Language | str | None,
    model: Model | None,
) -> dict[int, Decision]:
    """By position. Two sentences get one decision, however often and whichever way round they occur."""
    pairs, edges = network.pairs, network.edges
    leaders: dict[frozenset[int], int] = {}
    for at, directions in enumerate(given):
        if is_asymmetric(directions):
            leaders.setdefault(frozenset(edges[at]), at)
    made = {at: _without_judge(pairs[at], language_of(pairs[at])) for at in leaders.values()}
    asked = [at for at, decision in made.items() if decision is None]
    texts = [make_definite(*pairs[at].texts, language_of(pairs[at]))[0] for at in asked]
    judged = dict(
        zip(asked, map(_by_judge, ask_judge(running, texts, Reading.STRICT, language, model)), strict=True)
    )
    decisions = {}
    for at, (pair, edge) in enumerate(zip(pairs, edges, strict=True)):
        leader = leaders.get(frozenset(edge))
        # A repeat with one label would become asymmetric if its reversed pair changed without it.
        if leader is not None and (is_asymmetric(given[at]) or (pair.label and not pair.directions)):
            action, (forward, backward), reason = made[leader] or judged[leader]
            directions = (forward, backward) if edge == edges[leader] else (backward, forward)
            decisions[at] = Decision(action, directions, reason)
    return decisions


def _without_judge(pair: Pair, language: Language) -> Decision | None:
    if not has_words(pair):
        return Decision(Action.SET_ASIDE, (_N, _N), "A text is empty.")
    if found := flaws(*pair.texts, language):
        signs = " ".join(f"{cause.capitalize()}: {sign}." for cause, sign in found.items())
        return Decision(Action.SET_ASIDE, (_N, _N), signs)
    if not all(frame(text, language).atomic for text in pair.texts):
        return Decision(Action.INCOMPARABLE, (_N, _N), "A sentence has more than one predicate.")
    if apart := distance(*pair.texts, language):
        return Decision(Action.INCOMPARABLE, (_N, _N), f"Not close enough: {apart}.")
    difference = one_word_apart(*pair.texts, language)
    if difference and difference.rule is not Rule.UNRELATED:
        reason = f"With a common referent, one word decides it ({difference})."
        return Decision(Action.RELABELLED, difference.directions, reason)
    return None


def _by_judge(opinions: Opinions) -> Decision:
    clash = min(opinion.probabilities[-1] for opinion in opinions)
    if clash >= _ENOUGH_FOR_CONTRADICTION:
        directions = _C, _C
    else:
        forward, backward = (_E if opinion.label is _E else _N for opinion in opinions)
        directions = forward, backward
    reason = f"With a common referent, the judge puts a contradiction at {clash:.0%}."
    return Decision(Action.RELABELLED, directions, reason)


def _repaired(pair: Pair, decision: Decision, source: Source) -> Pair:
    return source.derive(
        pair,
        "repair",
        {"repair": str(decision.action)},
        label=decision.directions[0],
        ruled_out=None,
        directions=decision.directions,
    )


def _entry(pair: Pair, before: Directions | None, decision: Decision) -> dict[str, object]:
    is_kept = decision.action is not Action.SET_ASIDE
    return {
        "format_version": FORMAT_VERSION,
        "id": pair.id,
        "action": decision.action,
        "before": before and notation(before),
        "after": notation(decision.directions) if is_kept else None,
        "reason": decision.reason,
        "pair": pair.to_dict(),  # as it was, so that one that is set aside is not lost
    }
