"""Footnote marks and list markers.

A reader wraps each raised mark with ``raised``, so that it is never taken for a digit of the text.
"""

import re

MARK = r"(?:\d{1,3}|[a-z]|[*†‡]{1,3})"
MARKS = re.compile(rf"(?:\(?{MARK}\)?[, ]{{0,2}}){{1,4}}")
RAISED = re.compile("\\s?\ufdd0([^\ufdd1]*)\ufdd1")  # two code points that Unicode keeps out of texts
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
SUPERIOR = re.compile(r"(?:(?<=[^\W\d]{3})|(?<=\d{3})|(?<=[.,)%€]))[¹²³⁴-⁹][⁰¹²³⁴-⁹]*(?:, ?[¹²³⁴-⁹])*")
POWERS = {"2": "²", "3": "³"}
TAKES_POWER = re.compile(r"(?<![^\W\d])(?:[kcdm]?m|ft)$")
# Marks as typed at the end of a label: "Sales (1)", "Sales(a)(b)", "Sales*", "Umsatz 1)", "Sales[^1]".
TYPED = re.compile(
    r"(?<=\S)(?: ?\((?:\d|[a-h])(?:, ?(?:\d|[a-h]))*\)| ?[*†‡]{1,3}|\[\^\w+\]"
    r"|(?<!m)[¹²³⁴-⁹]\)?|(?<=[^\W\d]) ?\d\))$"
)
BULLETS = "•◦▪▫■□●○‣⁃·→►▶➢➤✓✔\uf0b7\uf0a7\uf0d8\uf0fc"
LIST_MARKER = re.compile(
    rf"([{BULLETS}]\s*|(?:[-–—*o]|\(?(?:\d{{1,2}}|[a-zA-Z]|[ivx]{{2,4}})\)|(?:\d{{1,2}}|[a-z]|[ivx]{{2,4}})\.)\s+)(?=\S)"
)
NOTE_START = re.compile(
    r"(\ufdd0[^\ufdd1]*\ufdd1|\((?:\d{1,2}|[a-z])\)|\d{1,2}\)|[*†‡]{1,3}|[⁰¹²³⁴-⁹]+\)?|\d{1,2} )\s*(?=\S)"
)


def raised(text: str, before: str) -> str:
    """What to write for superscript ``text`` that follows ``before``."""
    mark = text.strip()
    if mark in POWERS and TAKES_POWER.search(before[-4:]):
        return text.replace(mark, POWERS[mark])
    if MARKS.fullmatch(mark) and not re.search("[a-z]{2}", mark):
        return f"\ufdd0{mark}\ufdd1" + " " * text.endswith(" ")
    return text


def without_marks(text: str) -> str:
    return SUPERIOR.sub("", RAISED.sub("", text)).strip()


def split_marks(text: str, *, typed: bool = False) -> tuple[str, tuple[str, ...]]:
    """The text without its marks, and the marks. Those that were only typed count at a label's end."""
    marks = [mark for found in (*RAISED.findall(text), *SUPERIOR.findall(text)) for mark in bare_marks(found)]
    text = without_marks(text)
    colon = ":" if typed and text.endswith("):") else ""
    text = text.removesuffix(colon)
    while typed and (found := TYPED.search(text, max(0, len(text) - 20))):
        if found[0].count(")") > found[0].count("(") and text.count("(") >= text.count(")"):
            break  # it closes a bracket: "(Note 5)"
        marks[:0] = bare_marks(found[0])
        text = text[: found.start()].rstrip()
    return text + colon, tuple(marks)


def bare_marks(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|[*†‡]+", text.translate(SUPERSCRIPTS))
