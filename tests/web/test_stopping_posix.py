import signal

import httpx
import pytest

from tests.web.clients import served


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_server_stops_without_waiting_for_its_listeners(db, debate, stop):
    with served(db) as (process, started):
        with httpx.stream("GET", f"{started['url']}/d/{debate}/live", trust_env=False, timeout=15) as stream:
            lines = stream.iter_lines()
            next(lines)
            process.send_signal(stop)
            # A stream that had to be cut off would end in an error here, and be logged.
            list(lines)
        assert process.communicate(timeout=30)[1] == ""
        assert process.returncode == (0 if stop == signal.SIGINT else -stop)
