"""Lending sessions with one store."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count

import psycopg
from psycopg_pool import ConnectionPool, PoolTimeout

from arena.errors import StoreError
from arena.messages import _
from arena.scaffold.driver import PATIENCE_SECONDS
from arena.scaffold.locations import shown_location
from arena.scaffold.postgres.connecting import configure, connected, options_for
from arena.scaffold.postgres.failures import BUSY, named
from arena.scaffold.postgres.migrating import prepare
from arena.scaffold.postgres.session import Session
from arena.scaffold.retrying import retried

CONNECTIONS = 8


class Pool:
    """Its first session makes or migrates the store."""

    def __init__(self, url: str, *, create: bool) -> None:
        self.shown = shown_location(url)
        self.commits = count(1)
        self._url = url
        self._is_closed = False
        self._first = connected(url)
        try:
            retried(lambda: prepare(self._first, self.shown, create=create))
        except BaseException:
            self._first.close()
            raise
        # A command needs no other session, and so never pays for the pool's threads.
        self._unpooled = [self._first]
        self._pool: ConnectionPool[Session] = ConnectionPool(
            url,
            connection_class=Session,
            kwargs=options_for(url),
            min_size=0,
            max_size=CONNECTIONS - 1,
            configure=configure,
            open=False,
            # Giving up at once lets the next request try afresh, with no growing pause after an outage.
            reconnect_timeout=0,
            num_workers=1,
        )

    def close(self) -> None:
        self._is_closed = True
        self._pool.close()
        with suppress(IndexError):
            self._unpooled.pop().close()

    @contextmanager
    def alone(self) -> Iterator[Session]:
        """A session outside the pool."""
        with closing(connected(self._url)) as session:
            yield session

    def borrow(self) -> Session:
        with suppress(IndexError):
            return self._unpooled.pop()
        if self._is_closed:
            raise StoreError(_("The store {path} has been closed.", path=self.shown))
        self._pool.open()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            failures = self._pool.get_stats().get("connections_errors")
            try:
                return self._pool.getconn(timeout=0.25)
            except PoolTimeout:
                # The pool keeps the reason to itself, so ask the server.
                if self._pool.get_stats().get("connections_errors") != failures:
                    connected(self._url).close()
            except psycopg.Error as error:
                raise named(error, self.shown) from None
        raise StoreError(_(BUSY, path=self.shown))

    def give_back(self, session: Session) -> None:
        if session is not self._first:
            self._pool.putconn(session)
        elif self._is_closed:
            session.close()
        elif not session.closed:
            self._unpooled.append(session)
