"""Errors that a user can act on. Each message gives the place, the cause and the remedy."""


class BelieError(Exception):
    """The commands print this as one message and exit with status 2."""


class InputError(BelieError):
    """A file, text or option cannot be used as given."""


class ModelError(BelieError):
    """A model cannot be fetched, built or trusted."""
