"""Find contradictions in English, German and Czech text, and see why."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from belie.core.errors import BelieError as BelieError
    from belie.corpus.pairs import Pair as Pair
    from belie.corpus.reading import read_corpus as read_corpus
    from belie.documents.document import Document as Document
    from belie.evaluation.comparison import compare as compare
    from belie.evaluation.evaluate import evaluate as evaluate
    from belie.inference.judge import judge as judge
    from belie.inference.judge import judge_all as judge_all
    from belie.models.loading import load_model as load_model
    from belie.review.claims.batches import check_answers as check_answers
    from belie.review.claims.checking import check as check
    from belie.review.claims.sources import Sources as Sources
    from belie.review.scan import scan as scan
    from belie.training.train import train as train
    from belie.workbench.judging import judge_corpus as judge_corpus

# Names load on first use, so that importing belie costs nothing.
_HOMES = {
    "BelieError": "belie.core.errors",
    "Document": "belie.documents.document",
    "load_model": "belie.models.loading",
    "judge_corpus": "belie.workbench.judging",
    "scan": "belie.review.scan",
    "check": "belie.review.claims.checking",
    "check_answers": "belie.review.claims.batches",
    "Sources": "belie.review.claims.sources",
    "judge": "belie.inference.judge",
    "judge_all": "belie.inference.judge",
    "evaluate": "belie.evaluation.evaluate",
    "compare": "belie.evaluation.comparison",
    "train": "belie.training.train",
    "read_corpus": "belie.corpus.reading",
    "Pair": "belie.corpus.pairs",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'belie' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
