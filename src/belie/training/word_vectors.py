"""Word vectors for a corpus, from a GloVe or fastText file or from a checkpoint."""

import gzip
import re
import zlib
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

import numpy as np

from belie.core.errors import InputError
from belie.core.progress import progress
from belie.language.knowledge import Language, knowledge
from belie.models.trained.vectors import CheckpointWords, ListedWords, Numbers, WordVectors, split_words
from belie.quantities.parsing import parse_quantities
from belie.training.examples import Data
from belie.training.runs import Run
from belie.training.settings import Settings

# Such files list the commonest words first. These many are kept for texts to come, beside the corpus's own.
COMMONEST = 50_000
_SUFFIXES = (".txt", ".vec", ".gz", ".bin", ".zip")
_REMEDY = "Give a GloVe or fastText text file (.txt or .vec), plain or gzipped."


def vectors_for(data: Data, settings: Settings, run: Run) -> WordVectors:
    """They are saved with the run's output too."""
    texts = dict.fromkeys(text for pair in [*data.training.texts, *data.validation.texts] for text in pair)
    words = sorted({word for text in texts for word in split_words(text)})
    path = Path(settings.vectors)
    source: ListedWords | CheckpointWords = CheckpointWords(settings.vectors)
    known = words
    if path.is_file() or (path.suffix in _SUFFIXES and not path.is_dir()):
        source = listed = read_vectors(path, {*words, *map(str.lower, words)})
        if not (known := [word for word in words if word in listed]):
            raise InputError(f"{path}: has none of the corpus's words. Give vectors for its language.")
        run.report(f"{path.name} has {len(known):,} of the corpus's {len(words):,} words.")
    numbers = _numbers(words, settings.language) if settings.number_aware else None
    vectors = WordVectors(source, source(known).mean(axis=0), numbers)
    vectors.save(run.output)
    return vectors


def read_vectors(path: Path, wanted: Collection[str]) -> ListedWords:
    rows: dict[str, np.ndarray] = {}
    width = 0
    with progress("Reading word vectors"):
        for number, line in enumerate(_lines(path), 1):
            if not line or (number == 1 and re.fullmatch(r"\d+ \d+", line)):  # fastText's header
                continue
            width = width or line.count(" ")
            if len(rows) >= COMMONEST and line.partition(" ")[0] not in wanted:
                continue
            word, *values = line.rsplit(" ", width)  # some of GloVe's words hold spaces
            if (vector := _vector(values, width)) is None:
                raise InputError(
                    f"{path}, line {number}: is not a word and {width or 'its'} numbers. {_REMEDY}"
                )
            rows.setdefault(word, vector)
    if not rows:
        raise InputError(f"{path}: holds no vectors. {_REMEDY}")
    return ListedWords(list(rows), np.array(list(rows.values())))


def _lines(path: Path) -> Iterator[str]:
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", errors="replace", newline="\n") as lines:
            yield from (line.rstrip(" \r\n") for line in lines)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            f"{path}: cannot be read ({getattr(error, 'strerror', None) or error}). {_REMEDY}"
        ) from error


def _vector(values: list[str], width: int) -> np.ndarray | None:
    try:
        with np.errstate(over="ignore"):
            vector = np.array(values, np.float32).astype(np.float16)
    except ValueError:
        return None
    return vector if len(vector) == width > 0 and np.isfinite(vector).all() else None


def _numbers(words: Iterable[str], language: Language) -> Numbers:
    """The corpus's number words, and the language's plain cardinals in case it lacks some."""
    listed = (
        form.partition("{")[0]
        for forms in knowledge(language, "numbers")["cardinals"].values()
        for form in forms
    )
    spelled = {
        word: float(amounts[0].value)
        for word in sorted({word.lower() for word in [*words, *listed] if word.isalpha()})
        if (amounts := parse_quantities(word, language).amounts)
    }
    return Numbers(language, spelled)
