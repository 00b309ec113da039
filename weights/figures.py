"""Fits the chance that two clashing figures are a real error.

    python -m weights.figures

Errors come from our model-written documents, and from figures changed by program in some of the real reports under
$BELIE_DATA/documents. Every other clash in those documents is taken to be none. The reports in `UNSEEN` are left out.
"""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from belie.documents.document import Document
from belie.documents.reading import read_documents
from belie.review.figures import scoring
from belie.review.figures.checks import finalists
from belie.review.figures.evidence import Clash, Evidence, Meeting
from belie.review.figures.pairing import Pairing
from belie.review.figures.readings import read_clashes
from belie.review.figures.reasons import compare
from benchmarks.planting import altered, mistyped, twice_stated
from weights.planted import Planted, letters_and_digits, marked_documents

UNSEEN = ("GENERALMILLS", "AMZN", "Daimler_2023")
CHANGED_A_REPORT = 60
CHANGED_WEIGHT = 0.25  # real reports hold far fewer errors than the program plants
OWN_SCALE = 0.6  # holds a meeting's own weights closer to zero than the shared ones
STRENGTH = 1.0


@dataclass(frozen=True)
class Example:
    clash: Clash
    is_error: bool
    weight: float = 1.0


def clashes(document: Document) -> list[Clash]:
    pairing = Pairing([document])
    return list(Evidence(pairing.index, list(pairing.pairs())).clashes())


def written_examples(document: Document, planted: Sequence[Planted]) -> Iterator[Example]:
    """A clash between the two marked sentences that is not the marked one is left out."""
    for clash in clashes(document):
        passages = compare(clash.pair, clash.tie, 0).passages
        hits = [item for item in planted if len(item.sides) == 2 and item.is_in(passages)]
        marks = [letters_and_digits(span.text) for passage in passages for span in passage.highlights]
        if not hits:
            yield Example(clash, False)
        elif all(mark in letters_and_digits("".join(hits[0].sides)) for mark in marks):
            yield Example(clash, True)


def changed_examples(document: Document) -> Iterator[Example]:
    """Other clashes of a changed statement are left out."""
    random = Random(1)
    groups = [group for in_prose in (True, False) for group in list(twice_stated(document, in_prose=in_prose))[:CHANGED_A_REPORT]]
    places = {random.choice(group): group for group in groups}
    places = dict({place.statement: (place, group) for place, group in places.items()}.values())
    changed = {place.statement.index for place in places}
    errors = {
        frozenset((each.statement.index, each.span.end) for each in (place, other))
        for place, group in places.items()
        for other in group
    }
    ends = {index: [] for error in errors for index, _ in error}
    for index, end in set().union(*errors):
        ends[index].append(end)
    for clash in clashes(altered(document, [(place, mistyped(place.span.text, random)) for place in places])):
        figures = [figure for figure in (clash.tie.figure, *clash.tie.against) if figure]
        found = frozenset(
            (figure.statement.index, end)
            for figure in figures
            for end in ends.get(figure.statement.index, ())
            if figure.amount.span.start < end <= figure.amount.span.end
        )
        if len(figures) == len(found) == 2 and found in errors:
            yield Example(clash, True, CHANGED_WEIGHT)
        elif changed.isdisjoint(series.statement.index for series in (clash.pair.series, clash.pair.other)):
            yield Example(clash, False)


def fit(examples: Sequence[Example], extras: Iterable[dict[str, float]]) -> dict[str, dict[str, float]]:
    """Weights for each meeting: the sum of those that all meetings share and its own."""
    rows = []
    for example, extra in zip(examples, extras, strict=True):
        features = {"bias": 3.0, **example.clash.features, **extra}
        own = {f"{example.clash.meeting}: {name}": OWN_SCALE * value for name, value in features.items()}
        rows.append({name: float(value) for name, value in (features | own).items() if value})
    vectorizer = DictVectorizer()
    model = LogisticRegression(C=STRENGTH, max_iter=2000).fit(
        vectorizer.fit_transform(rows),
        [example.is_error for example in examples],
        np.array([example.weight for example in examples]),
    )
    fitted = dict(zip(vectorizer.feature_names_, model.coef_[0].tolist(), strict=True))
    weights = {}
    for meeting in Meeting:
        names = [name for name in fitted if ": " not in name]
        own = {name: fitted[name] + OWN_SCALE * fitted.get(f"{meeting}: {name}", 0) for name in names}
        own["bias"] = 3.0 * own["bias"] + float(model.intercept_[0])
        weights[meeting.value] = {name: round(value, 3) for name, value in own.items()}
    return weights


def save(weights: dict) -> None:
    scoring.WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    scoring.load_weights.cache_clear()


def main() -> None:
    reports, _ = read_documents(Path(os.environ["BELIE_DATA"]) / "documents")
    examples = [example for document, planted in marked_documents() for example in written_examples(document, planted)]
    for report in reports:
        if not any(name in report.file for name in UNSEEN):
            examples += changed_examples(report)
    words = fit(examples, [{}] * len(examples))
    save({"words": words})
    chosen = set(finalists([example.clash for example in examples]))
    examples = [example for example in examples if example.clash in chosen]
    save({"words": words, "models": fit(examples, read_clashes([example.clash for example in examples], None))})
    print(f"{len(examples)} finalists, {sum(example.is_error for example in examples)} of them errors")


if __name__ == "__main__":
    main()
