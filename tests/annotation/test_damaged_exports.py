"""Whatever one value of an export turns into, the result is a corpus or one message."""

import json
from contextlib import suppress
from pathlib import Path

from belie.annotation.pull import pull
from belie.core.errors import InputError

ODD = [None, 1.0, float("inf"), "x", [], {"email": None}, "\ud800"]


def places(value):
    for key in value.keys() if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_any_value_in_any_place(export):
    marks = export.span("premise", 0, 3, "Muž"), export.span("hypothesis", 0, 4, "Žena")
    export.task(export.answer("first", "contradiction", *marks, export.relation("Muž", "Žena", "exclusion")))
    tasks, pulled = json.loads(export.path.read_text()), 0
    for holder, key in list(places(tasks)):
        sound = holder[key]
        for holder[key] in ODD:
            export.path.write_text(json.dumps(tasks))
            Path("out.jsonl").unlink(missing_ok=True)
            with suppress(InputError):
                pulled += pull("out.jsonl", exports=export.path).pairs
        holder[key] = sound
    assert pulled
