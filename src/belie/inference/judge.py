"""One verdict on a pair of texts, from both directions, their frames and arithmetic."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import islice

from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.verdicts import PLAUSIBILITY_NAMES, Link, Reading, Verdict
from belie.inference.excerpts import TOKEN, Excerpt
from belie.inference.links import link_all
from belie.inference.panels import Panel, Question, Remembering, default_checkpoint, load_panel
from belie.inference.reasons import reason
from belie.inference.rulings import rule_all
from belie.language.detection import detect_language
from belie.language.knowledge import Language
from belie.models.protocol import PairModel

Model = StrPath | PairModel | Panel

CHUNK = 512  # pairs in work at a time
MOST_CHARACTERS = 200_000


def judge(
    premise: str,
    hypothesis: str,
    *,
    reading: Reading | str = Reading.STRICT,
    language: Language | str | None = None,
    model: Model | None = None,
    links: bool = True,
) -> Verdict:
    """Say whether the premise entails the hypothesis, contradicts it or leaves it open, and why.

    In the ``strict`` reading the two may be about different things; in ``scene`` they describe one
    photograph. Either may be a paragraph. Each one's language is detected unless ``language`` is given.
    ``model`` names any three-way checkpoint. ``links=False`` skips marking the words that decide.
    """
    pairs = [(premise, hypothesis)]
    return judge_all(pairs, reading=reading, language=language, model=model, links=links)[0]


def judge_all(
    pairs: Iterable[tuple[str, str]],
    *,
    reading: Reading | str = Reading.STRICT,
    language: Language | str | None = None,
    model: Model | None = None,
    links: bool = True,
) -> list[Verdict]:
    """As `judge`, for many pairs in batches. No verdict depends on the other pairs."""
    reading, spoken = _choice(Reading, reading), _choice(Language, language) if language else None
    stream = _questions(pairs, spoken)
    verdicts: list[Verdict] = []
    while chunk := list(islice(stream, CHUNK)):
        groups: dict[str, list[Question]] = defaultdict(list)
        for question in dict.fromkeys(chunk):
            languages = (side.language for side in question)
            groups[default_checkpoint(reading, *languages) if model is None else ""].append(question)
        found: dict[Question, Verdict] = {}
        for checkpoint, group in groups.items():
            panel = load_panel(checkpoint if model is None else model, reading)
            found.update(zip(group, _verdicts(group, panel, reading, links), strict=True))
        verdicts += [found[question] for question in chunk]
    return verdicts


def judge_both_ways(
    pairs: Iterable[tuple[str, str]],
    *,
    reading: Reading | str = Reading.STRICT,
    language: Language | str | None = None,
    model: Model | None = None,
    links: bool = True,
) -> list[tuple[Verdict, Verdict]]:
    """For each pair its verdict, and that with the two texts swapped. The checkpoint runs no more often."""
    both_ways = (texts for first, second in pairs for texts in ((first, second), (second, first)))
    verdicts = judge_all(both_ways, reading=reading, language=language, model=model, links=links)
    return list(zip(verdicts[::2], verdicts[1::2], strict=True))


def is_blank(text: str) -> bool:
    return not TOKEN.search(text)


def _verdicts(
    questions: Sequence[Question], panel: Panel, reading: Reading, links: bool
) -> Iterator[Verdict]:
    panel = Panel(Remembering(panel.model), panel.heads)
    rulings = rule_all(questions, panel)
    linked: Sequence[tuple[Link, ...]] = (
        link_all(rulings, panel.model, reading) if links else [()] * len(rulings)
    )
    for ruling, ties in zip(rulings, linked, strict=True):
        name = PLAUSIBILITY_NAMES[round(ruling.plausibility)]
        why = reason(ruling, ties, reading)
        yield Verdict(ruling.label, ruling.probabilities, why, ruling.plausibility, name, ties)


def _questions(pairs: Iterable[tuple[str, str]], language: Language | None) -> Iterator[Question]:
    for number, pair in enumerate(pairs, 1):
        if isinstance(pair, str) or len(pair) != 2:
            raise InputError(f"Pair {number} is {pair!r:.60}. Give each pair as (premise, hypothesis).")
        for side, text in zip(("premise", "hypothesis"), pair, strict=True):
            check_text(text, f"The {side}" + (f" of pair {number}" if number > 1 else ""))
        premise, hypothesis = (Excerpt.of(text, language or detect_language(text)) for text in pair)
        yield premise, hypothesis


def check_text(text: object, place: str) -> None:
    """Refuse what cannot be judged."""
    if not isinstance(text, str):
        raise InputError(f"{place} is {text!r:.40}, not text. Pass a string.")
    if is_blank(text):
        raise InputError(f"{place} is empty. Give two texts to compare.")
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"{place} has {len(text):,} characters, and the judge takes {MOST_CHARACTERS:,}. "
            "Use belie check to compare whole documents."
        )


def _choice[Choice: StrEnum](options: type[Choice], value: str) -> Choice:
    try:
        return options(str(value).lower())
    except ValueError:
        raise InputError(f"{value!r} is no {options.__name__.lower()}. Use {' or '.join(options)}.") from None
