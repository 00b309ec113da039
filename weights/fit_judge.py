"""Fit the judge's heads: python -m weights.fit_judge (needs BELIE_DATA; about ten minutes of one core).

Data: SNLI train (Bowman et al. 2015, CC BY-SA), the training splits of JOCI (Zhang et al. 2017, which
states no licence), and the model-written, model-labelled pairs in data/pairs and data/discourse.
"""

import csv
import os
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from sklearn.linear_model import LogisticRegression, Ridge

from belie.core.verdicts import CONTRADICTION, ENTAILMENT, LABELS, NEUTRAL, Label
from belie.corpus.reading import read_corpus
from belie.inference.features import ODDS, Evidence, Overlap, Sentence, gather
from belie.inference.heads import ANY_CHECKPOINT, WEIGHTS, chance, score
from belie.language.knowledge import Language
from belie.models.catalog import ENGLISH, MULTILINGUAL, SCENE
from belie.models.loading import load_model
from weights.caption_pairs import Example, caption_pairs

WRITTEN = Path(__file__).parent / "data"
EN, DE, CS = Language

# Neutral pairs of these kinds are about different things, or deny more or less than was said.
UNRELATED = ["unrelated", "shuffled"]
APART = [*UNRELATED, "aside", "scope", "somebody else", "same actor", "same action"]
MISSED_DENIALS = ["denied neutral", "denied contradiction", "denied the more specific"]
DISCOURSE = ["discourse", "entailed", "possible", "contradicted"]
PROSE = [*DISCOURSE, "negation", "lexical"]
NUMERIC = ["count", "scale", "unit", "bounds", "percent", "addition", "subtraction", "product", "date"]
# Standardised states are scaled down by this, which regularises them more than the features.
STATE_SCALE = 0.25


@dataclass(frozen=True)
class Rows:
    given: Evidence
    ordered: Evidence
    targets: np.ndarray  # label columns, or ratings
    kinds: np.ndarray

    def of_kind(self, kinds: Sequence[str]) -> np.ndarray:
        return np.isin(self.kinds, kinds)


def main() -> None:
    corpora = Path(os.environ["BELIE_DATA"]) / "corpora"
    snli = [
        Example(*pair.texts, pair.label, "snli")
        for pair in read_corpus(corpora / "snli/train-sample.jsonl")
        if pair.label
    ]
    captions, photographs = caption_pairs(snli, 100), sample(snli, 1500)
    joci = [*ratings(corpora / "joci/A.train.csv"), *ratings(corpora / "joci/B.train.csv")]

    english = read(ENGLISH, {EN: [*written(EN), *captions]})
    multilingual = read(MULTILINGUAL, {EN: [*written(EN), *captions[::3]], DE: written(DE), CS: written(CS)})
    scenes = read(SCENE, {EN: photographs}, rater=ENGLISH)
    rated = read(SCENE, {EN: joci}, rater=ENGLISH)
    other_scenes = read(MULTILINGUAL, {EN: photographs[:900]})

    sets = {
        f"strict {ENGLISH}": strict_heads(english),
        f"strict {MULTILINGUAL}": strict_heads(with_mixed_languages(multilingual)),
        f"strict {ANY_CHECKPOINT}": strict_heads(with_mixed_languages(joined(english, multilingual)), 0),
        f"scene {SCENE}": rated_scene_heads(scenes, rated),
        f"scene {MULTILINGUAL}": scene_heads(with_mixed_languages(joined(other_scenes, multilingual))),
        f"scene {ANY_CHECKPOINT}": scene_heads(
            with_mixed_languages(joined(scenes, other_scenes, english)), 0
        ),
    }
    weights = {f"{name} {head}": vector for name, heads in sets.items() for head, vector in heads.items()}
    weights["label ratings"] = typical_ratings(sets[f"scene {SCENE}"], rated)
    save_file({name: np.asarray(vector, np.float32) for name, vector in weights.items()}, WEIGHTS)


def strict_heads(rows: Rows, states: float = STATE_SCALE) -> dict[str, np.ndarray]:
    clashes, prose = rows.targets == CONTRADICTION, rows.of_kind(PROSE)
    apart = rows.of_kind(APART + MISSED_DENIALS) & (rows.targets == NEUTRAL)
    # Loosely worded contradictions are the ones that a test of reference would lose, so they weigh most.
    weights = (apart + 2 * clashes + rows.of_kind(DISCOURSE) * (1 + 3 * clashes)) * ~rows.of_kind(NUMERIC)
    return {
        "clash": fit(rows.ordered, clashes, prose, odds_only=True),
        "support": fit(rows.given, rows.targets == ENTAILMENT, prose & ~clashes, odds_only=True),
        "referent": fit(rows.ordered, ~apart, weights, states=states),
    }


def scene_heads(rows: Rows, states: float = STATE_SCALE / 2) -> dict[str, np.ndarray]:
    clashes = (rows.targets == CONTRADICTION) | rows.of_kind(UNRELATED)
    used = rows.of_kind(["snli", *UNRELATED, *PROSE])
    return {
        "clash": fit(rows.ordered, clashes, used, states=states),
        "support": fit(rows.given, rows.targets == ENTAILMENT, used & ~clashes, odds_only=True),
    }


def rated_scene_heads(scenes: Rows, rated: Rows) -> dict[str, np.ndarray]:
    """The labels see the rating, and learn from JOCI that what is plausible is no contradiction."""
    rating = fit(rated.given, rated.targets, np.ones(len(rated.targets)), states=1, estimator=Ridge(100))
    rows, stars = joined(scenes, rated), rated.targets
    not_clashing = scenes.targets != CONTRADICTION

    def with_rating(evidence: Evidence, targets: np.ndarray, weights: np.ndarray) -> np.ndarray:
        columns = np.column_stack([evidence.features[:, :ODDS], score(rating, evidence)])
        fitted = LogisticRegression(C=0.1, max_iter=1000).fit(columns, targets, sample_weight=weights)
        head = fitted.coef_[0, -1] * rating
        head[: 1 + ODDS] += np.r_[fitted.intercept_, fitted.coef_[0, :-1]]
        return head

    return {
        "rating": rating,
        "clash": with_rating(
            rows.ordered,
            np.r_[~not_clashing, stars == 1],
            np.r_[np.ones(len(not_clashing)), JOCI_WEIGHT * ((stars == 1) | (stars >= 3))],
        ),
        "support": with_rating(
            rows.given,
            np.r_[scenes.targets == ENTAILMENT, stars == 5],
            np.r_[not_clashing, JOCI_WEIGHT * (stars != 1) * (stars != 4)],
        ),
    }


JOCI_WEIGHT = 0.3


def typical_ratings(heads: dict[str, np.ndarray], rated: Rows) -> np.ndarray:
    clash, support = chance(heads["clash"], rated.ordered), chance(heads["support"], rated.given)
    chances = np.column_stack([(1 - clash) * support, (1 - clash) * (1 - support), clash])
    sensible = rated.targets > 0
    return np.clip(np.linalg.lstsq(chances[sensible], rated.targets[sensible])[0], 1, 5)


def fit(
    evidence: Evidence,
    targets: np.ndarray,
    weights: np.ndarray,
    *,
    states: float = 0,
    odds_only: bool = False,
    estimator: Ridge | None = None,
) -> np.ndarray:
    """A bias and weights for the raw columns, from a fit on standardised ones."""
    used = weights > 0
    columns = np.hstack([evidence.features, evidence.states] if states else [evidence.features])[used]
    scales = 1 / np.maximum(columns.std(axis=0), 0.01)
    scales[evidence.features.shape[1] :] *= states
    scales[ODDS:] *= not odds_only
    means = columns.mean(axis=0)
    fitted = (estimator or LogisticRegression(C=0.3, max_iter=1000)).fit(
        ((columns - means) * scales).astype(float), targets[used], sample_weight=weights[used].astype(float)
    )
    slopes = np.ravel(fitted.coef_) * scales
    return np.r_[fitted.intercept_ - slopes @ means, slopes]


def read(checkpoint: str, examples: dict[Language, Sequence[Example]], rater: str | None = None) -> Rows:
    listed = [(example, language) for language, group in examples.items() for example in group]
    pairs = [
        (Sentence(pair.premise, language), Sentence(pair.hypothesis, language)) for pair, language in listed
    ]
    targets = [LABELS.index(pair.label) if pair.kind != "joci" else pair.label for pair, _ in listed]
    evidence = gather(pairs, load_model(checkpoint), load_model(rater) if rater else None)
    return Rows(*evidence, np.array(targets), np.array([pair.kind for pair, _ in listed]))


def joined(*parts: Rows) -> Rows:
    def stack(evidence: Sequence[Evidence]) -> Evidence:
        return Evidence(
            np.vstack([one.features for one in evidence]), np.vstack([one.states for one in evidence])
        )

    return Rows(
        stack([part.given for part in parts]),
        stack([part.ordered for part in parts]),
        np.concatenate([part.targets for part in parts]),
        np.concatenate([part.kinds for part in parts]),
    )


def with_mixed_languages(rows: Rows) -> Rows:
    """Every third pair again, as it would look if its sentences shared no language."""

    def blinded(evidence: Evidence) -> Evidence:
        features = evidence.features[::3].copy()
        features[:, -len(Overlap()) :] = Overlap()
        return Evidence(features, evidence.states[::3])

    return joined(rows, Rows(blinded(rows.given), blinded(rows.ordered), rows.targets[::3], rows.kinds[::3]))


def written(language: Language) -> list[Example]:
    pairs = [
        Example(row["premise"], row["hypothesis"], Label(row["label"]), row["kind"])
        for row in table(WRITTEN / f"pairs/{language}.tsv")
    ]
    columns = {"entailed": ENTAILMENT, "possible": NEUTRAL, "contradicted": CONTRADICTION, "aside": NEUTRAL}
    pairs += [
        Example(row["premise"], row[kind], LABELS[column], kind)
        for row in table(WRITTEN / f"discourse/{language}.tsv")
        for kind, column in columns.items()
    ]
    pick = random.Random(0).choice
    shuffled = [(pick(pairs).premise, pick(pairs)) for _ in range(150)]
    return pairs + [
        Example(premise, other.hypothesis, Label.NEUTRAL, "shuffled")
        for premise, other in shuffled
        if premise != other.premise
    ]


def ratings(path: Path) -> Iterator[Example]:
    return (Example(*pair.texts, pair.rating, "joci") for pair in read_corpus(path))


def table(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def sample(examples: Sequence[Example], count: int) -> list[Example]:
    shuffled = list(examples)
    random.Random(0).shuffle(shuffled)
    return shuffled[:count]


if __name__ == "__main__":
    main()
