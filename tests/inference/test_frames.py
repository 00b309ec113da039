import pytest

from belie.inference.frames import closeness, frame, identifiers_differ, times_differ
from belie.language.knowledge import Language

EN, DE, CS = Language


def texts(words):
    return " ".join(word.span.text for word in words)


@pytest.mark.parametrize(
    ("text", "language", "subject", "predicate", "place", "negated"),
    [
        ("An old sailor is not mending nets on the pier.", EN, "old sailor", "mending", "pier", True),
        ("Der alte Matrose flickt am Hafen keine Netze.", DE, "alte Matrose", "flickt", "Hafen", True),
        ("Starý námořník opravuje sítě v přístavu.", CS, "Starý námořník", "opravuje", "přístavu", False),
    ],
)
def test_a_frame_says_who_does_what_and_where(text, language, subject, predicate, place, negated):
    found = frame(text, language)
    assert (texts(found.subject), texts(found.predicate), texts(found.place)) == (subject, predicate, place)
    assert found.negated is negated


def test_two_predicates_are_not_atomic():
    assert frame("A boy and a girl are rowing.", EN).atomic
    assert not frame("A boy is rowing and a girl is steering.", EN).atomic


def test_closeness_is_symmetric_and_falls_with_each_difference():
    first, *others = (
        frame(text, EN)
        for text in ("A boy rows a boat.", "A boy rows a canoe.", "A boy eats soup.", "Prices fell sharply.")
    )
    scores = [closeness(first, other) for other in others]
    assert 1 == closeness(first, first) > scores[0] > scores[1] > scores[2] == 0
    assert scores == [closeness(other, first) for other in others]


def test_other_times_and_identifiers_set_frames_apart():
    assert times_differ(frame("Sales rose in 2021.", EN), frame("Sales rose in May 2022.", EN))
    assert not times_differ(frame("Sales rose in 2021.", EN), frame("Sales rose in May 2021.", EN))
    assert identifiers_differ(frame("Room 12 is free.", EN), frame("Room 14 is free.", EN))
