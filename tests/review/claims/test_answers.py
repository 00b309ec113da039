import json

import pytest

import belie
from belie.review.claims import batches

SOURCE = "The museum is closed on Mondays. A ticket costs 12 euros."


def written(folder, *rows):
    path = folder / "answers.jsonl"
    path.write_text("".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows))
    return path


def test_totals_compare_chatbots_and_shared_sources_are_indexed_once(tmp_path, monkeypatch):
    indexed = []
    monkeypatch.setattr(
        batches, "Sources", lambda *args, **options: indexed.append(args) or belie.Sources(*args, **options)
    )
    (tmp_path / "cafe.txt").write_text("The café serves lunch until three o'clock.")
    path = written(
        tmp_path,
        {"id": "a", "chatbot": "loose", "answer": "A ticket costs 20 euros.", "sources": [SOURCE]},
        {"chatbot": "careful", "answer": "The café serves lunch.", "files": ["cafe.txt"]},
        {"model": "careful", "response": "A ticket costs 12 euros.", "context": SOURCE},
        {"chatbot": "loose", "answer": "The museum has a garden.", "sources": []},
    )
    batch = belie.check_answers(path).to_dict()
    assert [answer["id"] for answer in batch["answers"]] == ["a", "2", "3", "4"]
    assert [tuple(tally.values()) for tally in batch["totals"]] == [
        ("careful", 2, 2, 0, {"supported": 2, "unverified": 0, "contradicted": 0}),
        ("loose", 2, 0, 1, {"supported": 0, "unverified": 1, "contradicted": 1}),
    ]
    assert len(indexed) == 2


def test_sources_given_for_all_answers_join_each_ones_own(tmp_path):
    path = written(
        tmp_path, {"answer": "A ticket costs 12 euros. Parking is free.", "sources": ["Parking is free."]}
    )
    [answer] = belie.check_answers(path, belie.Document.from_text(SOURCE)).answers
    assert [claim.verdict for claim in answer.check.claims] == ["supported", "supported"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"answer": "Open', "line 2: is not JSON"),
        ("[" * 100_000, "line 2: is not JSON"),
        ('["a list"]', "line 2: has no answer"),
        ('{"answer": 7, "sources": []}', "line 2: has no answer"),
        ('{"answer": "Yes."}', "line 2: has no sources"),
        ('{"answer": "Yes.", "sources": [7]}', 'line 2: "sources" holds something other than text'),
        ('{"answer": "Yes.", "files": ["gone.pdf"]}', "line 2: names .*gone.pdf, which does not exist"),
    ],
    ids=range(7),
)
def test_a_bad_line_is_named(tmp_path, line, message):
    with pytest.raises(belie.BelieError, match=message):
        belie.check_answers(written(tmp_path, {"answer": "Fine.", "sources": []}, line))
