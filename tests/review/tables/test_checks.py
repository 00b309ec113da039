from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from belie.core.findings import Kind
from belie.documents.document import Document
from belie.review.tables.checks import check_tables
from benchmarks.tables import is_found, samples, shown

SAMPLES = {sample.name: sample for sample in samples()}
# A doctor too many, whose gap is another figure of its column.
UNFOUND = {("small counts", "4")}


def markdown(rows):
    header, *body = (f"|{'|'.join(map(str, row))}|" for row in rows)
    return Document.from_text("\n".join([header, "|" + "-|" * len(rows[0]), *body]), language="en")


def spoilt(name, value):
    return next(document for wrong, _, document in SAMPLES[name].spoilt() if wrong == value)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sound_table_is_quiet_and_each_wrong_cell_is_one_finding(name):
    assert shown(SAMPLES[name].sound()) == []
    missed = {
        (name, value) for value, line, document in SAMPLES[name].spoilt() if not is_found(document, line)
    }
    assert missed <= UNFOUND


@pytest.mark.parametrize(
    ("name", "value", "kind", "working"),
    [
        ("one column", "6,520", Kind.TOTAL, "is 6,520, but its parts come to 6,025: 4,200 + 1,150 + 675."),
        ("two changes", "+16%", Kind.DERIVED, "is 16%, but the change from 55,800 to 61,400 is 10%."),
        ("invoice", "46", Kind.DERIVED, "is 740.00, but 46 times 18.50 is 851.00."),
        ("Veränderung", "+4,2 %", Kind.DIRECTION, "is 4.2%, but the change from 33.0 to 31.6 is -4.2%."),
    ],
)
def test_the_reason_gives_the_working(name, value, kind, working):
    [finding] = shown(spoilt(name, value))
    assert finding.kind is kind
    assert finding.reason.endswith(working)


def test_a_row_and_a_column_point_to_the_cell_where_they_cross():
    [finding] = shown(spoilt("both ways", "16"))
    assert "16" in {span.text for passage in finding.passages for span in passage.highlights}


def test_a_sum_that_its_neighbour_confirms_is_surer():
    [alone], [confirmed] = shown(spoilt("one column", "4,900")), shown(spoilt("total first", "1,390"))
    assert alone.confidence < confirmed.confidence


def test_what_agrees_is_listed_too():
    kinds = [found.kind for found in check_tables(SAMPLES["amounts and shares"].sound()) if found.agrees]
    assert kinds == [Kind.TOTAL, Kind.DERIVED]


PARTS = st.lists(st.tuples(*[st.integers(1000, 99_999)] * 2), min_size=3, max_size=9)


@given(PARTS)
@settings(max_examples=40)
def test_rounding_is_never_an_error(parts):
    totals = [sum(column) for column in zip(*parts, strict=True)]
    rows = [
        (label, f"{new / 1000:.1f}", f"{old / 1000:.1f}", f"{100 * (new / old - 1):.1f}%")
        for label, (new, old) in (*(("Item", pair) for pair in parts), ("Total", totals))
    ]
    assert shown(markdown([("€ million", "2025", "2024", "Change"), *rows])) == []


CELLS = st.sampled_from(
    [
        *(
            "",
            "",
            "-",
            "0",
            "0.0",
            "1",
            "2",
            "3",
            "12",
            "(4)",
            "-7",
            "100",
            "100%",
            "50 %",
            "> 100%",
            "1,234.5",
        ),
        *(
            "2024",
            "2025",
            "$",
            ")",
            "%",
            "n/a",
            "9" * 30,
            "1e9",
            "4 million",
            "½",
            "²",
            "1.",
            "|",
            "(1)",
            "*",
        ),
        *(
            "Total",
            "Total",
            "Change",
            "Share",
            "Price",
            "of which",
            "less",
            "Net",
            "Opening",
            "Closing",
            "in €",
        ),
    ]
)
GRIDS = st.lists(
    st.lists(st.tuples(CELLS, st.sampled_from([1, 1, 1, 2])), max_size=6), min_size=1, max_size=8
)


@given(GRIDS, st.sampled_from(["<table>", "\t", " | ", "   "]))
def test_any_grid_is_read_and_checked(grid, separator):
    if separator == "<table>":
        rows = ("".join(f"<td colspan={span}>{escape(text)}" for text, span in row) for row in grid)
        text = f"<table><tr>{'<tr>'.join(rows)}</table>"
    else:
        text = "\n".join(separator.join(text for text, _ in row) for row in grid)
    document = Document.from_text(text, language="en")
    for statement in (statement for statement in document.statements if statement.row):
        assert tuple(span.text for span in statement.cell_spans()) == statement.row.cells
        assert len(statement.row.cells) == len(statement.block.table.headers)
    for found in check_tables(document):
        assert 1 <= len(found.passages) <= 4
        assert 0 <= found.confidence < 1


@pytest.mark.parametrize("language", ["en", "de", "cs"])
@pytest.mark.parametrize("mark", ",.")
def test_a_mark_beside_whole_hundreds_groups_thousands_in_any_language(language, mark):
    rows = f"|Item|2025|2024|\n|-|-|-|\n|A|410|380|\n|B|725|640|\n||1{mark}335|1{mark}020|"
    (found,) = shown(Document.from_text(rows, language=language))
    assert "1,135" in found.reason
