"""Claims and their verdicts on a terminal."""

from rich.table import Table
from rich.text import Text

from belie.core.claims import Batch, Check, Claim, Standing
from belie.reports.terminal import console, indented, passage_text, plain
from belie.reports.wording import answer_title, claim_totals, tally_rows

_COLOURS = {Standing.SUPPORTED: "green", Standing.UNVERIFIED: "yellow", Standing.CONTRADICTED: "red"}


def print_check(check: Check) -> None:
    for number, claim in enumerate(check.claims, 1):
        _print_claim(number, claim, with_file=len(check.sources) > 1)
    console().print(Text(f"{claim_totals(check).capitalize()}.", "bold"))


def print_batch(batch: Batch) -> None:
    """Each answer with the claims that its sources do not support, then the chatbots side by side."""
    for answer in batch.answers:
        console().print(plain(answer_title(answer), "bold"))
        for number, claim in enumerate(answer.check.claims, 1):
            if claim.verdict is not Standing.SUPPORTED:
                _print_claim(number, claim, with_file=True)
    headers, *rows = tally_rows(batch)
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0))
    for column, header in enumerate(headers):
        longest = max(map(len, header.split()))
        table.add_column(header, justify="right" if column else "left", width=longest if column else None)
    table.columns[0].overflow = "fold"
    for row in rows:
        table.add_row(*map(plain, row))
    console().print("", table, sep="\n")


def _print_claim(number: int, claim: Claim, *, with_file: bool) -> None:
    title = Text(f"{number}. {claim.verdict.capitalize()}", f"bold {_COLOURS[claim.verdict]}")
    console().print(title + Text(f"  confidence {claim.confidence:.0%}", "not bold default"))
    indented(plain(" ".join(claim.text.split()), "bold"), 3)
    indented(plain(claim.reason), 3)
    for found in claim.evidence:
        indented(Text.assemble((f"{found.stance}, ", "dim"), passage_text(found, with_file=with_file)), 5)
    console().print()
