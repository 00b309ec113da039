"""Fit the judge's heads: python -m weights.fit_judge (needs BELIE_DATA; about ten minutes of one core).

Data: SNLI train (Bowman et al. 2015, CC BY-SA), the training splits of JOCI (Zhang et al. 2017, which
states no licence), and the model-written, model-labelled pairs in data/{pairs,discourse,contrasts}.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from belie.core.verdicts import CONTRADICTION, ENTAILMENT, Label
from belie.inference.features import ODDS, WIDTH, Evidence, Overlap
from belie.inference.fitting import fit_chance, fit_rating, read_evidence
from belie.inference.heads import SHIPPED, Heads, score, serialized
from belie.inference.panels import ANY_CHECKPOINT
from belie.language.knowledge import Language
from belie.models.catalog import ENGLISH, MULTILINGUAL, SCENE
from belie.models.loading import load_model
from weights.caption_pairs import Example, caption_pairs
from weights.judge_examples import contrasts, joci, sample, snli, written

EN, DE, CS = Language

# Neutral pairs of these kinds are about different things, or deny more or less than was said.
UNRELATED = ["unrelated", "shuffled"]
OTHERS = ["somebody else", "same actor", "same action", "distant frame", "other actor", "other thing"]
OTHER_SCENES = ["somebody else", "distant frame", "other actor", "other thing"]  # clashes in one photograph
MISSED_DENIALS = ["denied neutral", "denied contradiction", "denied the more specific", "denied of another"]
APART = [*UNRELATED, *OTHERS, *MISSED_DENIALS, "roles swapped", "aside", "scope", "compatible"]
DISCOURSE = ["discourse", "entailed", "possible", "contradicted"]
PROSE = [*DISCOURSE, "negation", "lexical"]
LOOSE, JOCI_WEIGHT = 3, 1.0
TRUST = 0.4  # the checkpoint's own share in English support, since shared words mislead in longer texts


@dataclass(frozen=True)
class Rows:
    given: np.ndarray
    ordered: np.ndarray
    labels: np.ndarray
    kinds: np.ndarray

    @classmethod
    def of(cls, examples: Sequence[Example], evidence: Evidence) -> Rows:
        labels, kinds = zip(*(example[2:] for example in examples), strict=True)
        return cls(evidence.given, evidence.ordered, np.array(labels, object), np.array(kinds))

    def __add__(self, other: Rows) -> Rows:
        return Rows(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))

    def of_kind(self, *kinds: str) -> np.ndarray:
        return np.isin(self.kinds, kinds)

    @property
    def clashes(self) -> np.ndarray:
        return self.labels == Label.CONTRADICTION

    @property
    def follows(self) -> np.ndarray:
        return self.labels == Label.ENTAILMENT

    def stateless(self) -> Rows:
        return replace(self, given=self.given[:, :WIDTH], ordered=self.ordered[:, :WIDTH])

    def with_mixed_languages(self) -> Rows:
        """Every third pair again, as it would look if its sentences shared no language."""
        blinded = Rows(*(column[::3].copy() for column in vars(self).values()))
        for rows in blinded.given, blinded.ordered:
            rows[:, WIDTH - len(Overlap()) : WIDTH] = Overlap()
        return self + blinded


def read(checkpoint: str, language: Language, examples: Sequence[Example]) -> Rows:
    texts = [example[:2] for example in examples]
    return Rows.of(examples, read_evidence(texts, language, load_model(checkpoint)))


def main() -> None:
    photographs, rated = snli(), joci()
    captions = caption_pairs(photographs, 100)
    english = read(ENGLISH, EN, [*written(EN), *contrasts(EN), *captions])
    multilingual = read(MULTILINGUAL, EN, [*written(EN), *captions[::5]])
    multilingual += read(MULTILINGUAL, DE, written(DE)) + read(MULTILINGUAL, CS, written(CS))
    scenes = read(SCENE, EN, sample(photographs, 1000))
    other_scenes = read(MULTILINGUAL, EN, sample(photographs, 2000))
    sets = {
        f"strict {ENGLISH}": strict_heads(english),
        f"strict {MULTILINGUAL}": trusting_heads(multilingual.with_mixed_languages()),
        f"strict {ANY_CHECKPOINT}": trusting_heads(
            (english + multilingual).stateless().with_mixed_languages()
        ),
        f"scene {SCENE}": rated_scene_heads(scenes, read(SCENE, EN, sample(rated, 800)), rating_head(rated)),
        f"scene {MULTILINGUAL}": scene_heads((other_scenes + multilingual).with_mixed_languages()),
        f"scene {ANY_CHECKPOINT}": scene_heads(
            (scenes + other_scenes + english).stateless().with_mixed_languages()
        ),
    }
    SHIPPED.write_bytes(serialized(sets))


def strict_heads(rows: Rows) -> Heads:
    clashes, prose = rows.clashes, rows.of_kind(*PROSE)
    support = (1 - TRUST) * fit_chance(rows.given[:, :WIDTH], rows.follows, ~clashes * (1 + 2 * prose))
    support[:2] += TRUST * trusting_heads(rows).support
    return Heads(
        clash=fit_chance(rows.ordered[:, :ODDS], clashes, prose),
        support=support,
        referent=referent_head(rows, caution=2, states=0.1),
    )


def trusting_heads(rows: Rows) -> Heads:
    """With little data to go on, keep the checkpoint's own boundaries and only calibrate how sure it is."""
    prose = rows.of_kind(*PROSE)
    entailed, contradicted = (
        fit_chance(view[:, [column]], targets, weights)[1]
        for view, column, targets, weights in (
            (rows.given, ENTAILMENT, rows.follows, prose & ~rows.clashes),
            (rows.ordered, CONTRADICTION, rows.clashes, prose),
        )
    )
    return Heads(
        clash=np.array([0, 0, 0, contradicted]),
        support=np.array([0, entailed]),
        referent=referent_head(rows, caution=0.4, states=0.25),
    )


def referent_head(rows: Rows, caution: float, states: float) -> np.ndarray:
    """``caution`` weighs a false contradiction. Loosely worded true ones are easiest lost, so weigh most."""
    apart, clashes = rows.of_kind(*APART) & (rows.labels == Label.NEUTRAL), rows.clashes
    weights = caution * apart + 2 * clashes + rows.of_kind(*DISCOURSE) * (1 + LOOSE * clashes)
    return fit_chance(rows.ordered, ~apart, weights, states=states)


def scene_heads(rows: Rows) -> Heads:
    clashes = rows.clashes | rows.of_kind(*UNRELATED, *OTHER_SCENES)
    used = rows.of_kind("snli", *UNRELATED, *OTHER_SCENES, *PROSE) * (1 + rows.of_kind("snli"))
    return Heads(
        clash=fit_chance(rows.ordered, clashes, used, states=0.1),
        support=fit_chance(rows.given[:, :ODDS], rows.follows, used * ~clashes),
    )


def rating_head(rated: Sequence[Example]) -> np.ndarray:
    """On the final state alone, which takes only one direction to read."""
    states = load_model(SCENE).read(example[:2] for example in rated).states
    return fit_rating(np.pad(states, [(0, 0), (WIDTH, 0)]), [example.label for example in rated])


def rated_scene_heads(scenes: Rows, rated: Rows, rating: np.ndarray) -> Heads:
    """The labels see the rating, and learn from JOCI that what is plausible is no contradiction."""
    rows, stars = scenes + rated, rated.labels.astype(float)

    def with_rating(view: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> np.ndarray:
        fitted = fit_chance(np.column_stack([view[:, :ODDS], score(rating, view)]), targets, weights)
        head = fitted[-1] * rating
        head[: 1 + ODDS] += fitted[:-1]
        return head

    return Heads(
        clash=with_rating(
            rows.ordered,
            np.r_[scenes.clashes, stars <= 1],
            np.r_[np.ones(len(scenes.labels)), JOCI_WEIGHT * (stars != 2)],
        ),
        support=with_rating(
            rows.given,
            np.r_[scenes.follows, stars == 5],
            np.r_[~scenes.clashes, JOCI_WEIGHT * (stars > 1) * (stars != 4)],
        ),
        rating=rating,
    )


if __name__ == "__main__":
    main()
