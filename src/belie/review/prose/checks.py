"""The cascade: neighbours, one direction, the other direction, then a fitted weighing of all the signs."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from math import exp

from belie.core.files import StrPath
from belie.core.findings import DOUBTFUL, Comparison, Kind
from belie.documents.document import Document
from belie.review.authors import author, same_author
from belie.review.prose.candidates import Candidate, budget, candidates_across, candidates_within, sentences
from belie.review.prose.echoes import judge_echoes
from belie.review.prose.explaining import explain
from belie.review.prose.readers import WEIGHTS
from belie.review.prose.signs import Signs, read_signs


def check_prose(
    documents: Sequence[Document], *, model: StrPath | None = None, within: bool = True
) -> Iterator[Comparison]:
    """One comparison for each pair of sentences that was read. `within=False` pairs only across documents."""
    for candidates, size in candidate_groups(documents, within=within):
        signs = read_signs(candidates, size, model)
        judged = judge_echoes(candidates, size, model)
        for candidate in candidates:
            chance = confidence(signs[candidate], stock=bool(model)) if candidate in signs else 0.0
            if (chance := max(chance, judged.get(candidate, 0.0))) >= DOUBTFUL:
                yield explain(candidate, chance)
            else:
                passages = candidate.first.statement.passage(), candidate.second.statement.passage()
                yield Comparison(Kind.STATEMENT, True, chance, "Both can be true.", passages)


def candidate_groups(
    documents: Sequence[Document], *, within: bool = True
) -> Iterator[tuple[list[Candidate], int]]:
    """Each document alone, so that its findings don't depend on its company; then each author's."""
    found = {document: sentences(document) for document in documents}
    for own in found.values() if within else ():
        yield candidates_within(own, budget(len(own))), len(own)
    for group in _by_author(documents):
        sizes = [len(found[document]) for document in group]
        yield (
            candidates_across([found[document] for document in group], budget(sum(sizes) - max(sizes))),
            sum(sizes),
        )


def confidence(signs: Signs, *, stock: bool) -> float:
    weights = _heads()["stock" if stock else "adapted"]
    return 1 / (
        1 + exp(-weights["bias"] - sum(weights[name] * value for name, value in signs._asdict().items()))
    )


@cache
def _heads() -> dict[str, dict[str, float]]:
    return dict(json.loads((WEIGHTS / "heads.json").read_bytes()))


def _by_author(documents: Sequence[Document]) -> list[list[Document]]:
    groups: list[list[Document]] = []
    for document in sorted(documents, key=lambda document: not author(document)):
        homes = [group for group in groups if same_author(group[0], document)]
        for group in homes:
            group.append(document)
        if not homes:
            groups.append([document])
    return groups
