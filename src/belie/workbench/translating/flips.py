"""A label that held in English and no longer does."""

from collections.abc import Sequence

from belie.core.verdicts import Label, Reading, Verdict
from belie.inference.judge import judge_all
from belie.language.knowledge import Language
from belie.workbench.translating.flags import Fault, Flag
from belie.workbench.translating.senses import Texts

# The judge's probability of the label. The gap keeps pairs that are merely doubtful from being flagged.
_HELD, _LOST = 0.8, 0.1


def flip_flags(
    pairs: Sequence[tuple[Texts, Texts]], labels: Sequence[Label | None], language: Language, reading: Reading
) -> list[list[Flag]]:
    """An unlabelled pair takes the judge's label for its originals."""

    def judged(side: int, indices: list[int], spoken: Language) -> dict[int, Verdict]:
        texts = [(pairs[index][side][0], pairs[index][side][1]) for index in indices]
        return dict(
            zip(indices, judge_all(texts, reading=reading, language=spoken, links=False), strict=True)
        )

    whole = [index for index, pair in enumerate(pairs) if all(text.strip() for side in pair for text in side)]
    after = judged(1, whole, language)
    # Most translations keep their label, and their originals need not be judged.
    doubtful = [i for i in whole if (label := labels[i]) is None or after[i].probabilities[label] <= _LOST]
    flags: list[list[Flag]] = [[] for _ in pairs]
    for index, before in judged(0, doubtful, Language.ENGLISH).items():
        label = labels[index] or before.label
        if before.probabilities[label] >= _HELD and after[index].probabilities[label] <= _LOST:
            flags[index] = [Flag(Fault.LABEL_FLIP, f"{label} in English now reads as {after[index].label}")]
    return flags
