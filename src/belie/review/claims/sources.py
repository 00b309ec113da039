"""The documents that claims are checked against."""

from belie.documents.reading import Sources as Paths
from belie.documents.reading import read_documents
from belie.review.claims.index import Index


class Sources:
    """Files, folders or `Document`s, read and indexed once for any number of checks."""

    def __init__(self, paths: Paths, *, language: str | None = None) -> None:
        documents, skipped = read_documents(paths, language=language)
        self.files = tuple(document.file for document in documents)
        self.skipped = tuple(skipped)
        self.index = Index(documents)

    def __repr__(self) -> str:
        return f"Sources({', '.join(self.files)}: {len(self.index.entries)} statements)"
