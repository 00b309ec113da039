import json
from itertools import count

import pytest

from belie.annotation.design import Design


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test may find the user's own server or campaigns."""
    monkeypatch.setenv("BELIE_ANNOTATION", str(tmp_path / "home"))
    monkeypatch.delenv("LABEL_STUDIO_URL", raising=False)
    monkeypatch.delenv("LABEL_STUDIO_API_KEY", raising=False)
    monkeypatch.chdir(tmp_path)


class Export:
    """Builds JSON as Label Studio exports it."""

    def __init__(self, path):
        self.path, self.tasks, self._ids = path, [], count(1)

    def task(
        self,
        *annotations,
        key="k",
        premise="Muž jede na kole.",
        hypothesis="Žena jde pěšky.",
        drafts=(),
        data=None,
        **design,
    ):
        self.tasks.append(
            {
                "id": next(self._ids),
                "data": {"premise": premise, "hypothesis": hypothesis, **(data or {})},
                "meta": {"key": key, "belie": Design("trial", **design).to_dict()},
                "annotations": list(annotations),
                "drafts": list(drafts),
            }
        )
        self.path.write_text(json.dumps(self.tasks))
        return self.path

    @staticmethod
    def answer(who, choice, *parts, name="label", **fields):
        chosen = [Export.choice(name, choice)] if choice else []
        account = {"email": f"{who}@example.org"} if isinstance(who, str) else who
        return {"completed_by": account, "result": [*chosen, *parts], "lead_time": 8.5, **fields}

    @staticmethod
    def choice(name, choice):
        return {"type": "choices", "from_name": name, "to_name": "hypothesis", "value": {"choices": [choice]}}

    @staticmethod
    def span(side, start, end, text):
        value = {"start": start, "end": end, "text": text, "labels": ["relevant"]}
        return {"type": "labels", "id": text, "from_name": f"{side}_spans", "to_name": side, "value": value}

    @staticmethod
    def relation(source, target, *labels, direction="right"):
        return {
            "type": "relation",
            "from_id": source,
            "to_id": target,
            "direction": direction,
            "labels": labels,
        }


@pytest.fixture
def export(tmp_path):
    return Export(tmp_path / "export.json")
