"""Every check of a translated pair."""

from collections.abc import Sequence
from functools import cache, partial

from belie.core.verdicts import Label, Reading
from belie.language.knowledge import Language
from belie.workbench.translating.flags import Flag, text_flags
from belie.workbench.translating.flips import flip_flags
from belie.workbench.translating.senses import SIDES, Texts, sense_flags

Translated = tuple[Texts, Texts, Label | None]  # the originals, their translations, the label


def check_translations(
    items: Sequence[Translated], *, language: Language, reading: Reading = Reading.STRICT, quick: bool = False
) -> list[list[Flag]]:
    """The flags of each pair. ``quick`` leaves out the checks that need a model."""
    of_text = cache(partial(text_flags, language=language))
    flags = [
        [
            Flag(fault, f"{side}: {reason}")
            for side, *texts in zip(SIDES, originals, translations, strict=True)
            for fault, reason in of_text(*texts)
        ]
        for originals, translations, _ in items
    ]
    if quick:
        return flags
    pairs, labels = [item[:2] for item in items], [item[2] for item in items]
    found = zip(
        flags, sense_flags(pairs, language), flip_flags(pairs, labels, language, reading), strict=True
    )
    return [[*own, *senses, *flips] for own, senses, flips in found]
