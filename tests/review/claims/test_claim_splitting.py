from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from belie import Document
from belie.review.claims.checking import assertions_in
from belie.review.claims.splitting import claims_in, lay_out


def claimed(text, language=None):
    document = Document.from_text(text, language=language)
    spans = lay_out(document)[1]
    return [spans[statement.index].text for statement in claims_in(document)]


@pytest.mark.parametrize(
    ("language", "around", "claim"),
    [
        (
            "en",
            "Hello! Thanks for asking. {} Would you like more? Let me know if I can help.",
            "The shop opens at nine.",
        ),
        (
            "en",
            "Sure! Here is a summary of the article:\n\n{}\n\nI hope this helps!",
            "Yes, refunds take five days.",
        ),
        ("en", "Good morning, Anna! Great question. {} Have a nice day!", "No refunds are given."),
        (
            "de",
            "Guten Tag! Vielen Dank für Ihre Frage. {} Kann ich sonst helfen?",
            "Der Laden öffnet um neun Uhr.",
        ),
        ("de", "Hallo zusammen! {}\n\nMit freundlichen Grüßen", "Der Versand ist kostenlos."),
        ("cs", "Dobrý den! Děkuji za dotaz. {} Mohu ještě pomoci?", "Obchod otevírá v devět hodin."),
    ],
)
def test_greetings_and_questions_are_no_claims(language, around, claim):
    assert claimed(around.format(claim), language) == [claim]


def test_list_items_and_table_rows_are_claims_and_headings_are_not():
    text = "# Prices\n\nThe facts:\n\n- Tea costs £2.\n- Cake is **free**.\n\n"
    text += "| Item | Price |\n|---|---|\n| Soup | £4 |\n"
    found = claimed(text)
    assert found[:2] == ["Tea costs £2.", "Cake is **free**."]
    assert len(found) == 3 and "Soup | £4" in found[2]


def test_a_pointer_to_the_sources_is_not_part_of_what_is_claimed():
    [assertion] = assertions_in(Document.from_text("According to the article, the dam holds."))
    assert assertion.text == "the dam holds."


PARTS = st.sampled_from(
    [
        "The 🚲 costs 3.5 euros.",
        "It is **new**.",
        "Why?",
        "Hi!",
        "- a bell rings",
        "# Title",
        "A &amp; B won.",
        "x\u00a0y z.",
    ]
)
GAPS = st.sampled_from([" ", "  ", "\n", "\n\n", "\r\n", "\r\n\r\n", "\t"])


@given(st.lists(st.tuples(GAPS, PARTS), max_size=8))
def test_claims_are_untouched_stretches_of_the_text_in_order(parts):
    text = "".join(gap + part for gap, part in parts)
    whole, spans = lay_out(Document.from_text(text, language="en"))
    assert whole == text
    assert all(span.text == text[span.start : span.end] and span.text.strip() for span in spans)
    assert all(one.end <= other.start for one, other in pairwise(spans))
