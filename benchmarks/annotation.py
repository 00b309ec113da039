"""Time a package's way to Label Studio and back, beside Label Studio's own SDK.

Run `belie annotate start` with BELIE_ANNOTATION set to a scratch folder, then with the same setting:
python -m benchmarks.annotation [--pairs 1500]
"""

import argparse
import json
import os
import secrets
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from belie.annotation.design import PACKAGE_SIZE
from belie.annotation.pull import pull
from belie.annotation.push import push
from belie.annotation.studio.installing import installed_python
from belie.annotation.studio.running import connect, home
from belie.corpus.pairs import Pair
from belie.corpus.reading import read_corpus

# It only moves the tasks: nothing is checked, merged or written.
SDK = """
import json, os, sys, time
from label_studio_sdk import LabelStudio
client = LabelStudio(base_url=os.environ["URL"], api_key=os.environ["TOKEN"])
form, tasks, answered = json.load(sys.stdin)
start = time.perf_counter()
project = client.projects.create(title="SDK", label_config=form)
client.projects.import_tasks(id=project.id, request=tasks)
middle = time.perf_counter()
assert len(list(client.tasks.list(project=answered, fields="all", page_size=500))) == len(tasks)
print(f"SDK push  {middle - start:6.1f} s\\nSDK pull  {time.perf_counter() - middle:6.1f} s")
"""
ANSWER = [
    {"type": "choices", "from_name": "label", "to_name": "hypothesis", "value": {"choices": ["neutral"]}}
]


@contextmanager
def timed(step: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"{step:9} {time.perf_counter() - start:6.1f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=PACKAGE_SIZE)
    count, name = parser.parse_args().pairs, f"benchmark-{secrets.token_hex(3)}"
    pairs = [Pair(str(n), f"Na dvoře je {n} slepic.", f"Na dvoře je {n + 1} hus.") for n in range(count)]
    with timed("push"):
        project = push(pairs, name=name, size=count).packages[0].project
    with timed("push anew"):
        assert push(pairs, name=name, size=count).added == 0

    with connect() as client:  # the same package again, with an answer on every task
        form = client.call("GET", f"/api/projects/{project}/")["label_config"]
        tasks = [{"data": task["data"], "meta": task["meta"]} for task in client.tasks(project, answers=True)]
        client.call(
            "PATCH", f"/api/projects/{project}/", json={"label_config": form.replace("belie", "copied")}
        )
        answered = client.create_project({"title": name, "label_config": form})
        client.add_tasks(answered, [task | {"annotations": [{"result": ANSWER}]} for task in tasks])
    with TemporaryDirectory() as folder:
        with timed("pull"):
            pull(output := Path(folder, "pulled.jsonl"), name=name)
        assert [(pair.texts, pair.label) for pair in read_corpus(output)] == [
            (p.texts, "neutral") for p in pairs
        ]

    login = json.loads((home() / "server.json").read_text())
    subprocess.run(
        [installed_python(), "-I", "-c", SDK],
        input=json.dumps([form.replace("belie", "copied"), tasks, answered]).encode(),
        env=os.environ | {"URL": login["url"], "TOKEN": login["token"]},
        check=True,
    )


if __name__ == "__main__":
    main()
