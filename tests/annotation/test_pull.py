import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from belie import read_corpus
from belie.annotation import ledger
from belie.annotation.items import itemize
from belie.annotation.marks import locate
from belie.annotation.practice import practice_items
from belie.annotation.pull import pull
from belie.cli.annotate_output import pulled_lines
from belie.core.errors import InputError
from belie.core.records import Span
from belie.core.verdicts import Label, Link, Relation
from belie.corpus.pairs import Pair
from belie.language.knowledge import Language

MAN, RIDES, WOMAN = Span(0, 3, "Muž"), Span(4, 8, "jede"), Span(0, 4, "Žena")


def pulled(export, output="out.jsonl"):
    result = pull(output, exports=export.path)
    return result, list(read_corpus(result.file)) if result.file else []


def marks(export):
    places = ("premise", MAN), ("premise", RIDES), ("hypothesis", WOMAN)
    return [export.span(side, span.start, span.end, span.text) for side, span in places]


@pytest.mark.parametrize("offsets", [(14, 18), (15, 19)])
def test_offsets_after_an_emoji_are_code_points(offsets):
    assert locate("🚲 Muž jede na kole.", *offsets, "kole") == Span(14, 18, "kole")


@given(st.lists(st.sampled_from(["kolo", "a", "🚲", "🚲🚲", "žlutý"]), min_size=1, max_size=9), st.data())
def test_a_repeated_word_is_found_where_it_was_marked(words, data):
    text, index = " ".join(words), data.draw(st.integers(0, len(words) - 1))
    start = len(" ".join([*words[:index], ""])) if index else 0
    span = Span.of(text, start, start + len(words[index]))
    assert locate(text, span.start, span.end, span.text) == span
    units = [len(text[:place].encode("utf-16-le")) // 2 for place in (span.start, span.end)]
    if text[units[0] : units[1]] != span.text:  # else both readings fit, and nothing tells them apart
        assert locate(text, *units, span.text) == span


def test_a_stored_line_break_and_a_trailing_space_still_fit():
    assert locate("Muž\njede na kole.", 0, 9, "Muž\\njede ") == Span(0, 8, "Muž\njede")
    assert locate("Muž jede.", 0, 4, "Žena") is None


@pytest.mark.parametrize(
    ("choices", "label", "status"),
    [
        (["neutral"], "neutral", "done"),
        (["neutral", "entailment", "neutral"], "neutral", "done"),
        (["neutral", "bad translation", "neutral"], "neutral", "done"),
        (["neutral", "entailment"], None, "tie"),
        (["neutral", "bad translation"], None, "tie"),
        ([], None, "open"),
    ],
)
def test_the_majority_decides(export, choices, label, status):
    export.task(*(export.answer(f"a{number}", choice) for number, choice in enumerate(choices)))
    _, (pair,) = pulled(export)
    assert (pair.label, pair.extra["status"], len(pair.votes)) == (label, status, len(choices))


def test_ratings_merge_to_their_median(export):
    for who, grade in ("first", "very likely"), ("second", "nonsense"), ("third", "likely"):
        export.task(export.answer(who, grade, name="rating"), task="plausibility")
    _, (pair,) = pulled(export)
    assert (pair.rating, [vote.rating for vote in pair.votes]) == (4, [5, 0, 4])


def test_bad_translations_are_set_aside(export):
    export.task(export.answer("first", "bad translation"), key="bad")
    export.task(export.answer("first", "neutral"), key="good")
    result, pairs = pulled(export)
    assert (result.bad_translations, [pair.id for pair in pairs]) == (1, ["good"])
    assert [pair.id for pair in read_corpus("out-bad-translations.jsonl")] == ["bad"]


def test_skips_drafts_and_earlier_answers_are_counted_but_are_no_labels(export):
    export.task(
        export.answer("first", "neutral", updated_at="2027-01-02"),
        export.answer("first", "entailment", updated_at="2027-01-01"),
        export.answer("second", "entailment", was_cancelled=True),
        export.answer("third", None),
        drafts=[export.answer("fourth", "entailment")],
    )
    result, (pair,) = pulled(export)
    assert [vote.label for vote in pair.votes] == ["neutral"]
    assert result.not_counted == {"skipped": 1, "drafts": 1, "empty": 1, "replaced": 1}


@pytest.mark.parametrize(
    ("ends", "direction", "turned"),
    [(("Muž", "Žena"), "right", 0), (("Žena", "Muž"), "right", 1), (("Žena", "Muž"), "left", 0)],
)
@pytest.mark.parametrize("output", ["out.jsonl", "out.csv", "out.parquet", "out.xlsx"])
def test_links_run_from_the_premise_and_survive_every_format(export, ends, direction, turned, output):
    relation = export.relation(*ends, "exclusion", direction=direction)
    export.task(export.answer("first", "contradiction", *marks(export), relation))
    result, (pair,) = pulled(export, output)
    assert pair.votes[0].links == (Link(Relation.EXCLUSION, MAN, WOMAN), Link(None, RIDES, None))
    assert (result.turned, result.breaches, pair.votes[0].seconds) == (turned, (), 8.5)


@pytest.mark.parametrize(
    ("part", "rule"),
    [
        (lambda export: export.relation("Muž", "Žena", "similar"), "unfitting relation"),
        (lambda export: export.relation("Muž", "Žena"), "untyped relation"),
        (lambda export: export.relation("Muž", "jede", "exclusion"), "relation in one sentence"),
        (lambda export: export.choice("backward", "neutral"), "one-way contradiction"),
        (lambda export: export.span("premise", 0, 3, "Pes"), "lost span"),
    ],
)
def test_breaches_are_listed_and_the_label_is_kept(export, part, rule):
    export.task(export.answer("first", "contradiction", *marks(export), part(export)))
    result, (pair,) = pulled(export)
    assert [(breach.rule, breach.annotator) for breach in result.breaches] == [(rule, "first@example.org")]
    assert pair.label == "contradiction"
    assert f"  pair k (task 1): {result.breaches[0].reason}" in pulled_lines(result)


def test_a_tie_in_the_other_direction_is_a_tie_until_somebody_settles_it(export):
    for who, backward in ("first", "neutral"), ("second", "entailment"):
        export.task(export.answer(who, "entailment", export.choice("backward", backward)))
    assert pulled(export)[0].ties == 1
    export.task(export.answer("third", "entailment", export.choice("backward", "neutral")), purpose="ties")
    assert pulled(export)[1][0].directions == ("entailment", "neutral")


@pytest.mark.parametrize("typed", ["jede  domů.", "muž jede domů."])
def test_a_completion_follows_its_opening(export, typed):
    ending = {"type": "textarea", "from_name": "ending", "value": {"text": [typed]}}
    export.task(
        export.answer("first", None, ending), task="complete", data={"opening": "Muž", "wanted": "neutral"}
    )
    _, (pair,) = pulled(export)
    assert (pair.hypothesis, pair.label) == ("Muž jede domů.", "neutral")


def test_ids_and_columns_come_from_the_pushed_corpus(export):
    pair = Pair(
        "17", "Muž jede na kole.", "Žena jde pěšky.", Label.NEUTRAL, split="dev", extra={"genre": "sport"}
    )
    (item,) = itemize([pair])
    export.task(export.answer("first", "contradiction"), key=item.key)
    assert pulled(export)[0].unknown == 1
    assert pull("given.jsonl", exports=export.path, corpus=[pair]).unknown == 0
    ledger.remember("trial", [item])
    (merged,) = pulled(export)[1]
    assert [merged] == list(read_corpus("given.jsonl"))
    assert (merged.id, merged.split, merged.label) == ("17", "dev", "contradiction")
    assert merged.extra.items() >= {"genre": "sport", "previous_label": "neutral"}.items()


def test_numbered_accounts_are_named_only_where_that_is_clear(export):
    export.task(export.answer(2, "neutral"), annotator="first@example.org")
    export.task(export.answer(3, "neutral"), export.answer(4, "neutral"), annotator="second@example.org")
    names = [vote.annotator for vote in pulled(export)[1][0].votes]
    assert names == ["account 3", "account 4", "first@example.org"]


@pytest.mark.parametrize("language", Language)
def test_practice_tells_each_annotator_what_went_wrong(export, language):
    for item in practice_items([], "label", language):
        answers = (
            export.answer("first", item.pair.label or "bad translation"),
            export.answer("second", "neutral"),
        )
        export.task(*answers, key=item.key, purpose="practice")
    result, pairs = pulled(export)
    assert [(told.right, told.answered) for told in result.practice] == [(10, 10), (3, 10)]
    assert result.practice[1].mistakes[0].why.startswith("You chose neutral, and the answer is entailment. “")
    assert pairs == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[{"premise": "a", "hypothesis": "b", "label": "neutral", "id": 1}]', "export the project as JSON"),
        ("premise,hypothesis,label\na,b,neutral\n", "export the project as JSON"),
        ("[]", "empty"),
        (json.dumps([{"id": 7, "data": {"text": "a"}, "annotations": []}]), "task 7: .* no 'premise'"),
    ],
)
def test_other_exports_are_refused_with_the_remedy(content, message):
    Path("export.json").write_text(content)
    with pytest.raises(InputError, match=message):
        pull(exports="export.json")


def test_a_pull_replaces_an_earlier_pull_but_no_other_corpus(export):
    export.task(export.answer("first", "neutral"))
    assert pulled(export) == pulled(export)
    Path("pairs.csv").write_text(content := "premise,hypothesis\na,b\n")
    with pytest.raises(InputError, match="not from an earlier pull"):
        pulled(export, "pairs.csv")
    assert Path("pairs.csv").read_text() == content
