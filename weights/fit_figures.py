"""Fit the chance that two clashing figures are a real error, and the adapter that reads them.

Usage: BELIE_DATA=FOLDER python -m weights.fit_figures [--keep-adapter]

The adapter never sees the documents on which its say is weighed against that of the words.
"""

import csv
import json
import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from pathlib import Path
from random import Random

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from belie.documents.document import Document
from belie.review.figures import scoring
from belie.review.figures.evidence import Meeting
from belie.review.figures.readings import ADAPTER, CHECKPOINT, read_excerpts
from belie.review.figures.scoring import Stage
from weights.figure_examples import Example, changed_examples, misstated_changes, written_examples
from weights.planted import DOCUMENTS, marked_documents

OWN = Path(__file__).parent / "data"
TAUGHT = (
    "en/GENERALMILLS_2023_annualreport.pdf",
    "en/common-paper-csa-with-sla.docx",
    "de/Daimler_2023.pdf",
    "cs/STRATEGIE_pro_spravu_dat_ve_VS.pdf",
)
WEIGHED = (
    "en/APPLE_2022_10K.pdf",
    "en/kion_group_report_2021_q3_en.pdf",
    "de/Daimler_Truck_Holding_2023.pdf",
    "cs/zprava-o-stavu-otevrenych-dat-2023.pdf",
)
EVERY_NTH_WEIGHED = 7  # of our own documents, beside those under calibration/
EPOCHS = 2
BIAS_SCALE = 3.0  # so that a bias is held less close to zero than a weight
OWN_SCALES = {Stage.WORDS: 0.6, Stage.READER: 0.1, Stage.STOCK: 0.1}  # of a meeting's own weights


def fit(stage: Stage, examples: Sequence[Example], features: Iterable[dict[str, float]]) -> None:
    """Save weights for each meeting: the sum of those that all meetings share and its own."""
    rows, scale = [], OWN_SCALES[stage]
    for example, given in zip(examples, features, strict=True):
        shared = {"bias": BIAS_SCALE, **{name: float(value) for name, value in given.items() if value}}
        rows.append(shared | {f"{example.meeting}: {name}": scale * value for name, value in shared.items()})
    vectorizer = DictVectorizer()
    model = LogisticRegression(max_iter=2000, fit_intercept=False).fit(
        vectorizer.fit_transform(rows),
        [example.is_error for example in examples],
        [example.weight for example in examples],
    )
    fitted = dict(zip(vectorizer.feature_names_, model.coef_[0].tolist(), strict=True))
    saved = json.loads(scoring.WEIGHTS.read_bytes()) | {stage: {}}
    for meeting in Meeting:
        own = {
            name: fitted[name] + scale * fitted.get(f"{meeting}: {name}", 0)
            for name in fitted
            if ":" not in name
        }
        own["bias"] *= BIAS_SCALE
        saved[stage][meeting] = {name: round(value, 3) for name, value in own.items()}
    scoring.WEIGHTS.write_text(json.dumps(saved, indent=1) + "\n", encoding="utf-8")
    scoring.load_weights.cache_clear()


def finalists(examples: Iterable[Example]) -> Iterator[Example]:
    by_file = defaultdict(list)
    for example in examples:
        by_file[example.file].append(example)
    for found in by_file.values():
        odds = [scoring.odds(Stage.WORDS, example.features, example.meeting) for example in found]
        yield from (found[place] for place in scoring.finalists(odds, [each.parties for each in found]))


def restatements() -> Iterator[tuple[str, str, bool]]:
    """Each line gives one figure with three values, and another figure that only looks like it."""
    for path in sorted((OWN / "restatements").glob("*.tsv")):
        with path.open(encoding="utf-8", newline="") as file:
            _, *lines = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        for *same, other in lines:
            yield from ((first, second, True) for first, second in combinations(same, 2))
            yield from ((wording, other, False) for wording in same[::2])


def teach(examples: Sequence[Example]) -> None:
    """Every error is shown, and of the finalists that are none, two in three."""
    import torch

    from weights.adapters import Adapted

    random = Random(0)
    sound = [each for each in finalists(examples) if not each.is_error and random.random() < 2 / 3]
    shown = [*sound, *(each for each in examples if each.is_error)]
    pairs = [*dict.fromkeys((*each.excerpts, each.is_error) for each in shown), *restatements()]
    print(f"{len(pairs)} pairs, {sum(pair[2] for pair in pairs)} of them errors", flush=True)
    torch.manual_seed(0)
    adapted = Adapted(CHECKPOINT)
    adapted.train(pairs, EPOCHS)
    adapted.save(ADAPTER)


def weigh(stage: Stage, examples: Sequence[Example]) -> None:
    chosen = list(finalists(examples))
    readings = read_excerpts([each.excerpts for each in chosen], CHECKPOINT if stage is Stage.STOCK else None)
    both = zip(chosen, readings, strict=True)
    fit(
        stage,
        chosen,
        (scoring.final_features(each.features, each.meeting, reading) for each, reading in both),
    )


def main(options: Sequence[str]) -> None:
    folder = Path(os.environ["BELIE_DATA"]) / "documents"
    taught, weighed = (
        [
            example
            for report in (Document.from_file(folder / name) for name in names)
            for example in (*changed_examples(report), *misstated_changes(report))
        ]
        for names in (TAUGHT, WEIGHED)
    )
    for index, marked in enumerate(marked_documents(DOCUMENTS)):
        (taught if index % EVERY_NTH_WEIGHED else weighed).extend(written_examples(*marked))
    for marked in marked_documents(OWN / "calibration"):
        weighed += written_examples(*marked)
    fit(Stage.WORDS, [*taught, *weighed], (example.features for example in (*taught, *weighed)))
    if "--keep-adapter" not in options:
        teach(taught)
    weigh(Stage.READER, weighed)
    weigh(Stage.STOCK, weighed)


if __name__ == "__main__":
    main(sys.argv[1:])
