"""What an annotator sees of a pair. Its label, id and other columns stay at home, as each can tell."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from belie.annotation.design import SIDES, Task
from belie.core.verdicts import LABELS
from belie.corpus.cells import text
from belie.corpus.names import fold
from belie.corpus.pairs import Pair
from belie.language.knowledge import Language, knowledge
from belie.language.words import words
from belie.workbench.definite import make_definite
from belie.workbench.phrases import DETERMINERS, noun_phrase

_PICTURE_COLUMNS = ("picture", "image", "photo", "picture_url", "image_url", "image_path")
_GOALS = dict(zip(LABELS, ("must be true", "may or may not be true", "cannot be true"), strict=True))


@dataclass(frozen=True, slots=True)
class Item:
    key: str  # names the pair on the server, and says nothing about it
    pair: Pair

    @property
    def picture(self) -> str:
        return column(self.pair, *_PICTURE_COLUMNS)

    @property
    def originals(self) -> dict[str, str]:
        return {
            f"original_{side}": column(self.pair, f"original_{side}", f"{side}_original", f"source_{side}")
            for side in SIDES
        }


def column(pair: Pair, *names: str) -> str:
    """The first of these extra columns that holds a text."""
    cells = {fold(name): cell for name, cell in pair.extra.items() if isinstance(cell, str)}
    return next(filter(None, (text(cells.get(fold(name))).strip() for name in names)), "")


def itemize(pairs: Iterable[Pair]) -> Iterator[Item]:
    """A key depends on the texts alone, so it outlasts new ids, a new order and corrected labels."""
    seen = Counter[tuple[str, ...]]()
    for pair in pairs:
        seen[shown := (*pair.texts, column(pair, *_PICTURE_COLUMNS))] += 1
        yield Item(digest(*shown, str(seen[shown])), pair)


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="surrogatepass")).hexdigest()[:20]


def shown_texts(item: Item, task: Task, language: Language) -> dict[str, str] | None:
    """The task's data, or None if the pair leaves nothing to ask."""
    pair = item.pair
    if task is not Task.COMPLETE:
        return (
            None if pair.blank else {"premise": pair.premise, "hypothesis": pair.hypothesis, **item.originals}
        )
    start = column(pair, "opening") or opening(pair.premise, language)
    if not (start and pair.premise.strip()):
        return None
    wanted = LABELS[int(item.key, 16) % len(LABELS)]
    goal = f"Finish this sentence so that it {_GOALS[wanted]}"
    return {"premise": pair.premise, "opening": start, "wanted": wanted, "goal": goal}


def opening(premise: str, language: Language) -> str:
    """The premise's subject as somebody known: "A tall woman is reading." gives "The tall woman"."""
    every, known = words(premise, language), knowledge(language, "annotation")
    lead = every[0].span.text.lower() if every else ""
    is_counted = lead.isdecimal() or lead in known["counts"].split()
    has_lead = is_counted or any(word.word_class in DETERMINERS for word in every[:1])
    subject = noun_phrase(premise, every, int(has_lead), language)
    plurals = [word for word in subject if is_counted and re.search(known["plural"], word.span.text)]
    if not subject or (head := plurals[0] if plurals else subject[-1]) == every[-1]:
        return ""  # the sentence does not begin with its subject, or nothing shows where that ends
    phrase = premise[every[0].span.start : head.span.end]
    if is_counted:
        phrase = f"{known['before_counts']} {lead}{phrase[len(lead) :]}".strip()
    (definite, _), _ = make_definite(phrase, phrase, language)
    return definite[:1].upper() + definite[1:]
