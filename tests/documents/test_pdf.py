import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from belie.documents.blocks import BlockKind
from belie.documents.document import Document
from belie.documents.pdf.hyphens import LineJoiner
from belie.review.tables.checks import check_tables

LEFT = [
    "The harbour authority dredged the channel",
    "over the winter and opened two more berths",
    "for the ferries that serve the outer islands",
    "during the busy months of summer and the",
    "weeks of the autumn herring festival there.",
]
RIGHT = [
    "Freight through the northern terminal grew",
    "because the timber trade came back to the",
    "coast after several years in which it went",
    "by road to the larger ports further south",
    "and to the railway yard behind the town.",
]


def texts(document):
    return [statement.text for statement in document.statements]


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("Jahres-", "abschluss", "Jahresabschluss"),
        ("Ein-", "und Ausgaben", "Ein- und Ausgaben"),
        ("EU-", "Richtlinie", "EU-Richtlinie"),
        ("10-", "12 Tage", "10-12 Tage"),
    ],
)
def test_hyphen_at_a_line_end(pdf, first, second, joined):
    opening = "Der Vorstand berichtet der Versammlung in diesem Jahr auch über"
    pdf.lines(60, 200, f"{opening} {first}", f"{second} und über die Lage.")
    assert texts(pdf.read()) == [f"{opening} {joined} und über die Lage."]


def test_a_hyphen_stays_where_the_document_spells_the_word_so():
    join = LineJoiner(["our long-term debt", "the long-", "term plan"])
    assert join("the long-", "term plan") == "the long-term plan"


def test_columns_do_not_interleave(pdf):
    pdf.lines(60, 200, *LEFT)
    pdf.lines(290, 200, *RIGHT)
    assert texts(pdf.read()) == [" ".join(LEFT), " ".join(RIGHT)]


def test_a_dashed_list_beside_prose_is_no_table(pdf):
    pdf.lines(60, 200, *LEFT, *LEFT)
    for y in (200, 265):
        pdf.text(290, y, "–")
        pdf.lines(303, y, *RIGHT)
    assert texts(pdf.read()) == [" ".join(LEFT)] * 2 + [" ".join(RIGHT)] * 2


def test_a_sentence_runs_on_under_a_running_header(pdf):
    for number, lines in enumerate((LEFT[:3], LEFT[3:], RIGHT), 1):
        pdf.text(60, 40, "Harbour Trust annual report 2025", size=8)
        pdf.lines(60, 700 if number == 1 else 140, *lines)
        pdf.text(300, 810, f"Page {number}", size=8)
        pdf.turn()
    document = pdf.read()
    assert [(s.text, s.page) for s in document.statements] == [(" ".join(LEFT), 1), (" ".join(RIGHT), 3)]
    assert document.pages == 3


def test_headings_nest_by_their_type(pdf):
    pdf.text(60, 150, "Segments", size=16, bold=True)
    for y, name, lines in ((190, "Ferries", LEFT), (310, "Freight", RIGHT)):
        pdf.text(60, y, name, size=12, bold=True)
        pdf.lines(60, y + 22, *lines)
    assert [s.passage().section for s in pdf.read().statements] == [
        "Segments > Ferries",
        "Segments > Freight",
    ]


def test_a_table_keeps_caption_unit_headers_sparse_rows_and_footnotes(pdf):
    pdf.lines(60, 130, *LEFT)
    pdf.text(60, 220, "Key figures", bold=True)
    pdf.row(240, "in € million", "Q3 2025", "Q3 2024", "Change", bold=True)
    pdf.row(256, "Revenue", "1,204.5", "1,100.0", "9.5%")
    pdf.row(272, "Order book", "", "880.1", "")
    pdf.text(110.5, 268, "1", size=6)
    pdf.row(288, "Profit", "-12.0", "3.1", "< -100%")
    pdf.text(60, 312, "1 As at the end of the year", size=7)
    [table] = [block.table for block in pdf.read().blocks if block.table]
    assert (table.caption, table.corner) == ("Key figures", "in € million")
    assert table.headers == ("Q3 2025", "Q3 2024", "Change")
    assert [(row.label, row.cells, row.marks) for row in table.rows] == [
        ("Revenue", ("1,204.5", "1,100.0", "9.5%"), ()),
        ("Order book", ("", "880.1", ""), ("1",)),
        ("Profit", ("-12.0", "3.1", "< -100%"), ()),
    ]
    assert table.notes == ("1 As at the end of the year",)


def test_white_text_and_text_off_the_page_are_not_read(pdf):
    pdf.lines(60, 200, *LEFT)
    pdf.text(900, 300, "The channel is closed.")
    pdf.canvas.setFillColorRGB(1, 1, 1)
    pdf.text(60, 400, "The channel was never dredged.")
    assert texts(pdf.read()) == [" ".join(LEFT)]


def test_a_space_lost_before_a_number_is_put_back(pdf):
    pdf.text(60, 200, "The fleet carried over5,000 cars and 12 coaches.")
    assert texts(pdf.read()) == ["The fleet carried over 5,000 cars and 12 coaches."]


def test_list_items_lose_their_markers(pdf):
    for y, marker, lines in ((200, "(i)", LEFT), (275, "(ii)", RIGHT)):
        pdf.text(60, y, marker)
        pdf.lines(90, y, *lines)
    assert [(block.kind, block.marker, block.text) for block in pdf.read().blocks] == [
        (BlockKind.LIST_ITEM, "(i)", " ".join(LEFT)),
        (BlockKind.LIST_ITEM, "(ii)", " ".join(RIGHT)),
    ]


def test_a_scanned_page_is_listed_as_skipped(pdf):
    pdf.lines(60, 200, *LEFT)
    pdf.turn()
    pdf.canvas.drawImage(ImageReader(Image.new("L", (60, 80), 128)), 0, 0, 595, 842)
    [skipped] = pdf.read().skipped
    assert skipped.page == 2
    assert "no text layer" in skipped.reason


def test_a_real_balance_sheet_has_no_invisible_text(data):
    document = Document.from_file(data / "documents/de/Daimler_Truck_Holding_2023.pdf")
    tables = [block.table for block in document.blocks if block.table and block.page == 4]
    assert [(len(table.headers), len(table.rows)) for table in tables] == [(3, 8), (3, 17)]
    assert (document.language, document.pages) == ("de", 39)


@pytest.mark.parametrize(("total", "agrees"), [("3,495", True), ("3,945", False)])
def test_a_total_on_the_page_after_some_of_its_parts(pdf, total, agrees):
    for top, rows in (
        (600, [("Grant", "Amount"), ("Roof", "412"), ("Youth club", "236"), ("Choir", "97")]),
        (200, [("Allotments", "1,315"), ("Library", "880"), ("Pond", "555"), ("Total", total)]),
    ):
        for index, row in enumerate(rows):
            pdf.row(top + 16 * index, *row)
        pdf.turn()
    assert [found.agrees for found in check_tables(pdf.read())] == [agrees]
