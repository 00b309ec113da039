import pytest

import belie
from belie.core.verdicts import LABELS
from belie.inference.alignment import deciding_spans
from belie.language.knowledge import Language

E, N, C = LABELS


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label", "expected"),
    [
        (
            "Dívka hraje v parku na housle.",
            "Dívka hraje v parku na nástroj.",
            E,
            ("generalization", "housle", "nástroj"),
        ),
        ("A man is lying on a sofa.", "A man is lying on a couch.", E, ("similar", "sofa", "couch")),
        ("Stařec spí na lavičce.", "Stařec tančí na lavičce.", C, ("exclusion", "spí", "tančí")),
        ("Ein Hund liegt im Garten.", "Eine Katze liegt im Garten.", C, ("exclusion", "Hund", "Katze")),
        (
            "A boy is holding an animal.",
            "A boy is holding a rabbit.",
            N,
            ("specification", "animal", "rabbit"),
        ),
        ("A man watches a boat.", "A man owns a boat.", N, ("independence", "watches", "owns")),
        ("Žena jede na kole.", "Žena jede na kole se svou sestrou.", N, (None, None, "sestrou")),
    ],
)
def test_each_relation_ties_the_words_that_decide(premise, hypothesis, label, expected):
    verdict = belie.judge(premise, hypothesis, reading="scene")
    (link,) = verdict.links
    relation, given, new = expected
    assert (verdict.label, link.relation) == (label, relation)
    assert given in link.premise.text if given else link.premise is None
    assert new in link.hypothesis.text
    assert new in verdict.reason


def test_links_can_be_skipped():
    pair = "The gate is open.", "The gate is closed."
    plain, linked = belie.judge(*pair, links=False), belie.judge(*pair)
    assert plain.links == () != linked.links
    assert plain.probabilities == linked.probabilities


def test_a_negation_is_marked_with_the_word_it_bears_on():
    given, new = deciding_spans("The tenant may sublet.", "The tenant may not sublet.", Language.ENGLISH)
    assert [span.text for span in (*given, *new)] == ["sublet", "not sublet"]
