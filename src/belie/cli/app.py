"""The `belie` command. Each subcommand imports its libraries only when it runs."""

from typing import Annotated

import typer

from belie.cli import annotate, check, judge, scan, serve, train
from belie.cli import eval as eval_command
from belie.cli.corpus import group as corpus
from belie.cli.endings import GuardedOutput, run

app = typer.Typer(
    cls=GuardedOutput,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(scan.scan)
app.command(cls=check.CheckCommand)(check.check)
app.command()(judge.judge)
app.command()(train.train)
app.command()(train.attention)
app.command("eval")(eval_command.evaluate)
app.command()(serve.serve)
app.add_typer(corpus.app, name="corpus")
app.add_typer(annotate.app, name="annotate")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"belie {version('belie')}")
        raise typer.Exit


@app.callback()
def belie(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Find contradictions in English, German and Czech text, and see why.

    Example: belie scan annual-report.pdf --html findings.html
    """


def main() -> None:
    run(app)
