"""Who gets which pair. Whatever is on the server already stays where it is."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from belie.annotation.items import digest


def assign(
    keys: Collection[str],
    annotators: Sequence[str | None],
    held: Mapping[str, Collection[str | None]],
    *,
    answers: int,
    overlap: float,
) -> dict[str | None, list[str]]:
    """The keys to add for each annotator, so that each key has ``answers`` holders and a share one more.

    Keys are hashes, so their order is a shuffle, and the corpus's order tells nothing about the labels.
    """
    # The overlap is spread through the packages, since people tire and learn as they go.
    most_held = sorted(keys, key=lambda key: (len(held.get(key, ())) <= answers, digest(key, "overlap")))
    shared = set(most_held[: round(overlap * len(keys))])
    load = Counter(name for key in keys for name in held.get(key, ()))
    added: dict[str | None, list[str]] = {name: [] for name in annotators}
    for key in sorted(keys):
        holders = held.get(key, ())
        free = sorted(
            (load[name], digest(key, name or ""), name) for name in annotators if name not in holders
        )
        for *_, name in free[: max(answers + (key in shared) - len(holders), 0)]:
            added[name].append(key)
            load[name] += 1
    return added
