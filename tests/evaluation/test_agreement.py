from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from nltk.metrics.agreement import AnnotationTask

from belie.cli.annotate_output import agreement_lines
from belie.core.errors import InputError
from belie.core.records import Span
from belie.core.verdicts import LABELS, Link, Relation
from belie.corpus.pairs import Pair, Vote
from belie.evaluation.agreement import agreement
from belie.evaluation.evaluate import evaluate
from belie.evaluation.link_scores import score_judged_links

E, N, C = LABELS
TEXTS = "A small boy is sleeping.", "A small boy is dancing."
VERBS = Link(Relation.EXCLUSION, Span(15, 23, "sleeping"), Span(15, 22, "dancing"))
WIDER = Link(Relation.INDEPENDENCE, Span(12, 23, "is sleeping"), Span(12, 22, "is dancing"))


def pair(*votes, **fields):
    return Pair("1", *TEXTS, votes=votes, **fields)


def test_snli_dev(data):
    result = agreement(data / "corpora/snli/snli_1.0_dev.jsonl.gz")
    assert (round(result.alpha, 4), result.pairs, result.complete_pairs) == (0.6697, 10_000, 9_986)


def test_ordinal_alpha_of_krippendorffs_worked_example():
    units = "111 2232 3333 3333 2222 1234 4444 1121 2222 555 11 3"
    result = agreement([pair(*(Vote(rating=float(value)) for value in unit)) for unit in units.split()])
    assert (round(result.alpha, 3), result.scale, result.left_out) == (0.815, "ordinal", 1)


@given(st.lists(st.lists(st.sampled_from(LABELS), min_size=3, max_size=3), min_size=2, max_size=12))
def test_fleiss_kappa_equals_nltks_on_the_complete_rows(rows):
    assume(len({label for row in rows for label in row}) > 1)
    answers = [(coder, item, label) for item, row in enumerate(rows) for coder, label in enumerate(row)]
    result = agreement([pair(*map(Vote, row)) for row in [*rows, [E, C]]])
    assert result.fleiss_kappa == pytest.approx(AnnotationTask(answers).pi())


def test_each_annotator_is_scored():
    both = {"assigned": ["first", "second"]}
    pairs = [
        pair(Vote(one, annotator="first", seconds=seconds), Vote(two, annotator="second"), extra=both)
        for one, two, seconds in [(E, E, 10), (E, N, 20), (N, N, 20), (N, N, 9000)]
    ]
    pairs[1] = replace(pairs[1], votes=(*pairs[1].votes, Vote(C, annotator="third", deciding=True)))
    result = agreement([*pairs, pair(extra={"assigned": '["first"]'})], price=0.05)
    first, second, third = (tuple(score.to_dict().values()) for score in result.annotators)
    assert first == ("first", 4, 1, 0.75, 20, 9)
    assert second == ("second", 4, 0, 0.75, None, None)
    assert third == ("third", 1, None, None, None, None)
    assert [(kappa.annotators, kappa.kappa) for kappa in result.cohen] == [(("first", "second"), 0.5)]
    assert ["first", "4", "1", "75.0%", "20.0", "9.00"] in map(str.split, agreement_lines(result))


def test_one_answer_throughout_leaves_the_statistics_undefined():
    result = agreement([pair(Vote(E, annotator="first"), Vote(E, annotator="second"))] * 3)
    assert (result.alpha, result.fleiss_kappa, result.cohen[0].kappa) == (None, None, None)


def test_single_labels_are_an_error():
    with pytest.raises(InputError, match="No pair has two answers"):
        agreement([pair(label=E)])


def test_spans_are_compared_by_word_and_relations_by_overlap():
    links = agreement([pair(Vote(C, links=(VERBS,)), Vote(N, links=(WIDER,)))]).links
    assert (links.spans.f1, links.relations.f1, links.typed_relations.f1) == (pytest.approx(2 / 3), 1, 0)


def test_the_judge_is_held_to_those_who_gave_the_label_and_to_texts_that_still_fit():
    marked = pair(Vote(C, links=(VERBS,)), Vote(N, links=(WIDER,)), label=C)
    scores = score_judged_links([(marked, [VERBS]), (replace(marked, premise="Chlapec spí."), [])])
    assert (scores.comparisons, scores.spans.f1, scores.typed_relations.f1) == (1, 1, 1)


def test_eval_scores_the_judges_links():
    result = evaluate([pair(Vote(C, links=(VERBS,)), label=C)], reading="scene")
    assert result.links.typed_relations.recall == 1
