"""belie judge --file"""

from collections.abc import Generator, Iterable, Sequence
from functools import partial
from itertools import batched, chain, tee
from typing import Any

from belie.core.verdicts import Reading, Verdict
from belie.corpus.pairs import Pair
from belie.inference.judge import Model, check_text, is_blank, judge_all
from belie.jobs.chunks import Cluster, private_job
from belie.jobs.folders import model_identity
from belie.language.knowledge import Language

# Small enough that the first verdicts come soon, and large enough to fill the model's batches.
_CHUNK = 128


def judge_corpus(
    pairs: Iterable[Pair],
    *,
    reading: Reading | str = Reading.STRICT,
    language: Language | str | None = None,
    model: Model | None = None,
    links: bool = True,
    cluster: Cluster | None = None,
) -> Generator[tuple[str, Verdict | None]]:
    """Each pair's id and verdict in order, as they are ready. A pair with an empty text gets none."""
    ours, theirs = tee((pair.id, *pair.texts) for pair in pairs)
    with private_job("judge", [reading, language, model_identity(model), links], cluster=cluster) as running:
        work = partial(_judge, reading=reading, language=language, model=running.sent(model), links=links)
        chunks = running.stream("Judging", work, batched(theirs, _CHUNK, strict=False), shape=Verdict | None)
        yield from zip((name for name, _, _ in ours), chain.from_iterable(chunks), strict=True)


def _judge(rows: Sequence[tuple[str, str, str]], **options: Any) -> list[Verdict | None]:
    filled = []
    for name, premise, hypothesis in rows:
        if not (is_blank(premise) or is_blank(hypothesis)):
            check_text(max(premise, hypothesis, key=len), f"A text of the pair with id {name}")
            filled.append((premise, hypothesis))
    verdicts = dict(zip(filled, judge_all(filled, **options), strict=True))
    return [verdicts.get(row[1:]) for row in rows]
