"""belie annotate"""

import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from belie.annotation.design import PACKAGE_SIZE, Task
from belie.cli.corpus.options import CorpusArgument
from belie.cli.corpus_options import ColumnOption, LabelsOption, SheetOption, SplitOption, open_corpus
from belie.cli.options import JsonOption, LanguageOption, print_json

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Have pairs labelled by people, in Label Studio.\n\nExample: belie annotate start",
)

UrlOption = Annotated[
    str | None,
    typer.Option(
        "--url",
        metavar="ADDRESS",
        help="A team's own Label Studio, as in LABEL_STUDIO_URL. Its token goes in LABEL_STUDIO_API_KEY.",
    ),
]
NameOption = Annotated[
    str | None,
    typer.Option("--name", metavar="NAME", help="The campaign. A push names it after the corpus's file."),
]


@app.command()
def start(
    port: Annotated[
        int | None, typer.Option("--port", metavar="N", help="By default the last one used, or 8080.")
    ] = None,
) -> None:
    """Run a private Label Studio on this machine, installing it first if need be.

    Example: belie annotate start --port 8081
    """
    from belie.annotation.studio.running import home, start

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print("Starting Label Studio. The first start takes a minute or two.", file=sys.stderr)
    with suppress(KeyboardInterrupt), start(port=port) as studio:
        print(f"Address     {studio.url}\nLogin       {studio.email}\nPassword    {studio.password}")
        print(f"Invitation  {studio.invitation}\nData        {home()}", flush=True)
        print("Annotators sign up through the invitation. Press Ctrl+C to stop.", file=sys.stderr)
        studio.wait()
    print("Label Studio has stopped. Its data is kept.", file=sys.stderr)


@app.command()
def push(
    corpus: CorpusArgument,
    annotator: Annotated[
        list[str] | None,
        typer.Option("--annotator", "-a", metavar="EMAIL", help="Who gets packages. May be repeated."),
    ] = None,
    name: NameOption = None,
    task: Annotated[
        Task,
        typer.Option(
            "--task", case_sensitive=False, help="Label pairs, rate them, or complete a hypothesis."
        ),
    ] = Task.LABEL,
    size: Annotated[int, typer.Option("--size", metavar="N", help="Pairs in a package.")] = PACKAGE_SIZE,
    answers: Annotated[
        int | None,
        typer.Option("--answers", metavar="N", help="Annotators for each pair: 1, or 3 for ratings."),
    ] = None,
    overlap: Annotated[
        float | None,
        typer.Option(
            "--overlap", metavar="SHARE", help="The share of pairs for one more annotator: 0.1 for labels."
        ),
    ] = None,
    both_directions: Annotated[
        bool, typer.Option("--both-directions", help="Ask for a label each way round.")
    ] = False,
    suggest: Annotated[
        bool, typer.Option("--suggest", help="Fill in the judge's answer. This biases annotators.")
    ] = False,
    practice: Annotated[
        bool, typer.Option("--practice", help="Push a short training package with known answers instead.")
    ] = False,
    ties: Annotated[
        bool, typer.Option("--ties", help="Push the ties of a pulled corpus, to be settled.")
    ] = False,
    review: Annotated[
        Path | None,
        typer.Option("--review", metavar="AUDIT", help="Push only the problems in this audit's JSON."),
    ] = None,
    language: LanguageOption = None,
    url: UrlOption = None,
    as_json: JsonOption = False,
    column: ColumnOption = None,
    labels: LabelsOption = None,
    split: SplitOption = None,
    sheet: SheetOption = None,
) -> None:
    """Cut a corpus into packages, one project each. Pushing again adds only what is missing.

    Example: belie annotate push pairs.csv -a first@example.org -a second@example.org --overlap 0.2
    """
    from belie.annotation.push import push
    from belie.cli.annotate_output import print_lines, pushed_lines

    result = push(
        open_corpus(corpus, column, labels, split, sheet),
        annotators=[email for given in annotator or () for email in given.split(",")],
        name=name,
        task=task,
        size=size,
        answers=answers,
        overlap=overlap,
        both_directions=both_directions,
        suggest=suggest,
        practice=practice,
        ties=ties,
        review=review,
        language=language,
        url=url,
    )
    print_json(result.to_dict()) if as_json else print_lines(pushed_lines(result))


@app.command()
def pull(
    output: Annotated[
        Path | None, typer.Argument(help="The corpus to write. By default NAME-annotated.jsonl.")
    ] = None,
    name: NameOption = None,
    export: Annotated[
        list[Path] | None,
        typer.Option(
            "--export", metavar="FILE", help="Read a JSON export instead of the server. May be repeated."
        ),
    ] = None,
    corpus: Annotated[
        Path | None,
        typer.Option(
            "--corpus", metavar="FILE", help="The corpus as it was pushed, if that was on another machine."
        ),
    ] = None,
    url: UrlOption = None,
    as_json: JsonOption = False,
    column: ColumnOption = None,
    labels: LabelsOption = None,
    sheet: SheetOption = None,
) -> None:
    """Fetch the answers, check them against the instructions and merge them into a corpus.

    Example: belie annotate pull labelled.jsonl
    """
    from belie.annotation.pull import pull
    from belie.cli.annotate_output import print_lines, pulled_lines

    pushed = open_corpus(corpus, column, labels, None, sheet) if corpus else None
    result = pull(output, name=name, exports=export or (), corpus=pushed, url=url)
    print_json(result.to_dict()) if as_json else print_lines(pulled_lines(result))


@app.command()
def agreement(
    corpus: Annotated[Path, typer.Argument(help="Pairs with several labels or ratings each.")],
    price: Annotated[
        float | None,
        typer.Option("--price", metavar="AMOUNT", help="What one answer earns, to show the hourly pay."),
    ] = None,
    as_json: JsonOption = False,
    column: ColumnOption = None,
    labels: LabelsOption = None,
    split: SplitOption = None,
    sheet: SheetOption = None,
) -> None:
    """Measure how far annotators agree, and how each of them is doing.

    Example: belie annotate agreement labelled.jsonl --price 0.05
    """
    from belie.cli.annotate_output import agreement_lines, print_lines
    from belie.evaluation.agreement import agreement

    result = agreement(open_corpus(corpus, column, labels, split, sheet), price=price)
    print_json(result.to_dict()) if as_json else print_lines(agreement_lines(result))
