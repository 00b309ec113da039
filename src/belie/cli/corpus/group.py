"""belie corpus"""

import typer

from belie.cli.corpus import audit, augment, convert, generate, repair, translate

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Work on corpora of sentence pairs.\n\nExample: belie corpus audit SICK.txt --html audit.html",
)
app.command()(audit.audit)
app.command()(repair.repair)
app.command()(convert.convert)
app.command()(translate.translate)
app.command()(augment.augment)
app.command()(generate.generate)
