"""`arena serve` from this copy of the package: on loopback, on a free port, with a store of its own."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from arena.audit.findings import CannotTell
from arena.audit.scenes import lots
from arena.audit.target import PACKAGE, PYTHON
from arena.audit.web.mailbox import Mailbox, receiving
from arena.messages import N_

LOOPBACK = "127.0.0.1"

_LOTS = "lots.json"
_SENDER = "arena@audit.invalid"
_PATIENCE_SECONDS = 300
# Each line of input sets the server's clock or its lots. At the end of input it exits, so it never outlives
# the audit. It reads under another descriptor: on Windows, a read of standard input holds up new processes.
_LAUNCH = """
import json, os, sys, threading, time
sys.path.insert(0, sys.argv.pop(1))
real, ahead = time.time_ns, [0]
time.time_ns = lambda: real() + ahead[0]
time.time = lambda: time.time_ns() / 1e9
orders = os.dup(0)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
def obey():
    while line := os.read(orders, 64).decode().strip():
        if line.isdecimal():
            ahead[0] = int(line) * 10**9 - real()
        else:
            from arena.audit.scenes import lots
            with open(line) as places:
                lots.fix(json.load(places))
        os.write(1, b"set\\n")
    os._exit(0)
threading.Thread(target=obey, daemon=True).start()
from arena.cli.main import main
os._exit(main())
"""


class Server:
    def __init__(self, process: "subprocess.Popen[bytes]", complaints: Path, mailbox: Mailbox) -> None:
        self.mailbox = mailbox
        assert process.stdin and process.stdout
        self._orders, self._answers = process.stdin, process.stdout
        announced = self._answers.readline()
        if not announced:
            process.wait()
            last_words = complaints.read_text("utf-8", "replace").strip().splitlines()[-1:]
            raise CannotTell(N_("the web app could not be started"), "".join(last_words))
        started = json.loads(announced)
        self._port = urlsplit(started["url"]).port
        self.url = f"http://{LOOPBACK}:{self._port}"
        self.operator_link: str = urlsplit(started["operator_link"]).path

    def connect(self) -> HTTPConnection:
        return HTTPConnection(LOOPBACK, self._port, timeout=_PATIENCE_SECONDS)

    def set_clock(self, unix_seconds: int) -> None:
        self._order(str(unix_seconds))

    def fix_lots(self, places: dict[str, int]) -> None:
        lots.fix(places)
        Path(_LOTS).write_text(json.dumps(places), "utf-8")
        self._order(_LOTS)

    def _order(self, line: str) -> None:
        self._orders.write(f"{line}\n".encode())
        self._orders.flush()
        self._answers.readline()


@contextmanager
def running(db: str) -> Iterator[Server]:
    words = ["serve", "--host", LOOPBACK, "--port", "0", "--secretary", "off", "--lang", "en", "--json"]
    complaints = Path(tempfile.mkdtemp(dir="."), "server.log")
    with (
        complaints.open("wb") as log,
        # Never the operator's own mail server.
        receiving(LOOPBACK) as mailbox,
        subprocess.Popen(
            [*PYTHON, "-c", _LAUNCH, str(PACKAGE.parent), *words],
            env={**os.environ, "ARENA_DB": db, "ARENA_SMTP_URL": mailbox.url, "ARENA_MAIL_FROM": _SENDER},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
        ) as process,
    ):
        try:
            yield Server(process, complaints, mailbox)
        finally:
            process.kill()
