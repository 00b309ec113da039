"""belie corpus audit"""

from typing import Annotated

import typer

from belie.cli.corpus.options import CorpusArgument
from belie.cli.corpus_options import ColumnOption, LabelsOption, SheetOption, SplitOption, open_corpus
from belie.cli.options import (
    ClusterOption,
    DeviceOption,
    HtmlOption,
    JsonOption,
    LanguageOption,
    ModelOption,
    print_json,
)
from belie.core.files import check_output
from belie.core.verdicts import Reading


def audit(
    corpus: CorpusArgument,
    as_json: JsonOption = False,
    html: HtmlOption = None,
    no_judge: Annotated[
        bool, typer.Option("--no-judge", help="Run only the checks that need no model. Far quicker.")
    ] = False,
    reading: Annotated[
        Reading | None,
        typer.Option(
            case_sensitive=False, help="The labels' convention. Told from the labels when not given."
        ),
    ] = None,
    language: LanguageOption = None,
    model: ModelOption = None,
    device: DeviceOption = None,
    cluster: ClusterOption = None,
    column: ColumnOption = None,
    labels: LabelsOption = None,
    split: SplitOption = None,
    sheet: SheetOption = None,
) -> None:
    """Find likely wrong labels, one-way contradictions, repeats and leaks.

    Example: belie corpus audit SICK.txt --html audit.html
    """
    from belie.reports.audit import audit_page, print_audit
    from belie.reports.pages import write_page
    from belie.workbench.audit import audit

    if html:
        check_output(html, [corpus])
    pairs = open_corpus(corpus, column, labels, split, sheet)
    result = audit(
        pairs, judge=not no_judge, reading=reading, language=language, model=model, cluster=cluster
    )
    if html:
        write_page(audit_page(result), html, inputs=[corpus])
    if as_json:
        print_json(result.to_dict())
    else:
        print_audit(result)
