"""Sentences, as spans of the untouched text."""

import re
from dataclasses import dataclass
from functools import cache

from belie.core.records import Span
from belie.language.knowledge import Language, knowledge

OPENING = "\"'“„‚‘»«([{"
GLUED = r"(?=[^\W\d_])"  # the space after the stop may have been lost
# A stop with any closing quotes, brackets or citation marks, then space; or an empty line.
BREAK = re.compile(
    rf"(?<![.!?…])(?P<stop>[.!?…]+)(?:[\"'”“’‘»«)\]]|\[\d{{1,3}}\])*+(?:\s+|{GLUED})|\n[^\S\n]*\n\s*"
)
WORD_BEFORE = re.compile(r"[\w.]*$")
WORD_AFTER = re.compile(rf"[{re.escape(OPENING)}]*(\w+|\S?)")
ORDINAL = re.compile(r"\d{1,3}(\.\d{1,2})*|[IVX]+")
INITIALS = re.compile(r"([^\W\d_]\.)*[^\W\d_]")
ENUMERATOR = re.compile(r"\s*(\d{1,3}(\.\d{1,3})*|[A-Za-z]|[IVX]+)")
_LONGEST_DOMAIN = 3
REACH = 24  # no abbreviation is longer


@dataclass(frozen=True, slots=True)
class _Stops:
    ordinal_stop: bool
    capital_opens: bool
    leading: frozenset[str]
    before_number: frozenset[str]
    trailing: frozenset[str]
    openers: frozenset[str]


def split_sentences(text: str, language: Language) -> list[Span]:
    """Every character but the space between sentences is in exactly one span."""
    starts = [0]
    for found in BREAK.finditer(text):
        if found[0].count("\n") > 1 or _ends_sentence(text, starts[-1], found, _stops(language)):
            starts.append(found.end())
    spans = []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        if sentence := text[start:end].strip():
            first = text.index(sentence[0], start)
            spans.append(Span(first, first + len(sentence), sentence))
    return spans


def _ends_sentence(text: str, start: int, found: re.Match[str], stops: _Stops) -> bool:
    before = _matched(WORD_BEFORE.search(text, max(start, found.start() - REACH), found.start()), 0)
    after = _matched(WORD_AFTER.match(text, found.end()), 1)
    word, opens = before.lower(), after.istitle() and after.lower() in stops.openers
    if not found[0][-1].isspace():
        title_follows = after.istitle() and after.lower() in stops.leading and len(before) > _LONGEST_DOMAIN
        if not (title_follows or _lost_its_space(text, found, before, after, opens=opens)):
            return False
    if found["stop"] != "." or not before:
        return not after.islower()
    if word in stops.leading or ENUMERATOR.fullmatch(text, start, found.start()):
        return False
    if word in stops.before_number and after[:1].isdigit():
        return False
    shortened = word in stops.trailing or (stops.ordinal_stop and ORDINAL.fullmatch(before))
    if shortened and stops.capital_opens and after.istitle() and after.lower() not in stops.trailing:
        opens = True
    if shortened or INITIALS.fullmatch(word):
        return opens and not (len(after) == 1 and text.startswith(".", found.end() + 1))
    return not after.islower()


def _lost_its_space(text: str, found: re.Match[str], before: str, after: str, *, opens: bool) -> bool:
    """As in "a simple story.It ends well", and not in a name such as "Amazon.Com" or "System.Text.Json"."""
    plain = (
        "." not in before
        and (len(before) > 1 or not before)
        and not text.startswith((".", "(", "/"), found.end() + len(after))
    )
    return (
        plain
        and after.istitle()
        and (opens or before.islower() or not before or (before.istitle() and len(after) > _LONGEST_DOMAIN))
    )


def _matched(match: re.Match[str] | None, group: int) -> str:
    return match[group] if match else ""


@cache
def _stops(language: Language) -> _Stops:
    known = knowledge(language, "sentences")
    lists = (frozenset(known[name]) for name in ("leading", "before_number", "trailing", "openers"))
    return _Stops(known["ordinal_stop"], known["capital_opens"], *lists)
