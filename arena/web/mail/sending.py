"""The thread that fills the outbox and empties it. No request ever waits for the mail server."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from threading import Thread

from arena.errors import StoreError
from arena.features.digests.scheduling import digests_are_due, enqueue_digests
from arena.features.mail import outbox
from arena.features.mail.outbox import Failure, Mail
from arena.features.mail.resets import enqueue_resets
from arena.features.mail.settings import MailSettings
from arena.features.mail.smtp import MailServer, NotSent
from arena.messages import speaking
from arena.scaffold import Writer
from arena.web.mail.composing import compose
from arena.web.mail.letter import as_message
from arena.web.serving.logs import log
from arena.web.site import Site

_POLL_SECONDS = 0.5
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 5, 30
_FEED_SECONDS = 60
_RENEW_SECONDS = outbox.LEASE_SECONDS / 4
# Within the 30 that a service has to stop.
_SECONDS_TO_FINISH = 25
_MAILS_PER_CONNECTION = 20


class Sender:
    """Any number may run on one store. `url` is where links lead."""

    def __init__(self, site: Site, settings: MailSettings, url: str) -> None:
        self.stopping = False
        self._site, self._store, self._settings, self._url = site, site.store, settings, url
        self._feed_read = -float("inf")
        self._outage, self._pause = "", _FIRST_PAUSE_SECONDS
        self._store_was_away = False

    def run(self) -> None:
        while not self.stopping:
            pause: float = _FIRST_PAUSE_SECONDS
            try:
                pause = self.take_round()
            except StoreError as error:
                self._store_was_away = True
                self._site.failures.note(error)
            except Exception:
                # If this thread ended, mail would wait with no sign of why.
                logging.getLogger("arena").exception("The outbox could not be worked on")
            for _step in range(round(pause / _POLL_SECONDS)):
                if not self.stopping:
                    time.sleep(_POLL_SECONDS)

    def take_round(self) -> float:
        """Returns the seconds to wait before the next."""
        store = self._store
        enqueue_resets(store)
        if self._store_was_away:
            # Leases could not be renewed meanwhile, so their holders get time to catch up.
            self._store_was_away = False
            return outbox.LEASE_SECONDS / 2
        if time.monotonic() - self._feed_read > _FEED_SECONDS or digests_are_due(store):
            self._feed_read = time.monotonic()
            enqueue_digests(store)
        with closing(MailServer(self._settings)) as server:
            for _mail in range(_MAILS_PER_CONNECTION):
                is_due = not self.stopping and store.read(lambda tx: outbox.next_due(tx, store.clock()))
                if not (is_due and (mail := store.write(outbox.lease_next))):
                    return _POLL_SECONDS
                self._under_lease(mail, partial(self._deliver, server, mail))
                if self._outage:
                    pause, self._pause = self._pause, min(2 * self._pause, _LONGEST_PAUSE_SECONDS)
                    return pause
        return 0

    def _under_lease(self, mail: Mail, deliver: Callable[[], Callable[[Writer], None]]) -> None:
        outcomes: list[Callable[[Writer], None]] = []
        delivering = Thread(target=lambda: outcomes.append(deliver()), daemon=True)
        delivering.start()
        delivering.join(_RENEW_SECONDS)
        while delivering.is_alive():
            with suppress(StoreError):
                self._store.write(partial(outbox.renew_lease, mail=mail), serializable=False)
            delivering.join(_RENEW_SECONDS)
        # Until the store knows that the mail has left, it would be sent again.
        while True:
            try:
                return self._store.write(outcomes[0])
            except StoreError:
                if self.stopping:
                    raise
                time.sleep(_POLL_SECONDS)

    def _deliver(self, server: MailServer, mail: Mail) -> Callable[[Writer], None]:
        """Returns what to write of the outcome."""
        try:
            # First, so that what the mail shows is read at the last moment.
            server.connect()
            with speaking(mail.language):
                letter, note = compose(self._store, mail, self._url)
                if letter:
                    message = as_message(letter, self._settings.sender, mail.id, self._store.clock())
                    server.send(message, letter.to)
        except NotSent as failed:
            return self._failed(mail, failed)
        except StoreError as error:
            self._site.failures.note(error)
            return self._failed(mail, NotSent(Failure.BROKEN_OFF, type(error).__name__))
        except Exception as error:
            logging.getLogger("arena").exception("A mail could not be written")
            return self._failed(mail, NotSent(Failure.PERMANENT, type(error).__name__))
        self._note_outage("")
        return lambda tx: note(tx) if outbox.finish(tx, mail) else None

    def _failed(self, mail: Mail, failed: NotSent) -> Callable[[Writer], None]:
        self._note_outage(failed.summary if failed.failure == Failure.OUTAGE else "")
        if failed.failure == Failure.PERMANENT:
            log("mail_failed", logging.WARNING, purpose=mail.purpose, cause=failed.summary)
        return partial(outbox.note_failure, mail=mail, failure=failed.failure, cause=failed.cause)

    def _note_outage(self, cause: str) -> None:
        """One line when it begins, and one when it ends."""
        if cause and cause != self._outage:
            log("mail_server_failed", logging.ERROR, cause=cause)
        elif self._outage and not cause:
            log("mail_server_is_back", logging.WARNING)
            self._pause = _FIRST_PAUSE_SECONDS
        self._outage = cause


@contextmanager
def sending_mail(site: Site, settings: MailSettings | None, url: str) -> Iterator[None]:
    if settings is None:
        yield
        return
    sender = Sender(site, settings, url)
    # A daemon, so that a mail server that hangs cannot keep the process from ending.
    (thread := Thread(target=sender.run, name="mail", daemon=True)).start()
    try:
        yield
    finally:
        sender.stopping = True
        thread.join(_SECONDS_TO_FINISH)
