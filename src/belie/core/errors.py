"""Errors that a user can act on. Each message gives the place, the cause and the remedy."""

from collections.abc import Iterator
from contextlib import contextmanager


class BelieError(Exception):
    """The commands print this as one message and exit with status 2."""


class InputError(BelieError):
    """A file, text or option cannot be used as given."""


class ModelError(BelieError):
    """A model cannot be fetched, built or trusted."""


@contextmanager
def needs_extra(extra: str, user: str) -> Iterator[None]:
    """Around the import of an optional library."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise BelieError(
            f'{user} needs {error.name}. Install belie with the {extra} extra: pip install ".[{extra}]" '
            "in its checkout."
        ) from error
