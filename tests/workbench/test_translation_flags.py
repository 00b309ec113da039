import pytest
from hypothesis import given
from hypothesis import strategies as st

from belie.core.verdicts import Label, Reading
from belie.language.knowledge import Language
from belie.models.seq2seq import MOST_TOKENS
from belie.workbench.translating.checking import check_translations
from belie.workbench.translating.flags import Fault, text_flags
from belie.workbench.translating.senses import sense_flags
from belie.workbench.translating.sentences import _parts

DE, CS = Language.GERMAN, Language.CZECH
BOYS = "Two boys wait at the gate. They are not wearing coats."


@pytest.mark.parametrize(
    ("original", "translation", "language", "faults"),
    [
        (BOYS, "Zwei Jungen warten am Tor. Sie tragen keine Mäntel.", DE, ""),
        (BOYS, "Dva chlapci čekají u brány. Nemají kabáty.", CS, ""),
        (BOYS, "Zwei Jungen warten am Tor.", DE, "negation dropped"),
        (BOYS, "Dva chlapci čekají u brány.", CS, "negation dropped"),
        (BOYS, "Drei Jungen warten am Tor. Sie tragen keine Mäntel.", DE, "number"),
        (BOYS, "Chlapci čekají u brány. Nemají kabáty.", CS, "number"),
        (BOYS, "Dva chlapci čekají u brány. Mají na sobě kabáty.", CS, "negation"),
        ("The shop is open.", "Der Laden ist nicht geöffnet.", DE, "negation"),
        ("The two men shake hands.", "Die beiden Männer geben sich die Hand.", DE, ""),
        ("A shirtless man rows.", "Muž bez košile vesluje.", CS, ""),
        ("The fee is not refundable.", "Poplatek je nevratný.", CS, ""),
        ("It cost 1,250.5 euros.", "Es kostete 1.250,5 Euro.", DE, ""),
        ("It cost 1,250 euros.", "Es kostete 1,250 Euro.", DE, "number"),
        ("He has 3 sisters.", "Má tři sestry.", CS, ""),
        ("It opened on March 4, 1951.", "Es wurde am 4. März 1951 eröffnet.", DE, ""),
        ("It opened on March 4, 1951.", "Es wurde am 4. Mai 1951 eröffnet.", DE, "number"),
        ("A dog runs on the beach.", "Ein Hund läuft am Strand am Strand am Strand.", DE, "loop"),
        ("A swimmer rests by the pool.", "Ein Schwimmschwimmschwimmer ruht.", DE, "loop"),
        ("No, no, no, he said.", "Nein, nein, nein, sagte er.", DE, ""),
        ("A dog runs on the beach.", "A dog runs on the beach.", DE, "untranslated"),
        ("She reads Gone With The Wind.", "Sie liest Gone With The Wind.", DE, ""),
        ("A dog runs on the beach.", "", CS, "dropped"),
    ],
)
def test_what_one_text_shows(original, translation, language, faults):
    assert [flag.fault for flag in text_flags(original, translation, language)] == faults.split()


@given(st.integers(1, 999), st.integers(1, 999), st.sampled_from([DE, CS]))
def test_a_number_is_flagged_exactly_when_it_differs(before, after, language):
    translation = {DE: f"Im Stall stehen {after} Kühe.", CS: f"Ve chlévě stojí {after} krav."}[language]
    assert bool(text_flags(f"The barn holds {before} cows.", translation, language)) == (before != after)


@given(st.text(), st.text(), st.sampled_from([DE, CS]))
def test_every_flag_has_a_reason(original, translation, language):
    assert all(flag.reason for flag in text_flags(original, translation, language))


@given(st.lists(st.sampled_from(["▁a", "b", ","]), min_size=1, max_size=7), st.integers(1, 300))
def test_a_long_sentence_is_cut_into_parts_that_lose_nothing(pattern, times):
    parts = list(_parts(pattern * times))
    assert [token for part in parts for token in part] == pattern * times
    assert all(0 < len(part) <= MOST_TOKENS for part in parts)


@pytest.mark.parametrize(
    ("hypothesis", "is_flagged"), [("Současnost je malá.", True), ("Dárek je malý.", False)]
)
def test_a_shared_word_in_two_senses(hypothesis, is_flagged):
    originals = "An old man hands a present to a child.", "The present is small."
    translations = "Starý muž podává dítěti dárek.", hypothesis
    (flags,) = check_translations([(originals, translations, Label.NEUTRAL)], language=CS)
    reasons = [flag.reason for flag in flags if flag.fault is Fault.TWO_SENSES]
    assert [reason.split()[0] for reason in reasons] == ["“present”"] * is_flagged


def test_an_invented_translation():
    originals = "A baby is bathed in a sink.", "A baby is wet."
    translations = "Das Frühstück im Hotel war reichlich.", "Ein Baby ist nass."
    (flags,) = sense_flags([(originals, translations)], DE)
    assert flags == [(Fault.UNRELATED, "premise: it says something else")]


@pytest.mark.parametrize("label", [Label.ENTAILMENT, None])
def test_a_label_that_flips(label):
    originals = "A woman is sleeping in her bed.", "A woman is asleep."
    premise = "Eine Frau schläft in ihrem Bett."
    items = [
        (originals, (premise, text), label) for text in ("Eine Frau schläft.", "Eine Frau ist wach.", "")
    ]
    kept, flipped, blank = check_translations(items, language=DE, reading=Reading.STRICT)
    assert not kept
    assert Fault.LABEL_FLIP in {flag.fault for flag in flipped}
    assert [flag.fault for flag in blank] == [Fault.DROPPED]
