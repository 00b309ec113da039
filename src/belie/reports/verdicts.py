"""Verdicts on a terminal."""

from collections.abc import Iterable

from rich.table import Table
from rich.text import Text

from belie.core.records import Span
from belie.core.verdicts import Label, Link, Relation, Verdict
from belie.reports.terminal import console, plain

_LABEL_COLOURS = {Label.ENTAILMENT: "green", Label.NEUTRAL: "yellow", Label.CONTRADICTION: "red"}
_LINK_COLOURS = {
    Relation.GENERALIZATION: "green",
    Relation.SIMILAR: "green",
    Relation.EXCLUSION: "red",
    Relation.SPECIFICATION: "yellow",
    Relation.INDEPENDENCE: "yellow",
    None: "cyan",
}


def print_verdict(premise: str, hypothesis: str, verdict: Verdict) -> None:
    links = verdict.links
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    table.add_row("Premise", _coloured(premise, ((link.premise, link.relation) for link in links)))
    table.add_row("Hypothesis", _coloured(hypothesis, ((link.hypothesis, link.relation) for link in links)))
    table.add_row("Verdict", Text.assemble(_label(verdict), f" ({verdict.probabilities[verdict.label]:.0%})"))
    table.add_row("Reason", plain(verdict.reason))
    table.add_row("Plausibility", f"{verdict.plausibility:.1f} of 5, {verdict.plausibility_name}")
    if links:
        table.add_row("Links", Text("\n").join(map(_link, links)))
    console().print(table)


def print_verdict_line(name: str, verdict: Verdict | None, reason: str) -> None:
    """The id, label, probability and reason, with tabs between."""
    label, chance = (verdict.label, f"{verdict.probabilities[verdict.label]:.2f}") if verdict else ("-", "-")
    print(*(plain(" ".join(cell.split())) for cell in (name, label, chance, reason)), sep="\t")


def _label(verdict: Verdict) -> Text:
    return Text(verdict.label, f"bold {_LABEL_COLOURS[verdict.label]}")


def _coloured(text: str, marks: Iterable[tuple[Span | None, Relation | None]]) -> Text:
    shown = plain(text.replace("\r", " "))  # of the same length, so that the spans still fit
    for span, relation in marks:
        if span:
            shown.stylize(f"bold underline {_LINK_COLOURS[relation]}", span.start, span.end)
    return shown


def _link(link: Link) -> Text:
    words = " / ".join(" ".join(span.text.split()) for span in (link.premise, link.hypothesis) if span)
    name = link.relation or ("only in the premise" if link.premise else "only in the hypothesis")
    return Text.assemble((name, _LINK_COLOURS[link.relation]), ": ", plain(words))
