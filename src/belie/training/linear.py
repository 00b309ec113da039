"""Training `tfidf`, `ordinal` and `svm`."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.svm import LinearSVC

from belie.core.errors import InputError
from belie.evaluation.scores import LabelScores, RatingScores, score_labels, score_ratings
from belie.models.protocol import Integers, softmax
from belie.models.trained.bags import Bags, Rows, terms
from belie.models.trained.card import Architecture
from belie.models.trained.linear import Layer
from belie.models.trained.storage import WEIGHTS, write_arrays
from belie.training.choosing import Candidate, choose, logistic_layer
from belie.training.examples import Data
from belie.training.runs import Fitted, Run
from belie.training.settings import Settings
from belie.training.word_vectors import vectors_for

_STRENGTHS = (1, 0.3, 3, 0.1, 0.03)  # scikit-learn's C: the greater, the closer the fit
_MOST_TERMS = 100_000


def fit_linear(data: Data, settings: Settings, run: Run) -> Fitted:
    training, validation = data.training, data.validation
    if settings.model is Architecture.SVM and len(set(training.targets.round())) == 1:
        raise InputError(f"{data.name}: all its ratings round to one class. Use --model ordinal.")
    counted = TfidfVectorizer(analyzer=terms, max_features=_MOST_TERMS)
    counted.fit(dict.fromkeys(text for pair in training.texts for text in pair).keys())
    vectors = vectors_for(data, settings, run) if settings.model.rates else None
    bags = Bags(counted.get_feature_names_out().tolist(), counted.idf_.astype(np.float32), vectors)
    rows, held = bags(training.texts), bags(validation.texts)

    def scores(layer: Layer) -> LabelScores | RatingScores:
        if settings.model.rates:
            return score_ratings(validation.targets.tolist(), layer.ratings(held).tolist())
        return score_labels(validation.gold, softmax(layer(held)), single=validation.single)

    def fit(used: Integers, strength: float) -> Candidate[Layer]:
        match settings.model:
            case Architecture.ORDINAL:
                layer = _regression(rows[used], training.targets[used], strength)
            case Architecture.SVM:
                layer = _svms(rows[used], training.targets[used], strength, settings.seed)
            case _:
                layer = logistic_layer(rows[used], training.targets[used], training.members, strength)
        found = scores(layer)
        return Candidate(layer, found.mse if isinstance(found, RatingScores) else found.accuracy)

    # A fit that stops short is judged by its validation score like any other.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        layer, history = choose(fit, _STRENGTHS, training, settings.seed)
    write_arrays(run.output / WEIGHTS, {**layer.arrays(), "idf": bags.idf}, bags.vocabulary)
    return Fitted(scores(layer), history)


def _regression(rows: Rows, ratings: np.ndarray, strength: float) -> Layer:
    fitted = Ridge(1 / (2 * strength)).fit(rows, ratings)
    return Layer(
        fitted.coef_[:, None], np.array([fitted.intercept_]), np.array([ratings.min(), ratings.max()])
    )


def _svms(rows: Rows, ratings: np.ndarray, strength: float, seed: int) -> Layer:
    """One for each whole rating against all the others."""
    fitted = LinearSVC(C=strength, random_state=seed).fit(rows, ratings.round().astype(int))
    slopes, offsets = fitted.coef_, fitted.intercept_
    if len(slopes) == 1:
        slopes, offsets = np.vstack([-slopes, slopes]), np.r_[-offsets, offsets]
    return Layer(slopes.T, offsets, fitted.classes_)
