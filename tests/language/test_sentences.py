import pytest
from hypothesis import given
from hypothesis import strategies as st

from belie.language.detection import detect_language
from belie.language.knowledge import Language
from belie.language.sentences import split_sentences

# A bar stands where a sentence ends.
TEXTS = [
    ("de", "Am 9. Mai zahlte die Bank ca. 3 Mio. Euro.| Im 2. Quartal sank der Gewinn."),
    ("de", "Der Umsatz betrug 4 Mio.| Die Kosten lagen bei 800 Tsd. Euro (i. V. 750 Tsd. Euro)."),
    (
        "de",
        "Das gilt gem. Abs. 2 Nr. 1 z. B. für Dr. Ott.| Sie endet am 31. Dezember 2024.| Kosten fallen an.",
    ),
    ("de", "Die Frist endet am 30.06.2025.| Verträge laufen weiter."),
    ("cs", "Ve 2. čtvrtletí činily tržby 5 mil. Kč.| Zisk klesl."),
    ("cs", "Platí od 1. 1. 2025 podle zákona č. 89/2012 Sb. a čl. 4 odst. 2.| Smlouvu podepsal Ing. Novák."),
    ("cs", "Dodavatelem je Lípa s.r.o. se sídlem v Brně.| Příspěvek činí 500 Kč.| Zaměstnanec jej vrátí."),
    ("en", "Dr. Lee of Acme Inc. paid approx. $4.5 million in the U.S. last year.| It was No. 1."),
    ("en", "We sell in the U.S.| The rest goes to Mr. J. Smith."),
    ("en", 'She asked, "Why?"| He left!| Nobody knew.'),
    ("en", "It closed in 1998.| 240 jobs went."),
    ("en", "It is a simple story.|It ends at Amazon.com today."),
    ("en", "A title\n\n|The text begins."),
]


@pytest.mark.parametrize(("language", "marked"), TEXTS)
def test_sentences_end_where_marked(language, marked):
    spans = split_sentences(marked.replace("|", ""), Language(language))
    assert [span.text for span in spans] == [sentence.strip() for sentence in marked.split("|")]


PIECES = ["Dr.", "9.", "Mai", "The", "word", " ", " ", ".", "?", "\n", "\n\n", "🚲", '"', "(", "Mio."]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(Language))
def test_spans_hold_all_of_the_untouched_text_in_order(text, language):
    spans = split_sentences(text, language)
    assert all(text[span.start : span.end] == span.text == span.text.strip() != "" for span in spans)
    assert "".join("".join(span.text for span in spans).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The fee is not refundable."),
        ("en", "Mr Dvořák and Ms Müller signed the lease."),
        ("de", "Der Umsatz stieg deutlich."),
        ("cs", "Poplatek není vratný."),
        ("cs", "Trzby se v roce 2024 zvysily o deset procent."),
    ],
)
def test_language_is_detected(language, text):
    assert detect_language(text) == language


def test_a_title_after_a_lost_space_opens_its_sentence():
    text = "They sweep the cellar.Mrs. Vole sweeps the stairs."
    found = [span.text for span in split_sentences(text, Language.ENGLISH)]
    assert found == ["They sweep the cellar.", "Mrs. Vole sweeps the stairs."]
