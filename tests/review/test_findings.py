from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from belie.core.errors import InputError
from belie.core.findings import Comparison, Kind, Passage
from belie.core.records import Span
from belie.review.findings import gather_findings
from belie.review.ignoring import read_ignore_file


def passage(text, page=1, mark=None):
    marks = (Span.of(text, text.index(mark), text.index(mark) + len(mark)),) if mark else ()
    return Passage("report.pdf", page, None, "", text, marks)


def clash(*passages, confidence=0.9, kind=Kind.FIGURE):
    return Comparison(kind, False, confidence, "They differ.", passages)


WRONG = passage("We run 14 depots.", 2, "14")


def test_one_error_against_five_places_is_one_finding():
    places = [
        passage(f"Our 12 depots serve region {name}.", page, "12") for page, name in enumerate("ABCDE", 3)
    ]
    (finding,) = gather_findings(clash(WRONG, place) for place in places)
    assert len(finding.passages) == 4
    assert {*finding.passages, *finding.related} == {WRONG, *places}


def test_two_wrong_numbers_in_one_sentence_are_two_findings():
    text = "We run 14 depots and 90 vans."
    found = gather_findings(
        [
            clash(passage(text, 2, "14"), passage("We have 12 depots.", 3, "12")),
            clash(passage(text, 2, "90"), passage("We have 70 vans.", 4, "70")),
        ]
    )
    assert len({finding.id for finding in found}) == 2


def test_an_id_survives_a_move_to_another_page_and_file():
    right = passage("We have 12 depots.", 3, "12")
    moved = [replace(side, file="draft-2.pdf", page=side.page + 5) for side in (right, WRONG)]
    edited = passage("We have 13 depots.", 3, "13")
    first, second, third = (
        gather_findings([clash(*sides)])[0].id for sides in ((WRONG, right), moved, (WRONG, edited))
    )
    assert first == second != third


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(7, 12), st.floats(0, 1)), max_size=12))
def test_findings_come_surest_first_and_lose_no_likely_passage(rows):
    clashes = [
        clash(passage(f"Left {a}."), passage(f"Right {b}."), confidence=chance) for a, b, chance in rows
    ]
    found = gather_findings(clashes)
    confidences = [finding.confidence for finding in found]
    assert confidences == sorted(confidences, reverse=True)
    shown = {side for finding in found for side in (*finding.passages, *finding.related)}
    assert {side for one in clashes if one.confidence >= 0.5 for side in one.passages} <= shown


@pytest.mark.parametrize(
    "saved",
    [
        b"0123456789  agreed with finance\n",
        b"# second draft\r\n\r\n0123456789: agreed with finance\r\n",
        b'Accepted findings\nid;note\n"0123456789";"agreed with finance"\n;\n',
        b"note,id,\nagreed with finance,0123456789,\n# later, abcdef0123\n",
        "0123456789\tagreed with finance".encode("utf-16"),
    ],
)
def test_an_ignore_file_is_read_as_people_save_it(tmp_path, saved):
    (tmp_path / "ignore").write_bytes(saved)
    assert read_ignore_file(tmp_path / "ignore") == {"0123456789": "agreed with finance"}


def test_a_mistyped_id_is_an_error_with_its_line(tmp_path):
    (tmp_path / "ignore").write_text("0123456789 fine\n01234 too short\n")
    with pytest.raises(InputError, match="line 2"):
        read_ignore_file(tmp_path / "ignore")
