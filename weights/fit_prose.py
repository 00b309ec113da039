"""Fit the heads that turn the signs of a pair of sentences into a confidence. Run fit_adapters first.

Usage: BELIE_DATA=FOLDER python -m weights.fit_prose [adapted] [stock]
"""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from belie.documents.document import Document
from belie.language.knowledge import Language
from belie.models.catalog import ENGLISH, MULTILINGUAL
from belie.review.prose.checks import candidate_groups
from belie.review.prose.readers import WEIGHTS
from belie.review.prose.signs import Signs, read_signs
from weights.planted import DOCUMENTS, Planted, contradoc, marked_documents, taught_openings

# None of these was seen by the adapters.
REAL = (
    "en/APPLE_2022_10K.pdf",
    "en/kion_group_report_2021_q3_en.pdf",
    "en/firefox_privacy_notice.md",
    "de/Daimler_Truck_Holding_2023.pdf",
    "de/firefox_privacy_notice.md",
    "cs/zprava-o-stavu-otevrenych-dat-2023.pdf",
)
WRITTEN_SOUND_WEIGHT = 0.5  # such texts are full of look-alikes, and of clashes that nobody marked
STOCK_STEP = 5  # a stock checkpoint takes most pairs for clashes, so few documents give enough of them


def documents(data: Path) -> Iterator[tuple[Document, list[Planted], float]]:
    """With what a sound pair counts for."""
    taught = {document.file for document in taught_openings(data)}
    for marked in marked_documents(DOCUMENTS.with_name("calibration")):
        yield *marked, WRITTEN_SOUND_WEIGHT
    yield from ((*marked, 1.0) for marked in contradoc(data, half=0) if marked[0].file not in taught)
    for name in REAL:
        yield Document.from_file(data / "documents" / name), [], 1.0


def examples(document: Document, planted: list[Planted], *, stock: bool) -> Iterator[tuple[Signs, bool]]:
    model = (ENGLISH if document.language is Language.ENGLISH else MULTILINGUAL) if stock else None
    candidates, size = next(candidate_groups([document]))
    signs = read_signs(candidates, size, model)
    passages = {pair: (pair.first.statement.passage(), pair.second.statement.passage()) for pair in signs}
    sound = set(signs)
    for item in planted:
        right = [pair for pair in signs if item.is_in(passages[pair])]
        # Where only one side is given, its likeliest partner is taken to be the other.
        if right and (len(item.sides) > 1 or item.kind == "evidence"):
            yield max((signs[pair] for pair in right), key=lambda found: found.mean_odds), True
        # A planted sentence may also contradict a repeat of its partner, which nobody marked.
        sound -= set(right)
        if item.kind == "evidence":
            sound -= {pair for pair in signs if item.touches(passages[pair]) and signs[pair].least_odds > 2}
    yield from ((signs[pair], False) for pair in signs if pair in sound)


def fit(rows: list[tuple[Signs, bool, float]]) -> dict[str, float]:
    signs, truth = np.array([row[0] for row in rows], float), [row[1] for row in rows]
    # Yes-or-no signs keep their scale, so that a rare one cannot take a large weight.
    scale = np.where(np.isin(signs, (0, 1)).all(axis=0), 1, signs.std(axis=0))
    head = LogisticRegression(alpha=0.5, max_iter=2000).fit(signs / scale, truth, [row[2] for row in rows])
    weights = zip(("bias", *Signs._fields), (*head.intercept_, *head.coef_[0] / scale), strict=True)
    return {name: round(float(weight), 3) for name, weight in weights}


def main(names: list[str]) -> None:
    path = WEIGHTS / "heads.json"
    heads = json.loads(path.read_bytes()) if path.exists() else {}
    labelled = list(documents(Path(os.environ["BELIE_DATA"])))
    for name in names or ("adapted", "stock"):
        rows = [
            (signs, clashes, 1.0 if clashes else weight)
            for document, planted, weight in labelled[:: STOCK_STEP if name == "stock" else 1]
            for signs, clashes in examples(document, planted, stock=name == "stock")
        ]
        heads[name] = fit(rows)
        print(f"{name}: {len(rows)} pairs, {sum(row[1] for row in rows)} contradictions, {heads[name]}")
    path.write_text(json.dumps(heads, indent=2) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
