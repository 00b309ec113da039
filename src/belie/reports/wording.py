"""Phrases that every medium shares."""

from collections.abc import Iterable
from itertools import groupby

from belie.core.claims import Answer, Batch, Check, Standing
from belie.core.findings import Kind, Report, Skipped

KIND_NAMES = {
    Kind.FIGURE: "One figure, two values",
    Kind.TOTAL: "Total does not add up",
    Kind.DERIVED: "Does not follow from its inputs",
    Kind.DIRECTION: "Wrong direction",
    Kind.DATE: "Dates clash",
    Kind.COUNT: "Count does not match",
    Kind.STATEMENT: "Statements clash",
}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def headline(report: Report) -> str:
    found = counted(len(report.findings), "finding") if report.findings else "No findings"
    return f"{found} in {counted(len(report.documents), 'document')}"


def coverage_lines(report: Report) -> list[str]:
    """What was checked and what was not, so that "no findings" has a meaning."""
    done = report.coverage
    lines = [
        f"Read {counted(done.statements, 'statement')} and {counted(done.figures, 'figure')}.",
        f"Checked {counted(done.totals, 'total')}, {counted(done.derivations, 'derived figure')}, "
        f"{counted(done.ties, 'repeated figure')} and "
        f"{counted(done.sentence_pairs, 'pair')} of related sentences.",
    ]
    if done.figures_unchecked:
        lines.append(f"Found nothing to check {counted(done.figures_unchecked, 'figure')} against.")
    if done.doubtful:
        lines.append(f"Held back {counted(done.doubtful, 'doubtful finding')}; --all shows them.")
    if report.ignored:
        lines.append(f"Left out {counted(len(report.ignored), 'finding')} named in the ignore file.")
    return lines


def skipped_lines(skipped: Iterable[Skipped]) -> list[str]:
    lines = []
    for (file, reason), entries in groupby(skipped, lambda entry: (entry.file, entry.reason)):
        pages = [str(entry.page) for entry in entries if entry.page]
        where = f", page{'s' if len(pages) > 1 else ''} {', '.join(pages)}" if pages else ""
        lines.append(f"{file}{where}: {reason}")
    return lines


def claim_totals(check: Check) -> str:
    if not check.claims:
        return "no claims"
    verdicts = ", ".join(f"{count:,} {standing}" for standing, count in check.totals.items())
    return f"{counted(len(check.claims), 'claim')}: {verdicts}"


def answer_title(answer: Answer) -> str:
    by = f" by {answer.chatbot}" if answer.chatbot else ""
    return f"Answer {answer.id}{by}, {claim_totals(answer.check)}"


def tally_rows(batch: Batch) -> list[list[str]]:
    """The headers, then a row for each chatbot."""
    rows = [["Chatbot", "Answers", "Fully supported", "With a contradiction", "Claims"]]
    rows[0] += [standing.capitalize() for standing in Standing]
    for tally in batch.totals:
        counts = (tally.answers, tally.fully_supported, tally.with_contradiction, sum(tally.claims.values()))
        shares = (f"{tally.share(standing):.0%}" for standing in Standing)
        rows.append([tally.chatbot or "(unnamed)", *(f"{count:,}" for count in counts), *shares])
    return rows
