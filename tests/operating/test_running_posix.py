"""A real server's readiness, log and shutdown."""

import json
import resource
import signal
import socket
import subprocess
from urllib.parse import urlsplit

import httpx
import pytest

from arena import Arena
from tests.cli.running import ARENA, environment
from tests.helpers import say
from tests.web.clients import PASSWORD, Client, served
from tests.web.test_serving import listening
from tools.faults.harness import wait_until
from tools.postgres import PrivateServer


def connected(started):
    return httpx.Client(base_url=started["url"], trust_env=False, timeout=30)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_finishes_requests_ends_streams_and_closes_the_store(db, stop):
    with served(db, "--secretary", "off") as (process, started), connected(started) as http:
        ann = Client(http, Client(http).sign_up(name="Ann")["token"])
        body = json.dumps({"name": "Last in"}).encode()
        with (
            listening(http, ann.ask(question="Buses?")["id"]) as events,
            socket.create_connection(("127.0.0.1", urlsplit(started["url"]).port), 30) as slow,
        ):
            head = f"Host: localhost\r\nExpect: 100-continue\r\nContent-Length: {len(body)}"
            slow.sendall(f"POST /api/v1/sign_up HTTP/1.1\r\n{head}\r\n\r\n".encode())
            assert b" 100 " in slow.recv(1000)
            process.send_signal(stop)
            # A stream that had to be cut off would end in an error here.
            list(events)
            slow.sendall(body)
            assert slow.recv(1000).startswith(b"HTTP/1.1 200")
        logged = [json.loads(line)["event"] for line in process.communicate(timeout=30)[1].splitlines()]
    assert (process.returncode, logged) == (0, ["started", "stopping", "stopped"])
    assert [path.name for path in db.parent.iterdir()] == [db.name]


def test_an_outage_is_told_and_outlasted_and_the_log_gives_nothing_away():
    with (
        PrivateServer(fsync="off") as postgres,
        served(db := postgres.fresh_database()) as (process, started),
        connected(started) as http,
    ):
        ann = Client(http, Client(http).sign_up(name="Annabel", password=PASSWORD)["token"])
        debate = ann.ask(question="Buses?")["id"]
        poll = ann.open_poll(debate=debate, question="Which?", options=["This", "That"])["id"]
        option, code = ann.read("poll", poll=poll)["options"][0]["id"], ann.join_code(debate)
        ann.vote(poll=poll, option=option)
        wait_until(lambda: http.get("/readyz").json() == {"status": "ready"}, "the server was ready")
        with listening(http, debate, ann.read("feed", debate=debate)["next"]) as events:
            postgres.stop(abruptly=True)
            ready = http.get("/readyz")
            assert (ready.status_code, ready.json()) == (503, {"status": "store_unreachable"})
            assert http.get("/healthz").status_code == 200
            for refused in (
                ann.post("vote", poll=poll, option=option),
                http.get("/join", params={"code": code}),
            ):
                assert (refused.status_code, refused.headers["retry-after"]) == (503, "2")
            postgres.start()
            with Arena(db) as arena:
                say(arena.participant("Bob"), debate, "Back again")
            assert next(events)[1]["action"] == "utterance_confirmed"
        wait_until(lambda: http.get("/readyz").status_code == 200, "the server was ready")
        process.terminate()
        log = process.communicate(timeout=30)[1]
    assert {"store_failed", "store_is_back"} <= {json.loads(line)["event"] for line in log.splitlines()}
    assert "psycopg.pool" not in log
    private = (postgres.password, PASSWORD, ann.token, code, poll, option, "Annabel", "vote")
    assert [each for each in (*private, started["operator_link"].rpartition("/")[2]) if each in log] == []


def test_it_names_its_store_without_the_password_and_raises_the_limit_on_open_files(postgres):
    with subprocess.Popen(
        [*ARENA, "serve", "--port", "0", "--secretary", "off", "--db", postgres.fresh_database()],
        env=environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 1000)),
    ) as process:
        started = process.stderr.readline()
        process.terminate()
        printed = process.communicate(timeout=30)[0]
    assert json.loads(started)["most_listeners"] == 500
    assert f"127.0.0.1:{postgres.port}/" in printed and postgres.password not in printed + started
