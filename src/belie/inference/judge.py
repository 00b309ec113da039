"""One verdict on a pair, from both directions."""

from collections.abc import Iterable

import numpy as np

from belie.core.files import StrPath
from belie.core.verdicts import LABELS, PLAUSIBILITY_NAMES, Reading, Verdict
from belie.inference.frames import closeness, frame
from belie.language.detection import detect_language
from belie.language.knowledge import Language
from belie.models.catalog import ENGLISH, MULTILINGUAL, SCENE
from belie.models.loading import load_model
from belie.models.protocol import PairModel


def judge(
    premise: str,
    hypothesis: str,
    *,
    reading: Reading | str = Reading.STRICT,
    language: Language | str | None = None,
    model: StrPath | PairModel | None = None,
    links: bool = True,
) -> Verdict:
    return judge_all([(premise, hypothesis)], reading=reading, language=language, model=model, links=links)[0]


def judge_all(
    pairs: Iterable[tuple[str, str]],
    *,
    reading: Reading | str = Reading.STRICT,
    language: Language | str | None = None,
    model: StrPath | PairModel | None = None,
    links: bool = True,
) -> list[Verdict]:
    pairs = list(pairs)
    if not pairs:
        return []
    spoken = Language(language) if language else detect_language(" ".join(" ".join(p) for p in pairs))
    name = MULTILINGUAL if spoken != "en" else SCENE if reading == "scene" else ENGLISH
    reader = model if hasattr(model, "read") else load_model(model or name)
    both = reader.predict([*pairs, *((b, a) for a, b in pairs)])
    verdicts = []
    for (a, b), forward, backward in zip(pairs, both[: len(pairs)], both[len(pairs) :], strict=True):
        c = float(np.sqrt(forward[2] * backward[2]))
        if reading != "scene":
            c *= min(1, 2.5 * closeness(frame(a, spoken), frame(b, spoken)))
        e = (1 - c) * float(forward[0])
        chances = [e, 1 - c - e, c]
        score = 3 + 2 * e - 2 * c
        label = LABELS[int(np.argmax(chances))]
        verdicts.append(
            Verdict(
                label,
                dict(zip(LABELS, chances, strict=True)),
                f"The model reads this as {label}.",
                score,
                PLAUSIBILITY_NAMES[round(score)],
            )
        )
    return verdicts
