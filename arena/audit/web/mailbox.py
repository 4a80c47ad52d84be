"""A mail server on loopback that keeps what the audited server sends, and a person who reads it."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from email import message_from_bytes, policy
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from arena.audit.findings import CannotTell
from arena.messages import N_

_PATIENCE_SECONDS, _POLL_SECONDS = 120, 0.05


class Mail(NamedTuple):
    subject: str
    text: str
    html: str

    def path(self, start: str) -> str:
        """Of its first link that starts so."""
        paths = (urlsplit(url).path for url in re.findall(r"http://\S+", self.text))
        return str(next(path for path in paths if path.startswith(start)))


class Mailbox(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, host: str) -> None:
        super().__init__((host, 0), _Session)
        self.messages: list[Any] = []
        self.url = f"smtp://{host}:{self.server_address[1]}"

    def take(self, address: str) -> Mail:
        for _poll in range(round(_PATIENCE_SECONDS / _POLL_SECONDS)):
            for message in (each for each in self.messages if each["To"] == address):
                self.messages.remove(message)
                text, html = (message.get_body([kind]).get_content() for kind in ("plain", "html"))
                return Mail(str(message["Subject"]), text.replace("\r", ""), html)
            time.sleep(_POLL_SECONDS)
        raise CannotTell(N_("a message that was due did not come"), address)


class _Session(StreamRequestHandler):
    """As little of SMTP as a sender needs: the standard library has no server since Python 3.12."""

    server: Mailbox

    def handle(self) -> None:
        self.wfile.write(b"220\r\n")
        for command in self.rfile:
            if command.lower().startswith(b"quit"):
                return
            if command.lower().startswith(b"data"):
                self.wfile.write(b"354\r\n")
                lines = (line.removeprefix(b".") for line in iter(self._line, b".\r\n"))
                self.server.messages.append(message_from_bytes(b"".join(lines), policy=policy.default))
            self.wfile.write(b"250\r\n")

    def _line(self) -> bytes:
        return self.rfile.readline() or b".\r\n"


@contextmanager
def receiving(host: str) -> Iterator[Mailbox]:
    with Mailbox(host) as mailbox:
        Thread(target=mailbox.serve_forever, daemon=True).start()
        try:
            yield mailbox
        finally:
            mailbox.shutdown()
