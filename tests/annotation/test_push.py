import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from belie.annotation.design import Design, Task
from belie.annotation.forms import design_of, project_settings
from belie.annotation.items import digest, itemize, opening
from belie.annotation.packages import assign
from belie.annotation.practice import practice_items
from belie.annotation.push import push
from belie.annotation.selecting import audited
from belie.annotation.studio import confined
from belie.core.errors import BelieError, InputError
from belie.core.verdicts import Label
from belie.corpus.pairs import Pair
from belie.language.knowledge import Language

PAIRS = [Pair("1", "Pes spí.", "Pes běží."), Pair("2", "Kočka spí.", "Zvíře spí.")]
TWO = ["first@example.org", "second@example.org"]


@given(st.integers(1, 60), st.integers(1, 3), st.integers(1, 3), st.floats(0, 1), st.integers(0, 200))
def test_an_interrupted_assignment_is_completed_with_no_duplicate(count, answers, spare, overlap, cut):
    keys, names = [digest(str(n)) for n in range(count)], [f"a{n}" for n in range(answers + spare)]
    held = defaultdict(list)

    def tasks():
        plan = assign(keys, names, held, answers=answers, overlap=overlap)
        return [(name, key) for name in plan for key in plan[name]]

    whole = tasks()
    loads = Counter(name for name, _ in whole)
    assert max(loads.values()) - min(loads[name] for name in names) <= 1
    for name, key in whole[:cut]:
        held[key].append(name)
    for name, key in tasks():
        held[key].append(name)
    shared = round(overlap * count)
    assert Counter(len(set(held[key])) for key in keys) == Counter(
        {answers: count - shared, answers + 1: shared}
    )
    assert sum(map(len, held.values())) == len(whole)
    assert tasks() == []


def test_keys_outlast_new_ids_and_labels_and_tell_repeats_apart():
    keys = [item.key for item in itemize([*PAIRS, PAIRS[0]])]
    assert len(set(keys)) == 3
    assert next(itemize([Pair("other", *PAIRS[1].texts, Label.NEUTRAL)])).key == keys[1]


@pytest.mark.parametrize("task", Task)
@pytest.mark.parametrize("language", Language)
def test_a_form_is_well_formed_whatever_the_campaign_is_called(task, language):
    design = Design('--> <b a="$x">&' * 5, task, annotator="x" * 40 + "@example.org")
    settings = project_settings(design, 12, language, originals=True, pictures=True, answers=1)
    assert ElementTree.fromstring(settings["label_config"]).find(".//Collapse") is not None
    assert design_of(settings) == design
    assert len(settings["title"]) <= 50


@pytest.mark.parametrize(
    ("language", "premise", "expected"),
    [
        ("en", "A tall woman is reading.", "The tall woman"),
        ("en", "Two dogs run along a canal.", "The two dogs"),
        ("en", "In the park, a man plays chess.", ""),
        ("de", "Ein alter Mann liest Zeitung.", "Der alte Mann"),
        ("de", "Zwei Hunde laufen am Strand.", "Die zwei Hunde"),
        ("cs", "Vysoká žena čte knihu.", "Vysoká žena"),
        ("cs", "", ""),
    ],
)
def test_an_opening_fixes_the_referent(language, premise, expected):
    assert opening(premise, Language(language)) == expected


def test_a_corpus_with_explained_labels_is_its_own_practice():
    explained = Pair("3", "Prší.", "Je sucho.", Label.CONTRADICTION, extra={"Why": "Rain is wet."})
    items = list(itemize([*PAIRS, explained]))
    assert practice_items(items, Task.LABEL, Language.CZECH) == items[2:]


def test_a_review_holds_the_audits_problems():
    items, audit = list(itemize(PAIRS)), Path("audit.json")
    audit.write_text(json.dumps({"problems": [{"id": "2", "kind": "label"}, {"id": "2", "kind": "leak"}]}))
    assert audited(items, audit) == items[1:]
    with pytest.raises(InputError, match="no pair '2'"):
        audited(items[:1], audit)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"annotators": TWO, "task": "plausibility"}, "takes 3 annotators"),
        ({"annotators": TWO[:1], "overlap": 0.2}, "takes 2 annotators"),
        ({"annotators": TWO, "overlap": 20}, "from 0 to 1"),
        ({"annotators": ["first"]}, "email address"),
        ({"size": 0}, "--size"),
        ({"task": "complete", "both_directions": True}, "--both-directions is for labels"),
        ({"practice": True}, "Name them"),
        ({"ties": True}, "no ties"),
        ({"review": "missing.json"}, "belie corpus audit"),
        ({"url": "http://127.0.0.1:1"}, "needs a token"),
        ({"url": "label.example.org", "token": "t"}, "must look like"),
        ({}, "belie annotate start"),
    ],
)
def test_mistakes_are_caught_before_anything_is_sent(options, message):
    with pytest.raises(BelieError, match=message):
        push(PAIRS, **options)


def test_a_missing_picture_names_its_pair():
    with pytest.raises(InputError, match=r"picture of pair 9, 'gone\.jpg'"):
        push([Pair("9", "Pes spí.", "Pes běží.", extra={"image": "gone.jpg"})])


def test_label_studio_may_look_up_no_other_host():
    """The events are raised by hand, so nothing is looked up even if the guard fails."""
    script = (
        "import runpy, sys\n"
        "sys.addaudithook(runpy.run_path(sys.argv[1])['_refuse_other_hosts'])\n"
        "sys.audit('socket.getaddrinfo', '127.0.0.1', 80, 0, 0, 0)\n"
        "sys.audit('socket.getaddrinfo', 'tips.invalid', 443, 0, 0, 0)\n"
    )
    run = subprocess.run(
        [sys.executable, "-c", script, confined.__file__], capture_output=True, text=True, check=False
    )
    assert run.stderr.endswith("PermissionError: belie keeps Label Studio from calling tips.invalid\n")
