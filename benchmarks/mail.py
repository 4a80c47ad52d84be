"""A debate's page while a full outbox waits for a mail server that is dead, against a server without mail."""

import os
import socket
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from unittest import mock

from arena import Arena
from arena.demo import build_demo
from benchmarks.measuring import Ratio, divided, interleaved
from benchmarks.serving import served

WAITING, PAGES, TARGET = 500, 20, 1.1


def measure(folder: Path, rounds: int) -> Iterator[Ratio]:
    for name, listens in (("refuses connections", False), ("never answers", True)):
        with socket.socket() as dead:
            dead.bind(("127.0.0.1", 0))
            if listens:
                dead.listen()
            url = f"smtp://127.0.0.1:{dead.getsockname()[1]}"
            settings = {"ARENA_SMTP_URL": url, "ARENA_MAIL_FROM": "arena@example.org"}
            store = str(folder / f"{name}.db")
            with Arena(store) as arena, mock.patch.dict(os.environ, settings):
                debate, host = build_demo(arena, "en").id, arena.participant("Host")
                host.invite_by_mail(host.ask("Who?"), {f"P{n}": f"p{n}@example.org" for n in range(WAITING)})
                with (
                    served(store, settings=settings) as mailing,
                    served(store, settings=dict.fromkeys(settings, "")) as plain,
                ):
                    sides = [partial(_read, each.port, f"/d/{debate}") for each in (mailing, plain)]
                    with_mail, without = interleaved(sides, rounds)
                waiting = host.outbox().waiting
        if waiting.number != WAITING or not (listens or any(mail.tries for mail in waiting.mails)):
            raise RuntimeError("mail was lost, or never tried")
        each, baseline = (1000 * median(seconds) / PAGES for seconds in (with_mail, without))
        yield Ratio(
            f"A page while the mail server {name}",
            divided(with_mail, without),
            TARGET,
            False,
            f"{each:.1f} ms with {WAITING} mails waiting; {baseline:.1f} ms without mail",
        )


def _read(port: int, path: str) -> None:
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        for _page in range(PAGES):
            connection.request("GET", path)
            with connection.getresponse() as response:
                if response.status != 200 or not response.read():
                    raise RuntimeError(f"the page gave {response.status}")
