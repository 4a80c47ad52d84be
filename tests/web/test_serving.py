"""`arena serve`, as a real process."""

import json
import socket
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from arena import Arena
from tests.helpers import publish, say
from tests.web.clients import PASSWORD, ROOT, Browser, Client, command, served

# Less than the pause between keep-alives, so a stream that waits for one fails.
PATIENCE = 15


@pytest.fixture(scope="module")
def server(new_db):
    db = new_db()
    with served(db) as (_process, started), Arena(db) as arena:
        yield db, started, arena


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server[1]["url"], trust_env=False, timeout=PATIENCE) as client:
        yield client


def run(db, *words, typed=""):
    done = subprocess.run(
        command(*words, "--db", db, "--as", "Cleo"),
        cwd=ROOT,
        input=typed,
        capture_output=True,
        text=True,
        check=True,
    )
    return json.loads(done.stdout)


@contextmanager
def listening(http, debate, after=None, **headers):
    with http.stream(
        "GET", f"/d/{debate}/live", params={"after": after} if after else {}, headers=headers
    ) as stream:
        assert stream.headers["content-type"].startswith("text/event-stream")
        lines = stream.iter_lines()
        assert next(lines).startswith("retry:")
        yield ((line[4:], json.loads(next(lines)[6:])) for line in lines if line.startswith("id: "))


def test_the_contract_and_what_the_command_line_writes_arrives(server, http):
    db, started, arena = server
    assert started["url"].startswith("http://127.0.0.1:")
    assert http.get("/healthz").status_code == 200
    assert http.get("/openapi.json").json()["openapi"].startswith("3.")
    debate = run(db, "new", "Night buses?")["id"]
    with listening(http, debate, arena.participant("Cleo").feed(debate).next) as events:
        draft = run(db, "submit", debate, "Run them hourly")["id"]
        run(db, "confirm", draft, typed="y\n")
        assert next(events)[1] == {"action": "utterance_confirmed", "subject": draft}
    assert "Run them hourly" in http.get(f"/d/{debate}").text


def test_reconnecting_misses_nothing_and_a_ballot_is_no_event(server, http):
    ann = server[2].participant("Ann")
    debate = ann.ask("Buses?")
    start = ann.feed(debate).next
    with listening(http, debate, start) as events:
        poll = ann.open_poll(debate, "Which?", ["This", "That"])
        last_heard, _opened = next(events)
    ann.vote(poll, ann.poll(poll).options[0].id)
    say(ann, debate, "While away")
    with listening(http, debate, start, **{"Last-Event-ID": last_heard}) as events:
        heard = [next(events)[1]["action"]]
        ann.close_poll(poll)
        heard.append(next(events)[1]["action"])
    assert heard == ["utterance_confirmed", "poll_closed"]


@pytest.mark.parametrize("where", ["debate", "subtopic"])
@pytest.mark.parametrize("how", ["removed", "made private"])
def test_losing_access_ends_the_stream(server, http, where, how):
    host = Client(http, Client(http).sign_up(name=f"Host {where} {how}")["token"])
    debate = host.ask(question="Buses?", visibility="private" if how == "removed" else "link")["id"]
    if how == "removed":
        Browser(http).do("accept_invitation", code=host.join_code(debate), name=f"Gus {where}")
    ann = server[2].participant("Ann")
    claim = say(ann, debate, "Run them")
    publish(ann, ann.challenge(claim, "Or not"))
    watched = ann.open_subtopic(claim, reasons_shown=True) if where == "subtopic" else debate
    with listening(http, watched, ann.feed(watched).next) as events:
        # Once this is heard, the stream has caught up and is waiting.
        say(ann, watched, "Still here")
        next(events)
        if how == "removed":
            host.remove_member(debate=debate, name=f"Gus {where}", reason="Rude")
        else:
            host.set_visibility(debate=debate, visibility="private")
        assert list(events) == []
    assert http.get(f"/d/{watched}/live").status_code == 404


def test_the_operators_link_is_printed_until_there_is_one(server, http):
    db, started, _arena = server
    browser = Browser(http)
    assert browser.get(started["operator_link"]).status_code == 200
    secret = started["operator_link"].rpartition("/")[2]
    browser.do("become_operator", secret=secret, name="Olga", password=PASSWORD)
    assert browser.get("/operator").status_code == 200
    with served(db) as (_process, again):
        assert again["operator_link"] is None


@pytest.mark.sqlite_only
def test_a_port_in_use_is_one_clear_refusal_and_makes_no_store(db):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        words = command("serve", "--db", db, "--port", taken.getsockname()[1])
        done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert done.returncode != 0
    assert "Try another --port" in done.stderr and "Traceback" not in done.stderr
    assert not db.exists()
