"""A private copy of what was pushed, from which pull takes back the ids, columns and known answers."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from belie.annotation.items import Item, digest
from belie.annotation.studio.running import home
from belie.corpus.pairs import Pair
from belie.corpus.reading import read_corpus
from belie.corpus.writing import write_corpus

_KEY = "belie_key"


def remember(campaign: str, items: Iterable[Item]) -> None:
    pairs = recall(campaign) | {item.key: item.pair for item in items}
    _path(campaign).parent.mkdir(mode=0o700, exist_ok=True)
    write_corpus(
        [replace(pair, extra={**pair.extra, _KEY: key}) for key, pair in pairs.items()], _path(campaign)
    )


def recall(campaign: str) -> dict[str, Pair]:
    """By key, in the corpus's order."""
    return {
        str(pair.extra[_KEY]): replace(
            pair, extra={name: cell for name, cell in pair.extra.items() if name != _KEY}
        )
        for pair in (read_corpus(_path(campaign)) if _path(campaign).exists() else ())
    }


def _path(campaign: str) -> Path:
    return home() / "pushed" / f"{digest(campaign)}.jsonl"
