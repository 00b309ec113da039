from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from belie.language.knowledge import Language
from belie.quantities import cursor
from belie.quantities.cells import is_nil, parse_cell, parse_table_unit
from belie.quantities.parsing import parse_quantities
from belie.quantities.vocabulary import vocabulary


def parse(line):
    return parse_quantities(line[3:], Language(line[:2]))


@pytest.mark.parametrize(
    ("line", "value", "unit", "hedge"),
    [
        ("en Sales were $4.2bn.", "4200000000", "USD", "none"),
        ("en A loss of $(12) million.", "-12000000", "USD", "none"),
        ("en It rose by 0.5 pp.", "0.5", "percentage_point", "none"),
        ("en The spread is 25 basis points.", "0.25", "percentage_point", "none"),
        ("en Mileage is 45p a mile.", "0.45", "GBP per mile", "none"),
        ("en Tickets cost fifteen pounds.", "15", "GBP", "none"),
        ("en The cat weighs fifteen pounds.", "15", "pound", "none"),
        ("en It took an hour and a half.", "1.5", "hour", "none"),
        ("en It took 2 hours and 15 minutes.", "135", "minute", "none"),
        ("en Three quarters of a million came.", "750000", "", "none"),
        ("en One in five agreed.", "20", "percent", "none"),
        ("en No more than half a dozen came.", "6", "", "at most"),
        ("en The parts add up to $90.", "90", "USD", "none"),
        ("en Our users number 3.6 million.", "3600000", "", "none"),
        ("en Children aged 12 or over may ride.", "12", "", "at least"),
        ("en It came within .8 miles.", "0.8", "mile", "none"),
        ("en Headcount stood at nine.", "9", "", "none"),
        ("de Der Umsatz betrug 1.250,5 Tsd. Euro.", "1250500", "EUR", "none"),
        ("de Es sind 12.740 TEUR.", "12740000", "EUR", "none"),
        ("de Es sind rund anderthalb Mrd. €.", "1500000000", "EUR", "about"),
        ("de Es gibt 30 Cent je Kilometer.", "0.3", "EUR per kilometer", "none"),
        ("de Es dauert eine Dreiviertelstunde.", "0.75", "hour", "none"),
        ("de Ein Darlehen über 5.000 Euro.", "5000", "EUR", "none"),
        ("de Es kamen über 5.000 Gäste.", "5000", "", "over"),
        ("de Jeder Fünfte stimmte zu.", "20", "percent", "none"),
        ("cs Tržby činily 1,25 mil. Kč.", "1250000", "CZK", "none"),
        ("cs Dluh je 3,2 mld. korun.", "3200000000", "CZK", "none"),
        ("cs Stálo to 915 tis. Kč.", "915000", "CZK", "none"),
        ("cs Přišel s pětadvaceti žáky.", "25", "", "none"),
        ("cs Vzrostla o dva procentní body.", "2", "percentage_point", "none"),
        ("cs Trvalo to necelé dvě a půl hodiny.", "2.5", "hour", "nearly"),
    ],
)
def test_amounts(line, value, unit, hedge):
    (amount,) = parse(line).amounts
    assert (amount.value, str(amount.unit), amount.hedge) == (Fraction(value), unit, hedge)


@pytest.mark.parametrize(
    "line",
    ["en It is $3-5 million.", "de Es sind zwischen 3 und 5 Mio. Dollar.", "cs Jde o 3 až 5 mil. USD."],
)
def test_a_range_shares_its_scale_and_unit(line):
    (amount,) = parse(line).amounts
    assert (amount.value, amount.upper, amount.unit.name) == (3 * 10**6, 5 * 10**6, "USD")


@pytest.mark.parametrize(
    "line",
    ["en It rose from 3 to 5 million.", "de Es stieg von 3 auf 5 Mio.", "cs Vzrostl ze 3 na 5 milionů."],
)
def test_a_change_is_no_range(line):
    assert [amount.value for amount in parse(line).amounts] == [3 * 10**6, 5 * 10**6]


@pytest.mark.parametrize(
    "line",
    [
        "en Room 12 takes A3 paper, as clause 4.2 of 2019 says.",
        "en We may march on, and no one will mind.",
        "en A third party flew the Boeing 737.",
        "de Laut § 12 Abs. 3 gilt Rechnung Nr. 4471 seit 2020.",
        "cs Pokoj č. 12 byl v roce 2020 prázdný.",
    ],
)
def test_years_and_identifiers_are_no_amounts(line):
    assert not parse(line).amounts


@pytest.mark.parametrize(
    ("line", "start", "end"),
    [
        ("en in the third quarter of calendar 2021", (2021, 7, 1), (2021, 9, 30)),
        ("en nine months ended September 30, 2021", (2021, 1, 1), (2021, 9, 30)),
        ("en from 3 to 5 May", (None, 5, 3), (None, 5, 5)),
        ("en in the nineties", (1990, 1, 1), (1999, 12, 31)),
        ("de im 1. Halbjahr 2020", (2020, 1, 1), (2020, 6, 30)),
        ("de vom 01.01.2022 bis zum 31.12.2026", (2022, 1, 1), (2026, 12, 31)),
        ("de im dritten Kalenderquartal", (None, 7, 1), (None, 9, 30)),
        ("cs ve 2. čtvrtletí roku 2023", (2023, 4, 1), (2023, 6, 30)),
        ("cs v únoru 2024", (2024, 2, 1), (2024, 2, 29)),
        ("cs v 80. letech", (1980, 1, 1), (1989, 12, 31)),
    ],
)
def test_periods(line, start, end):
    (period,) = parse(line).periods
    assert period.limits == (start, end)


@pytest.mark.parametrize(
    ("line", "minutes"),
    [
        ("en at a quarter to four in the afternoon", [945]),
        ("en open 9am-5pm", [540, 1020]),
        ("en The shop opens at nine.", [540]),
        ("de um halb acht", [450]),
        ("de von 9 bis 17.30 Uhr", [540, 1050]),
        ("cs ve čtvrt na osm", [435]),
        ("cs od 9 do 17 hodin", [540, 1020]),
    ],
)
def test_clock_times(line, minutes):
    assert [clock.minutes for clock in parse(line).clocks] == minutes


@pytest.mark.parametrize(
    ("cell", "caption", "language", "value", "unit"),
    [
        ("(1,204)", "In $ thousands", "en", -1204000, "USD"),
        ("12.5%", "in € million", "en", "12.5", "percent"),
        ("2021", "Employees", "en", 2021, ""),
        ("–1.204,5¹", "in Mio. €", "de", -1204500000, "EUR"),
        ("1 204", "v tis. Kč", "cs", 1204000, "CZK"),
    ],
)
def test_cells(cell, caption, language, value, unit):
    amount = parse_cell(cell, Language(language), parse_table_unit(caption, Language(language)))
    assert (amount.value, amount.unit.name) == (Fraction(value), unit)


def test_cells_without_one_amount():
    assert is_nil("–")
    assert parse_cell("Sales of 5 units", Language.ENGLISH) is None


def jumbles(language):
    """Strings of the grammar's own words, which reach far deeper than random text."""
    known = vocabulary(language)
    tables = known.hedges, known.units, known.anchors, *known.words.values()
    pieces = sorted({*known.openers, *(word for table in tables for word in table.first_words)})
    numbers = st.from_regex(r"[0-9]{1,4}([.,:/-][0-9]{1,4}){0,2}", fullmatch=True)
    piece = st.sampled_from(pieces) | numbers | st.sampled_from("-–/().,%$€½²٣0") | st.text(max_size=3)
    return st.lists(st.tuples(piece, st.sampled_from(" " * 3 + "\0")), max_size=12).map(
        lambda parts: "".join(piece + gap for piece, gap in parts).replace("\0", "")
    )


@pytest.mark.parametrize("language", list(Language))
def test_any_text_gives_spans_that_fit_and_do_not_overlap(language):
    @settings(max_examples=250)
    @given(jumbles(language))
    def check(text):
        end = 0
        for span in parse_quantities(text, language).spans:
            assert end <= span.start < span.end
            assert span.text == text[span.start : span.end]
            end = span.end
        parse_cell(text, language, parse_table_unit(text, language))

    check()


@pytest.mark.parametrize("language", list(Language))
@pytest.mark.parametrize(
    "piece", ["9", "1,", "1 ", "1-", "a-", "1 million ", "one hundred ", "eins", "sto ", "5 km "]
)
def test_work_grows_with_the_length_and_no_faster(language, piece, monkeypatch):
    looks, look = [], cursor.Text.__getitem__
    monkeypatch.setattr(cursor.Text, "__getitem__", lambda text, index: looks.append(0) or look(text, index))

    def work(repeats):
        looks.clear()
        parse_quantities.__wrapped__(piece * repeats, language)
        return len(looks)

    assert work(600) <= 11 * work(60) + 100


def test_a_name_of_a_digit_and_a_capital_m_is_no_amount():
    assert parse("en 3M won the case, and 3M's costs fell.").amounts == ()
    assert [amount.value for amount in parse("en It has 3M users and paid $4M.").amounts] == [3e6, 4e6]
