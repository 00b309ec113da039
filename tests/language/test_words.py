import pytest
from hypothesis import given
from hypothesis import strategies as st

from belie.language.knowledge import Language
from belie.language.words import content_stems, words

EN, DE, CS = Language


@given(st.text(max_size=60), st.sampled_from(Language))
def test_spans_fit_the_text_in_order(text, language):
    spans = [word.span for word in words(text, language)]
    assert all(text[span.start : span.end] == span.text for span in spans)
    assert spans == sorted(spans)


@pytest.mark.parametrize(
    ("language", "text", "lemmas"),
    [
        (EN, "The firm's children were running in 2020.", ["firm", "child", "run"]),
        (DE, "Die Umsätze sind um 3,5 gestiegen.", ["umsatz", "steigen"]),
        (CS, "Tržby se v roce zvýšily.", ["tržba", "rok", "zvýšit"]),
    ],
)
def test_content_words_have_lemmas(language, text, lemmas):
    assert [word.lemma for word in words(text, language) if word.is_content] == lemmas


@pytest.mark.parametrize(
    ("language", "plain", "opposite"),
    [(EN, "refundable", "non-refundable"), (DE, "zulässig", "unzulässig"), (CS, "vratný", "nevratná")],
)
def test_an_opposite_by_prefix_shares_the_stem_but_not_the_lemma(language, plain, opposite):
    (first,), (second,) = words(plain, language), words(opposite, language)
    assert (first.stem, first.negated, second.negated) == (second.stem, False, True)
    assert first.lemma != second.lemma


@pytest.mark.parametrize(
    ("language", "noun", "verb"),
    [(EN, "payments", "paying"), (DE, "Lieferung", "liefert"), (CS, "školení", "školit")],
)
def test_a_family_shares_its_stem(language, noun, verb):
    assert content_stems(noun, language) == content_stems(verb, language)
