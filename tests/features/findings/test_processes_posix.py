"""The worker as real processes: two at once, killed, beside a server, and without its models."""

import json
import subprocess
import sys
import time

import pytest

from tests.cli.running import ARENA, environment
from tests.cli.serving import fetch, serving
from tests.features.findings.working import covered
from tests.helpers import say

HUNG_SECONDS = 120


def until(condition):
    deadline = time.monotonic() + HUNG_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "It hangs."
        time.sleep(0.02)


@pytest.mark.both_databases
def test_two_workers_and_a_kill_leave_each_finding_once(db, ann, bob, debate):
    for number in range(120):
        say(ann, debate, f"Route {number} is safe")
        say(bob, debate, f"Route {number} is not safe")

    def start():
        command = [*ARENA, "secretary", "--once", "--db", str(db)]
        return subprocess.Popen(command, env=environment({}), stdout=subprocess.DEVNULL)

    with start() as victim:
        until(lambda: ann.findings(debate, limit=1).findings)
        victim.kill()
    with start() as first, start() as second:
        assert [first.wait(HUNG_SECONDS), second.wait(HUNG_SECONDS)] == [0, 0]
    assert [event.action for event in ann.feed(debate, limit=1000).events].count("finding_made") == 120
    assert covered(ann, debate) == (28_680, 28_680, 0)


def test_a_server_starts_the_worker(db, ann, bob, debate):
    with serving(*ARENA, "serve", "--db", db, env=environment({}), stderr=subprocess.DEVNULL):
        say(ann, debate, "Buses are safe")
        say(bob, debate, "Buses are not safe")
        until(lambda: ann.findings(debate).findings)
    assert ann.findings(debate).findings[0].finding == "conflict"


def test_without_its_models_a_server_says_so_and_goes_on(db, tmp_path, ann, bob, debate):
    say(ann, debate, "Buses are safe")
    say(bob, debate, "Buses are not safe")
    settings = environment({"ARENA_GATE_MODEL": str(tmp_path), "ARENA_INFERENCE_MODEL": str(tmp_path)})
    log = tmp_path / "log"
    command = [sys.executable, "-m", "arena", "serve", "--db", db, "--secretary", "models"]
    with log.open("w") as errors, serving(*command, env=settings, stderr=errors) as started:
        until(lambda: "not being compared" in log.read_text())
        page = json.loads(fetch(f"{started['url']}/api/v1/findings?debate={debate}"))
    assert page["coverage"] == {"cannot_compute": "The machine has not compared these points yet."}
