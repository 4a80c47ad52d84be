import json
import logging

from arena.errors import StoreError
from arena.web.serving.logs import JsonLines, StoreFailures


def lines(caplog):
    return [json.loads(JsonLines().format(record)) for record in caplog.records]


def test_a_crash_is_placed_but_nothing_that_it_carried_is_repeated(caplog):
    try:
        {}["a secret"]
    except KeyError:
        logging.getLogger("library").exception("Failed on %s", "/join?code=secret")
    (line,) = lines(caplog)
    assert (line["level"], line["text"], line["exception"]) == ("error", "Failed on %s", "KeyError")
    assert line["where"][0].startswith("operating/test_logs.py:")
    assert "secret" not in json.dumps(line)


def test_an_outage_is_two_lines_however_many_requests_fail(caplog):
    failures = StoreFailures()
    failures.reached()
    for _ in range(500):
        failures.unreachable(StoreError("Away"))
    failures.reached()
    failures.reached()
    assert [line["event"] for line in lines(caplog)] == ["store_failed", "store_is_back"]
