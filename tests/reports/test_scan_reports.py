from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from belie.core.findings import Comparison, Coverage, DocumentSummary, Finding, Kind, Passage, Report, Skipped
from belie.core.records import Span
from belie.reports.marking import pieces
from belie.reports.pages import scan_page, write_page
from belie.reports.terminal import print_report
from belie.reports.workpaper import workpaper

MARKUP = "<img src=x onerror=\"document.title='run'\"><script>document.title='run'</script> We run 14 depots."
FORMULA = '=HYPERLINK("x") \x1b[2J is [bold]closed[/bold].'


@pytest.fixture
def report(tmp_path):
    file = tmp_path / "annual report #1.pdf"
    file.touch()
    start = MARKUP.index("14")
    prose = Passage(str(file), 2, None, "<b>Network</b>", MARKUP, (Span.of(MARKUP, start, start + 2),))
    row = Passage(
        str(file),
        7,
        None,
        "",
        "Depots | 12 | 11",
        (Span(9, 11, "12"),),
        ("", "2025", "2024"),
        ("Depots", "12", "11"),
    )
    odd = Passage(str(file), 9, None, "", FORMULA)
    return Report(
        findings=(
            Finding("0123456789", Kind.FIGURE, 0.9, "Page 2 gives 14; page 7 gives 12.", (prose, row)),
            Finding("abcdef0123", Kind.STATEMENT, 0.6, "{=1+1}", (odd, prose)),
        ),
        documents=(DocumentSummary(str(file), "en", 9, 40),),
        skipped=(Skipped(str(file), 5, "no text layer"),),
        coverage=Coverage(40, 12, 3, 2, 1, 4, 20, 1),
        comparisons=(Comparison(Kind.TOTAL, True, 1.0, "5 + 7 = 12", (row,)),),
    )


@pytest.fixture
def opened(report, page, tmp_path):
    target = tmp_path / "findings.html"
    write_page(scan_page(report, saved_at=target), target)
    page.goto(target.as_uri())
    return page


def test_markup_in_a_document_stays_text(opened):
    assert opened.title() == "2 findings in 1 document · belie"
    assert opened.locator("blockquote").first.inner_text() == MARKUP
    assert opened.locator("img, script, b").count() == 0


def test_the_page_marks_words_and_shows_a_row_under_its_headers(opened):
    card = opened.locator("#finding-0123456789")
    assert card.locator("mark").all_inner_texts() == ["14", "12"]
    assert card.locator("th").all_inner_texts() == ["", "2025", "2024"]
    assert card.locator("a").last.get_attribute("href") == "annual%20report%20%231.pdf#page=7"
    assert "page 5: no text layer" in opened.locator(".warning").inner_text()


def test_a_filter_hides_its_kind(opened):
    opened.get_by_label("One figure, two values").uncheck()
    assert [card.is_visible() for card in opened.locator("article").all()] == [False, True]


def test_the_terminal_gives_a_document_no_control(report, capsys):
    print_report(report)
    printed = capsys.readouterr().out
    assert "\x1b" not in printed
    assert "[bold]closed[/bold]" in printed
    assert "page 7: Depots | 2025: 12 | 2024: 11" in printed
    assert "Held back 1 doubtful finding" in printed


def test_the_workpaper_lists_ties_that_agree_and_holds_no_formula(report):
    saved = workpaper(report)
    book = CalamineWorkbook.from_filelike(BytesIO(saved))
    assert book.get_sheet_by_name("Checks", load_merged_cells=False).to_python()[1][:3] == [
        "agrees",
        "total",
        "5 + 7 = 12",
    ]
    assert book.get_sheet_by_name("Findings", load_merged_cells=False).to_python()[2][3] == "{=1+1}"
    with ZipFile(BytesIO(saved)) as parts:
        assert not any(b"<f" in parts.read(name) for name in parts.namelist() if "worksheets/" in name)


@given(st.text(max_size=20), st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)), max_size=4))
def test_pieces_spell_the_text_however_spans_overlap(text, ends):
    spans = [Span.of(text, *sorted(pair)) for pair in ends]
    flags = [marked for piece, marked in pieces(text, spans) for _ in piece]
    assert "".join(piece for piece, _ in pieces(text, spans)) == text
    assert flags == [any(span.start <= at < span.end for span in spans) for at in range(len(text))]
