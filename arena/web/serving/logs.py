"""The server's log: one JSON object a line, on standard error.

No request is logged. Addresses hold invitation codes, and the time of a vote is nobody's business.
"""

import json
import logging
import sys
import time
import traceback
from datetime import UTC, datetime
from pathlib import Path

from arena.errors import StoreError

_LOG = logging.getLogger("arena")
_QUIET_SECONDS = 10


def log(event: str, level: int = logging.INFO, **facts: object) -> None:
    _LOG.log(level, event, extra={"facts": facts})


def log_as_json() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    # It would add two lines for each try to reconnect. `StoreFailures` tells of an outage.
    logging.getLogger("psycopg.pool").setLevel(logging.ERROR)
    sys.excepthook = lambda *failure: _LOG.critical("The process failed", exc_info=failure)
    # Someone at a terminal has just been told that the server runs.
    _LOG.setLevel(logging.WARNING if sys.stderr.isatty() else logging.INFO)


class JsonLines(logging.Formatter):
    """What a library fills into a message, or puts into an exception's, could be anything. It is left out."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            "level": record.levelname.lower(),
        }
        if hasattr(record, "facts"):
            line |= {"event": record.msg, **record.facts}
        else:
            line |= {"event": "message", "from": record.name, "text": str(record.msg).split("\n")[0]}
        if record.exc_info and (error := record.exc_info[1]):
            places = traceback.extract_tb(error.__traceback__)
            line["exception"] = type(error).__name__
            line["where"] = [
                f"{'/'.join(Path(at.filename).parts[-2:])}:{at.lineno} {at.name}" for at in places
            ]
        return json.dumps(line)


class StoreFailures:
    """An outage fails every request alike, so it gets one line in ten seconds, and one when it ends."""

    def __init__(self) -> None:
        self._unlogged = 0
        self._quiet_until = 0.0
        self._unreachable = False

    def note(self, error: StoreError) -> None:
        self._unlogged += 1
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _QUIET_SECONDS
            times, self._unlogged = self._unlogged, 0
            log("store_failed", logging.ERROR, cause=str(error), times=times)

    def unreachable(self, error: StoreError) -> None:
        self._unreachable = True
        self.note(error)

    def reached(self) -> None:
        if self._unreachable:
            self._unreachable = False
            log("store_is_back", logging.WARNING)
