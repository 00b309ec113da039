import gc
import weakref

from belie import Document
from belie.review.authors import author, circles
from belie.review.claims.checking import assertions_in
from belie.review.figures.reading import read_series

NOBODY = frozenset()


def test_documents_that_name_nobody_meet_all_of_a_few_authors():
    assert circles({"a": frozenset("a"), "b": frozenset("b"), "c": NOBODY}) == [["a", "b", "c"]]


def test_many_authors_are_kept_apart_and_a_short_name_joins_its_long_one():
    names = {letter: frozenset(letter) for letter in "abcdefghi"} | {"ax": frozenset("ax"), "?": NOBODY}
    assert circles(names) == [["a", "ax"], *([letter] for letter in "bcdefghi?")]


def test_what_is_derived_from_a_document_goes_with_it():
    document = Document.from_text("The depot employs 140 drivers.")
    assert read_series(document) is read_series(document)
    author(document), assertions_in(document)
    alive = weakref.ref(document)
    del document
    gc.collect()
    assert alive() is None
