"""The documents that claims are checked against."""

from functools import cached_property

from belie.documents.reading import Sources as Paths
from belie.documents.reading import read_documents
from belie.review.claims.index import Index


class Sources:
    """Files, folders or `Document`s, read and indexed once for any number of checks."""

    def __init__(self, paths: Paths, *, language: str | None = None) -> None:
        documents, skipped = read_documents(paths, language=language)
        self.files = tuple(document.file for document in documents)
        self.skipped = tuple(skipped)
        self.documents = tuple(documents)

    @cached_property
    def index(self) -> Index:
        return Index(self.documents)

    def __getstate__(self) -> dict[str, object]:
        """A cluster's worker builds its own index."""
        return {name: value for name, value in vars(self).items() if name != "index"}

    def __repr__(self) -> str:
        statements = sum(len(document.statements) for document in self.documents)
        return f"Sources({', '.join(self.files)}: {statements} statements)"
