import textwrap
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from belie.documents.document import Document

SENTENCES = [
    "Městská knihovna půjčila v loňském roce čtenářům více než 84 000 knih a časopisů.",
    "Pobočka v Žižkově ulici zůstává kvůli opravě střechy až do září zavřená.",
    "Ředitelka děkuje všem dobrovolníkům.",
]
ROWS = [("Roof", ("4,200", "3,900")), ("Youth club", ("", "1,150")), ("Total", ("4,200", "5,050"))]


def texts(document):
    return [statement.text for statement in document.statements]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250", "iso-8859-2"])
def test_any_usual_encoding(read, encoding):
    document = read("a.txt", " ".join(SENTENCES).encode(encoding))
    assert (texts(document), document.language) == (SENTENCES, "cs")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("lines", [SENTENCES, textwrap.wrap(" ".join(SENTENCES), 45)])
def test_wrapped_or_one_sentence_a_line(read, lines, line_end):
    assert texts(read("a.txt", line_end.join(lines))) == SENTENCES


@pytest.mark.parametrize("name", ["a.txt", "a.html"])
def test_accents_saved_apart_and_hard_spaces(read, name):
    text = normalize("NFD", " ".join(SENTENCES)).replace(" ", "\xa0")
    assert texts(read(name, text)) == SENTENCES


def test_offsets_allow_for_accents_saved_apart():
    sentences = [normalize("NFD", sentence) for sentence in SENTENCES]
    text = " ".join(sentences)
    assert [text[slice(*each.source)] for each in Document.from_text(text).statements] == sentences


def test_markdown_keeps_lines_headings_and_offsets():
    text = "# Report\n\n## Costs\n\nRent **rose**. Heating\nfell by [half](a.md).\n\n- No ~~big~~ change.\n"
    statements = Document.from_text(text).statements
    assert [(s.line, s.block.headings, text[slice(*s.source)]) for s in statements] == [
        (5, ("Report", "Costs"), "Rent **rose**."),
        (5, ("Report", "Costs"), "Heating\nfell by [half](a.md)."),
        (8, ("Report", "Costs"), "No ~~big~~ change."),
    ]
    assert [s.text.split() for s in statements[1:]] == [["Heating", "fell", "by", "half."], ["No", "change."]]


@pytest.mark.parametrize(
    "typed",
    [
        "|Item|2025|2024|\n|-|-|-|\n|Roof|4,200|3,900|\n|Youth club||1,150|\n|**Total**|4,200|5,050|",
        "|Item|2025|2024|\n|Roof|4,200|3,900|\n|Youth club||1,150|\n|Total|4,200|5,050|",
        "Item\t2025\t2024\nRoof\t4,200\t3,900\nYouth club\t\t1,150\nTotal\t4,200\t5,050",
        "Item         2025    2024\nRoof        4,200   3,900\nYouth club          1,150\n"
        "-------------------------\nTotal       4,200   5,050",
    ],
)
def test_tables_however_typed(typed):
    text = f"Grants in pounds\n\n{typed}\n\nThat is all."
    document = Document.from_text(text)
    [table] = [block.table for block in document.blocks if block.table]
    assert (table.caption, table.corner, table.headers) == ("Grants in pounds", "Item", ("2025", "2024"))
    assert [(row.label, row.cells) for row in table.rows] == ROWS
    assert all(row.label in text.splitlines()[row.line - 1] for row in table.rows)
    assert (document.statements[-1].text, document.statements[-1].line) == (
        "That is all.",
        text.count("\n") + 1,
    )


def test_two_spaces_after_a_stop_make_no_table():
    document = Document.from_text("Sales rose.  Costs fell to 40 in the\nyear before.  Nobody knows why.")
    assert len(texts(document)) == 3


WORDS = st.lists(
    st.sampled_from(["Rent", "rose", "4.5", "Mio.", "🚲", "end.", "\n", "\n\n", "\r\n", "fell,"])
)


@given(WORDS.map(" ".join))
def test_every_sentence_points_at_its_own_words(text):
    for statement in Document.from_text(text, language="en").statements:
        if not statement.row:
            assert text[slice(*statement.source)].split() == statement.text.split()
