"""Campaigns in a real Label Studio. It is a 750 MB install, so these run only with BELIE_LABEL_STUDIO=1."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from belie import read_corpus
from belie.annotation.pull import pull
from belie.annotation.push import push
from belie.annotation.studio.client import Client, StudioError
from belie.annotation.studio.running import connect
from belie.core.errors import InputError
from belie.core.records import Span
from belie.core.verdicts import Link, Relation
from belie.corpus.pairs import Pair

pytestmark = pytest.mark.skipif(
    not os.environ.get("BELIE_LABEL_STUDIO"), reason="BELIE_LABEL_STUDIO is not set"
)

BELIE = str(Path(sys.executable).with_name("belie"))
FIRST, SECOND, THIRD = "first@example.org", "second@example.org", "third@example.org"
PATIENCE = 180  # seconds
CZECH = """id,premise,hypothesis,label,original_premise,original_hypothesis
pair-e,🚲 Muž jede na kole.,Muž jede na dopravním prostředku.,entailment,On a bike.,On a vehicle.
pair-c,Žlutý člun kotví u <b>břehu</b>.,Červený člun kotví u břehu.,contradiction,A yellow boat.,A red boat.
"""
# By the premise: the label's hot key, the words to mark in each sentence, and the relation.
ANSWERS = {
    "🚲 Muž jede na kole.": ("1", "kole", "dopravním prostředku", "generalization"),
    "Žlutý člun kotví u <b>břehu</b>.": ("2", "Žlutý", "Červený", "exclusion"),
}
# All but the first and last letter, which the form has to add.
INSIDE_WORDS = """(sentence, words) => {
    const nodes = document.createTreeWalker(sentence, NodeFilter.SHOW_TEXT), range = new Range();
    while (nodes.nextNode() && !nodes.currentNode.data.includes(words));
    const start = nodes.currentNode.data.indexOf(words);
    range.setStart(nodes.currentNode, start + 1);
    range.setEnd(nodes.currentNode, start + words.length - 1);
    return range.getBoundingClientRect().toJSON();
}"""


class Server:
    """`belie annotate start`, as a user runs it."""

    def __init__(self, home):
        self.home = home
        self.start("--port", "0")

    def start(self, *options):
        environment = os.environ | {"BELIE_ANNOTATION": str(self.home)}
        self.process = subprocess.Popen(
            [BELIE, "annotate", "start", *options], env=environment, stdout=subprocess.PIPE, text=True
        )
        lines = [self.process.stdout.readline() for _ in range(5)]
        assert all(lines), (self.home / "server.log").read_text()
        self.printed = dict(line.strip().split(maxsplit=1) for line in lines)
        self.url = self.printed["Address"]

    def wait_until_gone(self):
        status, deadline = self.process.wait(PATIENCE), time.monotonic() + PATIENCE
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", int(self.url.rpartition(":")[2]))):
                    return status
            assert time.monotonic() < deadline
            time.sleep(0.1)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("studio"))
    yield running
    running.process.terminate()
    assert running.wait_until_gone() == 0


@pytest.fixture(autouse=True)
def servers_home(private_home, server, monkeypatch):
    monkeypatch.setenv("BELIE_ANNOTATION", str(server.home))


@pytest.fixture(scope="module")
def pages(server, browser):
    """A signed-up page for each of two accounts."""
    pages, requested = {}, []
    for email in FIRST, SECOND:
        page = pages[email] = browser.new_context(viewport={"width": 1100, "height": 700}).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("request", lambda request: requested.append(request.url))
        sign_up(page, server.printed["Invitation"], email)
        page.wait_for_url(f"{server.url}/", wait_until="commit")
    yield pages
    for page in pages.values():
        page.context.close()
    assert [url for url in requested if not url.startswith((server.url, "data:", "blob:"))] == []


def sign_up(page, address, email):
    page.goto(address)
    page.fill("[name=email]", email)
    page.fill("[name=password]", "a long enough password")
    page.locator("select").select_option(index=1)
    with page.expect_response(lambda response: response.request.method == "POST") as answered:
        page.click("form button[type=submit]")
    return answered.value.status


def belie(*arguments, **environment):
    return subprocess.run(
        [BELIE, "annotate", *arguments],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )


def choose(page, hot_key):
    page.keyboard.press(hot_key)
    page.locator(f"label:has(sup:text-is('[{hot_key}]')) input:checked").wait_for(state="attached")


def mark(page, side, words):
    sentence = page.locator(".sentence").nth(side)
    page.keyboard.press("ph"[side])
    page.locator(".lsf-label_selected").wait_for()
    box = sentence.evaluate(INSIDE_WORDS, words)
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["left"], middle)
    page.mouse.down()
    page.mouse.move(box["right"], middle, steps=3)
    page.mouse.up()
    sentence.locator(".htx-highlight").wait_for()


def relate(page, relation, *, backwards):
    ends = page.locator(".htx-highlight").all()[:: -1 if backwards else 1]
    ends[0].click()
    page.keyboard.press("Alt+r")
    ends[1].click()
    page.locator("#Relations-draggable").click()
    page.locator(".lsf-relations__item").hover()
    page.get_by_role("button", name="Show Relation Labels").click()
    page.get_by_role("button", name="Select labels").click()
    page.get_by_role("option", name=relation).click()
    page.get_by_role("listbox").wait_for(state="detached")


def submit(page):
    def is_submission(response):
        return response.request.method == "POST" and "/annotations" in response.url

    with page.expect_response(is_submission) as answered:
        page.get_by_role("button", name="Submit current annotation").click()
    assert answered.value.ok


def numbered(count):
    return [Pair(f"n{n}", f"Na dvoře je {n} slepic.", f"Na dvoře je {n + 1} hus.") for n in range(count)]


def answer_as_owner(package, word, label):
    choice = {"type": "choices", "from_name": "label", "to_name": "hypothesis", "value": {"choices": [label]}}
    with connect() as client:
        task = next(
            task for task in client.tasks(package.project, answers=True) if word in task["data"]["premise"]
        )
        client.call("POST", f"/api/tasks/{task['id']}/annotations/", json={"result": [choice]})


def test_two_annotators_work_in_the_browser_and_their_answers_come_back_exactly(pages):
    Path("czech.csv").write_text(CZECH, encoding="utf-8")
    pushed = belie("push", "czech.csv", "-a", FIRST, "-a", SECOND, "--overlap", "1", "--json")
    for package in json.loads(pushed.stdout)["packages"]:
        page, waiting = pages[package["annotator"]], dict(ANSWERS)
        page.goto(package["url"])
        while waiting:
            shown = page.locator(".sentence").first
            page.wait_for_function(
                "texts => texts.includes(document.querySelector('.sentence')?.textContent)", arg=list(waiting)
            )
            hot_key, *marks, relation = waiting.pop(shown.text_content())
            assert not page.get_by_text("A red boat.").is_visible()
            choose(page, hot_key)
            for side, words in enumerate(marks):
                mark(page, side, words)
            relate(page, relation, backwards=package["annotator"] == SECOND)
            submit(page)

    pulled = json.loads(belie("pull", "out.jsonl", "--name", "czech", "--json").stdout)
    assert (pulled["done"], pulled["turned"], pulled["breaches"]) == (2, 2, [])
    pairs = list(read_corpus("out.jsonl"))
    assert [(pair.id, pair.premise, pair.label) for pair in pairs] == [
        (pair.id, pair.premise, pair.label) for pair in read_corpus("czech.csv")
    ]
    links = [
        Link(Relation.GENERALIZATION, Span(14, 18, "kole"), Span(12, 32, "dopravním prostředku")),
        Link(Relation.EXCLUSION, Span(0, 5, "Žlutý"), Span(0, 7, "Červený")),
    ]
    for pair, link in zip(pairs, links, strict=True):
        assert [(vote.annotator, vote.label, vote.links) for vote in pair.votes] == [
            (email, pair.label, (link,)) for email in (FIRST, SECOND)
        ]
        assert all(vote.seconds > 0 for vote in pair.votes)
    agreement = json.loads(belie("agreement", "out.jsonl", "--json").stdout)
    assert agreement["alpha"] == agreement["links"]["typed_relations"]["f1"] == 1

    with connect() as client:
        for project in [package["project"] for package in json.loads(pushed.stdout)["packages"]]:
            for kind in "JSON", "JSON_MIN":
                export = client.call("GET", f"/api/projects/{project}/export", params={"exportType": kind})
                Path(f"{kind}-{project}.json").write_text(json.dumps(export))
    pull("exported.jsonl", exports=sorted(Path().glob("JSON-*.json")))
    assert list(read_corpus("exported.jsonl")) == pairs
    with pytest.raises(InputError, match="export the project as JSON"):
        pull(exports=f"JSON_MIN-{project}.json")


def test_the_other_forms_work_in_the_browser(pages):
    page = pages[FIRST]
    page.screenshot(path="scene.png", clip={"x": 0, "y": 0, "width": 40, "height": 30})
    pair = Pair("1", "A tall woman is reading.", "A woman is awake.", extra={"picture": "scene.png"})

    def work(name, **options):
        page.goto(push([pair], name=name, annotators=[FIRST], answers=1, **options).packages[0].url)
        page.wait_for_function(
            "[...document.querySelectorAll('.picture img')].some(i => i.naturalWidth == 40)"
        )

    def result(name):
        submit(page)
        return next(read_corpus(pull(name=name).file))

    work("both", both_directions=True)
    choose(page, "1")
    choose(page, "7")
    assert result("both").directions == ("entailment", "neutral")

    work("rated", task="plausibility")
    choose(page, "4")
    assert result("rated").rating == 4

    work("written", task="complete")
    page.locator("textarea[name=ending]").fill("has her eyes open.")
    assert result("written").hypothesis == "The tall woman has her eyes open."


def test_suggestions_fill_the_form_and_are_recorded(pages):
    from belie import judge

    page, pair = pages[FIRST], Pair("1", "A boy is sleeping on a bench.", "A boy is dancing on a bench.")
    verdict = judge(*pair.texts, reading="scene")
    page.goto(push([pair], name="helped", annotators=[FIRST], suggest=True).packages[0].url)
    page.locator(".htx-highlight").nth(1).wait_for()
    submit(page)
    pulled = next(read_corpus(pull(name="helped").file))
    assert (pulled.label, set(pulled.votes[0].links)) == (verdict.label, set(verdict.links))
    assert pulled.extra["suggested"] is True


def test_practice_gives_feedback_and_stays_out_of_the_corpus():
    answer_as_owner(
        push(numbered(3), name="drill", annotators=[FIRST], practice=True).packages[0], "dýně", "neutral"
    )
    assert push(numbered(3), name="drill", annotators=[SECOND], practice=True).added == 10
    pulled = pull(name="drill")
    assert pulled.file is None
    assert "You chose neutral, and the answer is entailment. “zeleninu”" in pulled.practice[0].mistakes[0].why


def test_ties_go_back_into_their_campaign_and_are_settled(pages):
    packages = push(numbered(1), name="split", annotators=[FIRST, SECOND], answers=2).packages
    for package, hot_key in zip(packages, "12", strict=True):
        page = pages[package.annotator]
        page.goto(package.url)
        page.locator(".sentence").first.wait_for()
        choose(page, hot_key)
        submit(page)
    tied = pull(name="split")
    assert (tied.ties, next(read_corpus(tied.file)).label) == (1, None)
    answer_as_owner(push(tied.file, ties=True, annotators=[THIRD]).packages[0], "slepic", "neutral")
    assert [(pair.id, pair.label) for pair in read_corpus(pull(name="split").file)] == [("n0", "neutral")]


def test_no_label_id_or_other_column_reaches_the_server():
    pair = Pair("id-of-the-pair", "Pes spí.", "Pes běží.", "contradiction", extra={"note": "secret"})
    project = push([pair], name="blind").packages[0].project
    with connect() as client:
        stored = json.dumps(
            client.call("GET", f"/api/tasks/{next(client.tasks(project, answers=False))['id']}/")
        )
    assert "Pes" in stored
    assert not any(word in stored for word in ("id-of-the-pair", "contradiction", "secret"))


def test_the_server_is_private(server, page):
    login = server.home / "server.json"
    assert [path.name for path in (login, server.home / "label-studio") if path.stat().st_mode & 0o077] == []
    assert server.url.startswith("http://127.0.0.1:")
    assert sign_up(page, f"{server.url}/user/signup/", THIRD) == 403
    again = belie("start")
    assert (again.returncode, "running already" in again.stderr) == (2, True)


def test_a_wrong_token_is_a_clear_error_and_a_personal_one_works(server):
    Path("team.csv").write_text(CZECH, encoding="utf-8")
    refused = belie("push", "team.csv", LABEL_STUDIO_URL=server.url, LABEL_STUDIO_API_KEY="0" * 40)
    assert refused.returncode == 2
    assert refused.stderr.count("\n") == 1
    assert "does not accept the token" in refused.stderr
    with connect() as client:
        personal = client.call("POST", "/api/token/")["token"]
    assert push("team.csv", url=server.url, token=personal).added == 2
    with pytest.raises(InputError, match="was pushed with --task label"):
        push("team.csv", task="plausibility")


def test_a_package_of_1500_survives_a_killed_server_and_comes_back_whole(server, monkeypatch):
    pairs, printed, add_tasks, batches = numbered(1500), server.printed, Client.add_tasks, []

    def kill_in_the_third_batch(*arguments):
        batches.append(arguments)
        if len(batches) != 3:
            return add_tasks(*arguments)
        threading.Timer(0.05, server.process.kill).start()
        try:
            return add_tasks(*arguments)
        finally:
            server.wait_until_gone()

    monkeypatch.setattr(Client, "add_tasks", kill_in_the_third_batch)
    with pytest.raises(StudioError, match="give the same command again"):
        push(pairs, name="large", annotators=[FIRST])
    with pytest.raises(StudioError, match="not running"):
        push(pairs, name="large", annotators=[FIRST])
    with pytest.raises(StudioError, match="does not answer"):
        pull(url=server.url, token="any")

    server.start()
    assert server.printed == printed
    resumed = push(pairs, name="large", annotators=[FIRST])
    assert 0 < resumed.added <= 1000
    assert [package.pairs for package in resumed.packages] == [1500]
    assert push(pairs[::-1], name="large", annotators=[FIRST]).added == 0
    pulled = pull(name="large")
    assert [(pair.id, pair.texts) for pair in read_corpus(pulled.file)] == [
        (pair.id, pair.texts) for pair in pairs
    ]
    assert (pulled.progress[0].assigned, pulled.open) == (1500, 1500)
