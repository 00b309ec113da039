import re
import unicodedata
from collections import defaultdict
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from belie.cli.app import app
from belie.core.errors import InputError
from belie.core.verdicts import Label
from belie.corpus.pairs import Pair
from belie.corpus.reading import read_corpus
from belie.corpus.writing import write_corpus
from belie.language.knowledge import Language
from belie.quantities.parsing import parse_quantities
from belie.workbench.augment import augment
from belie.workbench.augmenting.counts import added_counts, bounded_counts, matching_counts
from belie.workbench.augmenting.examples import SkipError
from belie.workbench.augmenting.groups import counted_groups, numerals
from belie.workbench.augmenting.measures import bounded_measures, converted_units, shifted_dates
from belie.workbench.nouns import nouns

EN, DE, CS = Language
E, N, C = Label
seeds = st.integers(0, 1000).map(Random)


def spelled_count(text, language):
    known = numerals(language)
    return next((known[word] for word in re.findall(r"\w+", text.lower()) if word in known), 1)


@pytest.mark.parametrize(
    ("text", "language", "count", "noun", "wanted"),
    [
        ("Two little girls jump.", EN, 5, "person", "Five people jump."),
        ("Two little girls jump.", EN, 2, "boy", "Two little boys jump."),
        ("3 police officers wave.", EN, 4, "person", "4 people wave."),
        ("Zwei junge Männer rudern.", DE, 7, "Frau", "Sieben junge Frauen rudern."),
        ("Dva vysocí muži veslují.", CS, 2, "žena", "Dvě vysoké ženy veslují."),
        ("Dvě malé dívky skáčou.", CS, 3, "chlapec", "Tři malí chlapci skáčou."),
        ("Tři černí psi štěkají.", CS, 2, "zvíře", "Dvě zvířata štěkají."),
        ("Pět mladých mužů veslovalo.", CS, 8, "žena", "Osm mladých žen veslovalo."),
    ],
)
def test_a_rewritten_group_agrees(text, language, count, noun, wanted):
    (group,) = counted_groups(text, language)
    assert group.takes(nouns(language)[noun])
    assert group.rewritten(count, nouns(language)[noun]) == wanted


@pytest.mark.parametrize("text", ["Dva muži veslovali.", "Dva muži jsou unavení.", "Pes vidí dva muže."])
def test_a_noun_is_not_changed_where_other_words_would_have_to(text):
    assert not any(group.takes(nouns(CS)["žena"]) for group in counted_groups(text, CS))


@pytest.mark.parametrize(
    ("language", "noun", "statements"),
    [
        (EN, "child", ["There is one child.", "There are two children.", "There are five children."]),
        (DE, "Frau", ["Da ist eine Frau.", "Da sind zwei Frauen.", "Da sind fünf Frauen."]),
        (CS, "dítě", ["Je tam jedno dítě.", "Jsou tam dvě děti.", "Je tam pět dětí."]),
    ],
)
def test_verb_and_noun_follow_the_number(language, noun, statements):
    assert [nouns(language)[noun].statement(count) for count in (1, 2, 5)] == statements


@pytest.mark.parametrize(
    ("text", "language", "opposite"),
    [
        ("Two men row a boat.", EN, "women"),
        ("Zwei Männer rudern.", DE, "Frauen"),
        ("Dva muži veslují.", CS, "ženy"),
    ],
)
@given(random=seeds)
def test_the_three_classes_of_counts(text, language, opposite, random):
    made = {example.label: example for example in matching_counts(text, None, language, random)}
    stated = spelled_count(made[E].premise, language)
    assert (
        spelled_count(made[E].hypothesis, language) == spelled_count(made[C].hypothesis, language) == stated
    )
    assert spelled_count(made[N].hypothesis, language) > stated
    assert opposite in made[C].hypothesis


@pytest.mark.parametrize(
    ("text", "language", "total"),
    [
        ("A woman carries two babies.", EN, 3),
        ("Two men wave at three girls.", EN, 5),
        ("Ein Mann winkt vier Kindern.", DE, 5),
        ("Matka jde se dvěma dětmi.", CS, 3),
    ],
)
@given(random=seeds)
def test_a_sum_is_a_lower_bound(text, language, total, random):
    for example in added_counts(text, None, language, random) or pytest.fail("nothing was made"):
        (amount,) = parse_quantities(example.hypothesis, language).amounts or [None]
        count = spelled_count(example.hypothesis, language)
        hedge = amount.hedge if amount else "only"
        if hedge in ("only", "at most"):
            assert example.label is (C if count < total else N)
        else:
            assert example.label is (E if count + (hedge == "more than") <= total else N)


@pytest.mark.parametrize("construct", [converted_units, bounded_measures])
@pytest.mark.parametrize(
    ("pattern", "language"),
    [("The crate weighs {} kg.", EN), ("Die Fahrt dauert {} Stunden.", DE), ("Trasa měří {} km.", CS)],
)
@settings(max_examples=20)
@given(value=st.integers(2, 900), random=seeds)
def test_the_label_of_a_measure_follows_from_its_intervals(construct, pattern, language, value, random):
    examples = construct(pattern.format(value), None, language, random)
    assert [example.label for example in examples] == [E, N, C]
    for example in examples:
        (first,), (second,) = (parse_quantities(text, language).amounts for text in example[:2])
        stated, claimed = first.interval, second.to(first.unit).interval
        assert example.label is (E if stated.within(claimed) else N if claimed.overlaps(stated) else C)


@pytest.mark.parametrize(
    ("text", "language", "labels"),
    [
        ("The club was founded on 4 March 1951.", EN, [E, N, C]),
        ("Der Verein wurde im Mai 1951 gegründet.", DE, [E, N, C]),
        ("Spolek vznikl v roce 1951.", CS, [E, N, C]),
        ("She visited Rome in 1951.", EN, [E, N]),
        ("She visited Rome in 1951, where she was born.", EN, [E, N]),
    ],
)
def test_another_date_contradicts_only_what_happens_once(text, language, labels):
    assert [example.label for example in shifted_dates(text, None, language, Random(0))] == labels


@pytest.mark.parametrize(
    ("construct", "text", "language"),
    [
        (matching_counts, "Two men hold two cups.", EN),
        (matching_counts, "The two men row a boat.", EN),
        (matching_counts, "Two men wave at each other.", EN),
        (bounded_counts, "At least two men row a boat.", EN),
        (bounded_counts, "Two men wave at a crowd.", EN),
        (added_counts, "Two men, a father and a boy, row a boat.", EN),
        (added_counts, "Muž z osmi turistů přežil.", CS),
        (converted_units, "She wins a new 400 meter race.", EN),
        (converted_units, "The whale weighs 30 tons.", EN),
        (bounded_measures, "Die Ware kommt binnen 24 Stunden.", DE),
        (bounded_measures, "Uběhly dvě hodiny.", CS),
        (converted_units, "She wins the women's 800 metres.", EN),
        (shifted_dates, "In 1951 the yard built the largest ship.", EN),
        (shifted_dates, "In 1951 only one ship sailed.", EN),
    ],
)
def test_what_might_come_out_wrong_is_skipped(construct, text, language):
    with pytest.raises(SkipError):
        construct(text, None, language, Random(0))


def test_the_stop_of_an_abbreviation_still_ends_the_sentence():
    entailed, *_ = converted_units("Die Fahrt dauert 2 Std.", None, DE, Random(0))
    assert entailed.hypothesis == "Die Fahrt dauert 120 min."


def corpus(*texts, split=None):
    return [Pair(str(number), text, "Something happens.", split=split) for number, text in enumerate(texts)]


def test_a_source_sentence_stays_in_one_split(tmp_path):
    texts = [
        f"{n} {who} {does}." for n in ("Two", "Three") for who in ("men", "dogs") for does in ("run", "swim")
    ]
    pairs = corpus(*texts, split="train") + corpus(*texts, "Four cats sleep.", split="test")
    for splits in ({}, {"a": 1, "b": 1}):
        augment(pairs, tmp_path / "out.jsonl", splits=splits)
        places = defaultdict(set)
        for pair in read_corpus(tmp_path / "out.jsonl"):
            places[pair.extra["source_sentence"]].add(pair.split)
            places[pair.premise].add(pair.split)
        assert all(len(found) == 1 for found in places.values())
        assert len(set().union(*places.values())) == 2


def test_the_seed_decides_and_spelling_variants_do_not(tmp_path):
    text = "Prší. Dvě  černé kočky spí na gauči."

    def made(text, seed):
        augment(corpus(text), tmp_path / "out.jsonl", language="cs", seed=seed)
        return (tmp_path / "out.jsonl").read_text()

    assert made(text, 0) == made(unicodedata.normalize("NFD", text), 0)
    assert len({made(text, seed) for seed in range(4)}) > 1


def test_the_command_counts_what_it_skips(tmp_path):
    write_corpus(corpus("A man walks with two girls.", "Two men do not row."), tmp_path / "in.csv")
    files = [str(tmp_path / name) for name in ("in.csv", "out.csv")]
    result = CliRunner().invoke(app, ["corpus", "augment", *files, "--kinds", "addition"])
    assert "Addition: 1 entailment, 1 neutral, 1 contradiction." in result.stdout
    assert "1 skipped for some kind: it denies" in result.stdout
    assert {pair.extra["origin"] for pair in read_corpus(files[1])} == {"in.csv#0 > augment addition"}


@pytest.mark.parametrize(
    ("options", "message"), [({}, "no pair can be made"), ({"kinds": ["sums"]}, "Choose")]
)
def test_bad_requests(options, message, tmp_path):
    with pytest.raises(InputError, match=message):
        augment(corpus("A man rows."), tmp_path / "out.jsonl", **options)
