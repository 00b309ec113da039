"""A corpus audit on a terminal and as a page."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby

from rich.table import Table

from belie.core.verdicts import Label
from belie.language.words import words
from belie.reports.marking import Piece, pieces
from belie.reports.pages import render
from belie.reports.terminal import console, indented, plain
from belie.reports.wording import counted
from belie.workbench.auditing.results import LIKELY, Audit, Kind, Problem

_TERMINAL_EXAMPLES, _TERMINAL_WORDS, _TERMINAL_CHARACTERS = 5, 5, 300
_ONE_WORD_CLASSES = {
    Label.ENTAILMENT: "easy entailments",
    Label.CONTRADICTION: "easy contradictions",
    Label.NEUTRAL: "neutrals",
}
_SCORE_BINS, _POOR_AGREEMENT = 10, 0.45


def print_audit(audit: Audit) -> None:
    out, table = console(), Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    for title, line in _summary(audit).items():
        table.add_row(title, plain(line))
    out.print(plain(_headline(audit), "bold"), "", table, sep="\n")
    for number, problem in enumerate(_likely(audit)[:_TERMINAL_EXAMPLES], 1):
        out.print()
        out.print(plain(f"{number}. Pair {problem.id}, score {problem.score:.2f}", "bold red"))
        for line in (f"A: {problem.premise}", f"B: {problem.hypothesis}"):
            cut = "…" if len(line) > _TERMINAL_CHARACTERS else ""
            indented(plain(line[:_TERMINAL_CHARACTERS] + cut, "cyan"), 3)
        indented(plain(problem.reason), 3)
    if audit.problems:
        out.print("\n--html FILE shows examples of each kind, and --json lists every problem.")


def audit_page(audit: Audit) -> str:
    scores = Counter(min(int(p.score * _SCORE_BINS), _SCORE_BINS - 1) for p in audit.problems_of(Kind.LABEL))
    rules = Counter((pair.rule, pair.expected) for pair in audit.one_word_apart)
    agreeing = Counter(
        (pair.rule, pair.expected) for pair in audit.one_word_apart if pair.label == pair.expected
    )
    examples = {(pair.rule, pair.expected): pair for pair in reversed(audit.one_word_apart)}
    return render(
        "audit.html",
        audit=audit,
        headline=_headline(audit),
        summary=_summary(audit),
        likely=_likely(audit),
        scores={
            f"{at / _SCORE_BINS:.1f} to {(at + 1) / _SCORE_BINS:.1f}": scores[at]
            for at in range(_SCORE_BINS - 1, 0, -1)
        },
        rules=[(examples[key], count, agreeing[key]) for key, count in rules.most_common()],
        sides=lambda problem: _marked_sides(problem, audit),
    )


def _headline(audit: Audit) -> str:
    return f"Audit of {audit.corpus}: {counted(audit.pairs, 'pair')}"


def _likely(audit: Audit) -> list[Problem]:
    return [problem for problem in audit.problems_of(Kind.LABEL) if problem.score >= LIKELY]


def _summary(audit: Audit) -> dict[str, str]:
    kinds = Counter(problem.kind for problem in audit.problems)
    one_word = Counter(pair.expected for pair in audit.one_word_apart)
    classes = {name: one_word[label] for label, name in _ONE_WORD_CLASSES.items()}
    sources = {f"from the {source}": count for source, count in audit.backward_from.items()}
    leaks = {
        "pairs stand in two splits": kinds[Kind.LEAK],
        "share a premise across splits": audit.shared_premises,
    }
    lines = {
        "Judge": _judge_line(audit),
        "Left out": f"{counted(audit.blank, 'pair')} with an empty text" if audit.blank else "",
        "Labels": _listed(audit.labels),
        "Wrong labels": f"{len(_likely(audit)):,} likely, of {kinds[Kind.LABEL]:,} ranked",
        "Directions": _listed(audit.directions) or "no pair has a label for the way back",
        "The way back": _listed(sources),
        "Asymmetric": _with_parts(
            kinds[Kind.ASYMMETRIC], {str(cause): n for cause, n in audit.causes.items()}
        ),
        "One word apart": _with_parts(len(audit.one_word_apart), classes),
        "Duplicates": _with_parts(audit.repeats, {"pairs disagree with their repeat": kinds[Kind.DUPLICATE]}),
        "Leaks": _listed(leaks) or "none",
        "Hypothesis alone": "; ".join(_shortcuts(audit)),
    }
    return {title: line for title, line in lines.items() if line}


def _judge_line(audit: Audit) -> str:
    if audit.judge_agreement is None:
        return "not asked, so only rules, votes and other pairs speak against a label"
    hint = (
        "; if the file numbers its labels, check their order"
        if audit.judge_agreement < _POOR_AGREEMENT
        else ""
    )
    return f"agrees with {audit.judge_agreement:.0%} of the labels, in the {audit.reading} reading{hint}"


def _shortcuts(audit: Audit) -> Iterator[str]:
    if found := audit.hypothesis_only:
        yield f"predicts {found.accuracy:.0%} of the labels (the commonest is {found.majority_accuracy:.0%})"
        for label, giveaways in groupby(found.words, lambda giveaway: giveaway.label):
            yield f"{label}: " + ", ".join(giveaway.word for giveaway in list(giveaways)[:_TERMINAL_WORDS])


def _listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)


def _with_parts(total: int, parts: Mapping[str, int]) -> str:
    return f"{total:,}: {_listed(parts)}".removesuffix(": ") if total else "none"


def _marked_sides(problem: Problem, audit: Audit) -> Iterator[list[Piece]]:
    """Each sentence, with the words marked that the other lacks, if those are the fewer."""
    for text, other in ((problem.premise, problem.hypothesis), (problem.hypothesis, problem.premise)):
        own, theirs = words(text, audit.language), {word.lemma for word in words(other, audit.language)}
        new = [word.span for word in own if word.lemma not in theirs]
        yield pieces(text, new if 2 * len(new) <= len(own) else ())
