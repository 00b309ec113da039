"""The part of a corpus that goes back to annotators: a pull's ties, or an audit's problems."""

import json
from collections.abc import Sequence
from pathlib import Path

from belie.annotation.design import Design, Purpose, Task
from belie.annotation.items import Item, column
from belie.annotation.merging import CAMPAIGN, STATUS, Status
from belie.core.errors import InputError
from belie.core.files import StrPath
from belie.core.text import decode


def tied(items: Sequence[Item]) -> tuple[list[Item], Design]:
    """The ties, and the campaign that they go back into."""
    ties = [item for item in items if column(item.pair, STATUS) == Status.TIE]
    campaigns = {column(item.pair, CAMPAIGN) for item in ties}
    if len(campaigns) != 1:
        raise InputError(
            f"--ties: the corpus holds {'ties of several campaigns' if ties else 'no ties'}. "
            "Give a file as belie annotate pull wrote it."
        )
    both = any(vote.backward for item in ties for vote in item.pair.votes)
    return ties, Design(campaigns.pop(), Task.LABEL, both_directions=both, purpose=Purpose.TIES)


def audited(items: Sequence[Item], audit: StrPath) -> list[Item]:
    """The pairs that an audit found fault with. Its reasons name the labels, so annotators never see them."""
    try:
        ids = {str(problem["id"]) for problem in json.loads(decode(Path(audit).read_bytes()))["problems"]}
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        cause = error.strerror if isinstance(error, OSError) else "this is no audit"
        raise InputError(
            f"{audit}: {cause}. Make one with belie corpus audit CORPUS --json > FILE."
        ) from error
    if not ids:
        raise InputError(f"{audit}: the audit found no problems, so there is nothing to review.")
    if unknown := ids - {item.pair.id for item in items}:
        raise InputError(
            f"{audit}: the corpus has no pair {min(unknown)!r}. Push the corpus that was audited, with the "
            "same options."
        )
    return [item for item in items if item.pair.id in ids]
