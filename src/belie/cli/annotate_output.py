"""What the annotation commands print."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from belie.cli.corpus.options import tally
from belie.cli.scores import aligned, decimal, link_summary
from belie.reports.terminal import console, plain
from belie.reports.wording import counted

if TYPE_CHECKING:
    from belie.annotation.pull import Pulled
    from belie.annotation.push import Pushed
    from belie.evaluation.agreement import Agreement


def print_lines(lines: Iterable[str]) -> None:
    console().print(plain("\n".join(lines)), soft_wrap=True)


def pushed_lines(result: Pushed) -> Iterator[str]:
    added = f"Added {counted(result.added, 'task')}." if result.added else "All were there already."
    yield f"Campaign {result.campaign}: {counted(result.pairs, 'pair')}. {added}"
    if result.left_out:
        yield f"Left out {counted(result.left_out, 'pair')} with an empty text or no subject to open with."
    rows = [
        [one.annotator or "anybody", f"{one.pairs:,}", f"{one.added:,}", one.url] for one in result.packages
    ]
    yield from ("", *aligned([["package for", "pairs", "new", "address"], *rows]))


def pulled_lines(result: Pulled) -> Iterator[str]:
    if result.file:
        yield (
            f"Wrote {counted(result.pairs, 'pair')} to {result.file}: {result.done:,} done, "
            f"{result.ties:,} tied, {result.open:,} not answered yet."
        )
    if result.set_aside_in:
        yield f"Set aside {counted(result.bad_translations, 'bad translation')} in {result.set_aside_in}."
    yield from tally("Not counted as answers", result.not_counted)
    if result.turned:
        yield f"Turned round {counted(result.turned, 'relation')} drawn from the hypothesis."
    if result.suggested:
        yield "Annotators saw the judge's suggestions; the column `suggested` records it."
    if result.unknown:
        yield (
            f"Not pushed from here: {counted(result.unknown, 'pair')}. To get back ids, columns and "
            "practice answers, give the pushed file with --corpus."
        )
    if result.ties:
        yield f"To have the ties settled: belie annotate push {result.file} --ties --annotator EMAIL"
    if not (result.file or result.set_aside_in):
        yield f"Campaign {result.campaign} has only practice so far. {len(result.practice)} have begun it."
    if result.progress:
        rows = [[one.annotator, f"{one.answered:,}", f"{one.assigned:,}"] for one in result.progress]
        yield from ("", *aligned([["annotator", "answered", "assigned"], *rows]))
    for annotator, breaches in groupby(
        sorted(result.breaches, key=lambda one: one.annotator), lambda one: one.annotator
    ):
        yield from ("", f"Against the instructions, by {annotator}:")
        yield from (f"  pair {one.id} ({one.place}): {one.reason}" for one in breaches)
    for told in result.practice:
        yield from ("", f"Practice of {told.annotator}: {told.right} of {told.answered} right.")
        for mistake in told.mistakes:
            yield from (f"  {mistake.premise} / {mistake.hypothesis}", f"    {mistake.why}")


def agreement_lines(result: Agreement) -> Iterator[str]:
    alpha = decimal(result.alpha, ".4f")
    yield f"Krippendorff's alpha  {alpha} ({result.scale}) on {counted(result.pairs, 'pair')}"
    if result.complete_pairs:
        yield (
            f"Fleiss' kappa         {decimal(result.fleiss_kappa, '.4f')} on "
            f"{counted(result.complete_pairs, 'pair')} with {result.answers_a_pair} answers"
        )
    if result.links:
        yield f"Spans and relations   {link_summary(result.links)}"
    if result.left_out:
        yield f"Left out              {counted(result.left_out, 'pair')} with fewer than two answers"
    if result.annotators:
        is_paid = any(one.hourly_pay is not None for one in result.annotators)
        rows = [["annotator", "answered", "waiting", "with the rest", "median seconds", "hourly pay"]] + [
            [
                one.annotator,
                f"{one.answered:,}",
                decimal(one.waiting, ","),
                decimal(one.with_the_rest, ".1%"),
                decimal(one.median_seconds, ".1f"),
                decimal(one.hourly_pay),
            ]
            for one in result.annotators
        ]
        yield from ("", *aligned(rows if is_paid else [row[:-1] for row in rows]))
    if result.cohen:
        rows = [[" and ".join(one.annotators), f"{one.pairs:,}", decimal(one.kappa)] for one in result.cohen]
        yield from ("", *aligned([["annotators", "pairs", "Cohen's kappa"], *rows]))
