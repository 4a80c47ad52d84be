"""A real mail server on loopback, and a web app whose sender works only when it is told to."""

import asyncio
import re
import socket
import time
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from arena.features.mail.settings import mail_settings
from arena.web.mail.sending import Sender
from tests.web.clients import Web

URL = "https://arena.example.org"
SENDER = "Arena <arena@example.org>"


class Received:
    def __init__(self, envelope, session):
        self.raw, self.to, self.is_encrypted = envelope.content, envelope.rcpt_tos, session.ssl is not None
        self.message = message_from_bytes(self.raw, policy=policy.default)
        self.subject = str(self.message["Subject"])
        self.text, self.html = (
            self.message.get_body([kind]).get_content().replace("\r\n", "\n") for kind in ("plain", "html")
        )

    def path(self, start):
        return re.search(rf"^https?://[^/]+({start}\S*)$", self.text, re.MULTILINE)[1]

    def secret(self, start):
        return self.path(start).rpartition("/")[2]


class MailServer:
    """`refusals` are its replies to some recipients. While it `stalls`, it keeps a mail without answering."""

    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.received, self.refusals, self.stalls, self._controller = [], {}, False, None

    def start(self, **options):
        self._controller = Controller(self, "127.0.0.1", self.port, ready_timeout=60, **options)
        self._controller.start()

    def stop(self):
        controller, self._controller, self.stalls = self._controller, None, False
        if controller:
            controller.stop()

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, _server, session, envelope):
        self.received.append(Received(envelope, session))
        while self.stalls:
            await asyncio.sleep(0.02)
        return "250 OK"

    def take(self):
        taken, self.received = self.received, []
        return taken

    def wait_for(self, number=1):
        until(lambda: len(self.received) >= number)
        return self.take()


def until(condition):
    for _poll in range(2_400):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("It never happened.")


class MailingWeb(Web):
    def __init__(self, db, smtp):
        super().__init__(db)
        self.smtp = smtp
        self.lift_limits()

    def send(self, **time_passed):
        """What the mail server is handed, once this much time has passed."""
        if time_passed:
            self.pass_time(**time_passed)
        sender = Sender(self.site, mail_settings(), URL)
        while sender.take_round() == 0:
            pass
        return self.smtp.take()

    def subscriber(self, name, frequency=None, language="en"):
        client = self.client(name)
        client.http.headers["Accept-Language"] = language
        client.set_mail(address=f"{name.lower()}@example.org")
        (asking,) = self.send()
        self.client().confirm_mail(secret=asking.secret("/mail/confirm/"), frequency=frequency)
        return client
