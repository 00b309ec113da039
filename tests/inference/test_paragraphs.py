from hypothesis import given
from hypothesis import strategies as st

from belie.core.records import Span
from belie.core.verdicts import LABELS, Label
from belie.inference.excerpts import Excerpt
from belie.inference.panels import Opinion
from belie.inference.paragraphs import claims
from belie.inference.rulings import ruling_on
from belie.language.knowledge import Language

WORDS = st.sampled_from(["river", "mill", "stone", "carries", "grinds", "old", "barley", "🚲", "wheel"])
SPACES = st.sampled_from([" ", "  ", "\n", "\u00a0", " \u200b"])
SENTENCES = st.builds(
    lambda words, space: f"The {space.join(words)}.", st.lists(WORDS, min_size=1, max_size=25), SPACES
)
TEXTS = st.lists(SENTENCES, min_size=1, max_size=30).map(
    lambda parts: Excerpt.of(" ".join(parts), Language.ENGLISH)
)


@given(TEXTS, TEXTS)
def test_every_sentence_is_read_and_the_work_is_linear(premise, hypothesis):
    plan = claims(premise, hypothesis)
    grounds = [passage for claim in plan for passage in claim.grounds]
    assert {span for passage in grounds for span in passage.spans} == set(premise.spans)
    assert [span for claim in plan for span in claim.text.spans] == list(hypothesis.spans)
    assert len(grounds) <= len(premise.spans) + len(hypothesis.spans)


@given(TEXTS)
def test_a_word_of_the_wording_leads_back_to_the_source(excerpt):
    part = excerpt.with_only(excerpt.spans[::2])
    for word in part.wording.words[-5:]:
        assert part.in_source(word.span).text == word.span.text


@given(st.floats(0, 1), st.floats(0, 1), st.none() | st.floats(-2, 8))
def test_the_label_is_the_likeliest_and_only_the_clash_decides_a_contradiction(clash, support, rating):
    side = Excerpt("a", Language.ENGLISH, (Span(0, 1, "a"),))
    ruling = ruling_on(Opinion(side, side, clash, support, False, rating))
    chances = ruling.probabilities
    assert (ruling.label is Label.CONTRADICTION) == (clash > 0.5)
    assert chances[ruling.label] == max(chances.values())
    assert all(0 <= chances[label] <= 1 for label in LABELS)
    assert abs(sum(chances.values()) - 1) < 1e-9
    assert 1 <= ruling.plausibility <= 5
