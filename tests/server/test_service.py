import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import httpx2
import pytest
from fastapi import HTTPException
from fastapi.testclient import TestClient

import belie
from belie.core.errors import InputError
from belie.server import limits
from belie.server.app import create_app
from belie.server.batching import Batcher
from belie.server.lanes import Lane
from belie.server.questions import Question
from belie.server.running import serve

PAIR = {"premise": "Room 12 has 30 seats.", "hypothesis": "Room 12 has 45 seats."}
TABLE = b"|Item|2025|2024|\n|-|-|-|\n|Rent|410|380|\n|Wages|725|640|\n|Total|1,335|1,020|\n"


def run_apart(coroutine):
    """Playwright keeps a loop running on the main thread."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, coroutine).result()


@pytest.fixture(scope="module")
def client(address):
    with httpx2.Client(base_url=address, timeout=600, trust_env=False) as client:
        yield client


def test_one_pair_and_many_get_the_judges_own_verdicts(client):
    turned = {"premise": "A dog sleeps.", "hypothesis": "A man cooks.", "reading": "scene"}
    one, many = (client.post("/judge", json=body).json() for body in (PAIR, [turned, PAIR]))
    assert one["reason"] == belie.judge(*PAIR.values()).reason
    assert [verdict["label"] for verdict in many] == ["contradiction", "contradiction"]
    assert many[1]["links"] == one["links"]


@pytest.mark.parametrize(
    ("body", "place"),
    [
        ({"premise": "It rains."}, ["body", "hypothesis"]),
        (PAIR | {"premise": " \n"}, ["body", "premise"]),
        (PAIR | {"premise": "\ud800"}, ["body", "premise"]),
        (PAIR | {"model": "some/other"}, ["body", "model"]),
        ([PAIR, PAIR | {"reading": "loose"}], ["body", 1, "reading"]),
    ],
)
def test_bad_input_names_its_field(client, body, place):
    response = client.post("/judge", content=json.dumps(body), headers={"content-type": "application/json"})
    assert (response.status_code, response.json()["detail"][0]["loc"]) == (422, place)


def test_a_scan_reads_the_upload_and_never_the_file_it_names(client, tmp_path):
    (tmp_path / "costs.md").write_text("Nothing here is wrong.")
    name = str(tmp_path / "costs.md")
    report = client.post("/scan", files=[("files", (name, TABLE))]).json()
    assert [(finding["kind"], finding["passages"][0]["file"]) for finding in report["findings"]] == [
        ("total", name)
    ]


def test_a_damaged_upload_is_named(client):
    response = client.post("/scan", files=[("files", ("report.pdf", b"not a PDF"))])
    assert response.status_code == 422
    assert response.json()["detail"][0]["msg"].startswith("report.pdf: is not a PDF")


def test_a_check_takes_files_and_text(client):
    form = {"text": "The bridge opened in 1981.", "against_text": "The tunnel is closed."}
    source = ("against", ("history.txt", b"The bridge opened in 1974."))
    (claim,) = client.post("/check", data=form, files=[source]).json()["claims"]
    assert (claim["verdict"], claim["evidence"][0]["file"]) == ("contradicted", "history.txt")
    assert client.post("/check", data={"text": "It rains."}).json()["detail"][0]["loc"] == ["body", "against"]


@pytest.mark.parametrize(
    "headers", [{"origin": "https://example.org"}, {"origin": "null"}, {"host": "example.org"}]
)
def test_other_sites_are_refused(client, headers):
    assert client.post("/scan", files=[("files", ("a.md", TABLE))], headers=headers).status_code == 403


def test_too_much_at_once_is_refused(client):
    assert client.post("/judge", json=[PAIR] * (limits.PAIRS_A_REQUEST + 1)).status_code == 413
    assert client.post("/judge", json=PAIR | {"premise": "x" * limits.JUDGE_BYTES}).status_code == 413


def test_full_queues_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "WAITING_SCANS", 0)
    monkeypatch.setattr(limits, "WAITING_PAIRS", 0)
    client = TestClient(create_app(), "http://localhost")
    for response in (
        client.post("/judge", json=PAIR),
        client.post("/scan", files=[("files", ("a.md", TABLE))]),
    ):
        assert (response.status_code, response.headers["retry-after"]) == (429, "5")


def test_a_token_is_required_once_set():
    client = TestClient(create_app(token="right"), "http://belie.example.org")
    given = ({}, {"authorization": "Bearer wrong"}, {"authorization": "Bearer right"})
    assert [client.post("/judge", json=[], headers=headers).status_code for headers in given] == [
        401,
        401,
        200,
    ]


def test_another_address_needs_a_token_before_anything_listens():
    with pytest.raises(InputError, match="BELIE_TOKEN"):
        serve("0.0.0.0", 0)


def test_a_short_request_overtakes_a_long_one(monkeypatch):
    rounds = []

    def record(_, questions):
        rounds.append(len(questions))
        return [question.premise for question in questions]

    async def both():
        batcher, long = Batcher(None), [Question(premise=str(n), hypothesis="x" * 99) for n in range(500)]
        waiting = asyncio.create_task(batcher.judge(long))
        await asyncio.sleep(0)
        assert await batcher.judge([Question(**PAIR)]) == [PAIR["premise"]]
        assert not waiting.done()
        assert await waiting == [str(n) for n in range(500)]

    monkeypatch.setattr(Batcher, "_judge", record)
    run_apart(both())
    assert sum(rounds) == 501 and len(rounds) < 20


def test_a_lane_outlives_a_crash_and_limits_its_queue():
    async def run(lane, task):
        return [message async for message in lane.run(task)]

    lane = Lane("scans", 1)
    with pytest.raises(InputError, match="stopped short"):
        run_apart(run(lane, partial(os._exit, 1)))
    assert run_apart(run(lane, partial(dict, result=1))) == [{"result": 1}]
    lane.stop()
    with lane.place(), pytest.raises(HTTPException), lane.place():
        pass


def test_generated_requests_cause_no_server_error(address, tmp_path):
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{address}/openapi.json"]
    options = "--checks not_a_server_error,response_schema_conformance --max-examples 15 --seed 0"
    options += " --phases examples,fuzzing --request-timeout 600 --suppress-health-check all"
    done = subprocess.run([*command, *options.split()], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
