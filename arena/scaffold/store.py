"""A store runs functions in transactions, on connections that it keeps for reuse."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from arena.errors import StoreError
from arena.messages import _
from arena.scaffold.bulk import BulkWriter
from arena.scaffold.caching import CachingReader
from arena.scaffold.driver import Connection, Contended, RetrySerializable
from arena.scaffold.locations import is_postgres
from arena.scaffold.reader import Reader
from arena.scaffold.retrying import retried
from arena.scaffold.row_cache import RowCache
from arena.scaffold.sqlite import connector
from arena.scaffold.writer import Writer

T = TypeVar("T")

_CACHES = 3


def _system_clock() -> int:
    return time.time_ns() // 1_000_000


class WriteFirst(Exception):
    """Raised in a read: commit this `work`, then read again from the start."""

    def __init__(self, work: Callable[[Writer], object]) -> None:
        self.work = work


class Store:
    """Safe to share between threads: each transaction has a connection to itself."""

    def __init__(
        self,
        connect: Callable[[], Connection],
        hang_up: Callable[[], None] = lambda: None,
        *,
        overlaps: bool = False,
    ) -> None:
        """With `overlaps`, the database runs writers side by side."""
        self.clock: Callable[[], int] = _system_clock
        self.overlaps = overlaps
        self._connect = connect
        self._hang_up = hang_up
        self._idle = deque([connect()])
        self._caches: deque[RowCache] = deque(maxlen=_CACHES)
        self._writes = count(1)
        self._closed = False

    def read(self, work: Callable[[Reader], T]) -> T:
        """Run `work` on one snapshot. After `rely_on` or `WriteFirst`, it may be run again on a newer one."""
        while True:
            try:
                try:
                    return self._read(work, strict=False)
                except RetrySerializable:
                    return retried(lambda: self._read(work, strict=True))
            except WriteFirst as needed:
                self.write(needed.work)

    def write(self, work: Callable[[Writer], T], *, serializable: bool = True) -> T:
        """Run `work` whole and durably, or not at all. It is run again if another writer got in its way.

        Unless it is `serializable`, only constraints and `Writer.guard` hold it against other writers.
        """
        return retried(lambda: self._write(work, strict=serializable))

    def write_in_bulk(self, work: Callable[[Writer], T]) -> T:
        """The same on a mere snapshot, for work that only adds rows. See `BulkWriter`."""

        def prepare(snapshot: Reader) -> tuple[BulkWriter, T]:
            return (bulk := BulkWriter(snapshot, self.clock())), work(bulk)

        def attempt() -> T:
            bulk, outcome = self.read(prepare)
            bulk.finish()
            self._write(bulk.insert_with, strict=False)
            return outcome

        return retried(attempt)

    def write_if_free(self, work: Callable[[Writer], object]) -> None:
        """For what can as well be done another time. It runs on a mere snapshot."""
        with suppress(Contended, StoreError):
            self._write(work, strict=False, patient=False)

    def _read(self, work: Callable[[Reader], T], *, strict: bool) -> T:
        connection, cache = self._borrow(), RowCache()
        with suppress(IndexError):
            cache = self._caches.pop()
        try:
            connection.begin(writing=False, strict=strict)
            outcome = work(tx := CachingReader(connection, cache))
            if strict:
                # Only a committed reader goes on standing in the way of writers.
                connection.commit()
        except (KeyboardInterrupt, MemoryError):
            # These can come while it is half filled.
            cache = RowCache()
            raise
        finally:
            if cache.is_worth_keeping:
                self._caches.append(cache)
            self._give_back(connection)
        self._run_callbacks(tx)
        return outcome

    def _write(self, work: Callable[[Writer], T], *, strict: bool, patient: bool = True) -> T:
        connection = self._borrow()
        try:
            connection.begin(writing=True, strict=strict, patient=patient)
            outcome = work(tx := Writer(connection, self.clock(), next(self._writes), overlaps=self.overlaps))
            connection.commit()
        finally:
            self._give_back(connection)
        self._run_callbacks(tx)
        return outcome

    def _run_callbacks(self, tx: Reader) -> None:
        for callback in tx.after_commit:
            with suppress(StoreError):
                callback(self)

    def scrub(self) -> bool:
        connection = self._borrow()
        try:
            return connection.scrub()
        finally:
            self._give_back(connection)

    def close(self) -> None:
        """A transaction that is still running finishes, and then closes its own connection."""
        self._closed = True
        with suppress(IndexError):
            while True:
                self._idle.pop().close()
        self._hang_up()

    def _borrow(self) -> Connection:
        try:
            return self._idle.pop()
        except IndexError:
            return self._connect()

    def _give_back(self, connection: Connection) -> None:
        try:
            connection.rollback()
        except BaseException:
            connection.close()
            raise
        self._idle.append(connection)
        if self._closed:
            self.close()


def open_store(location: str, *, create: bool = True) -> Store:
    if is_postgres(location):
        server = postgres_driver().Server(location, create=create)
        return Store(server.connect, server.close, overlaps=True)
    if "://" in location:
        # Only the scheme is repeated: the rest of a URL may hold a password.
        scheme = location.partition("://")[0]
        raise StoreError(_("A store is a file or a postgresql:// URL, not {scheme}://.", scheme=scheme))
    if not location or "\0" in location:
        raise StoreError(_("The store needs a file name."))
    return Store(connector(location, create=create))


def postgres_driver() -> Any:
    """The module, which needs libraries that may not be installed."""
    try:
        from arena.scaffold import postgres
    except ImportError as error:
        raise StoreError(
            _("PostgreSQL needs more libraries. In Arena's folder, run: pip install '.[postgres]'")
        ) from error
    return postgres
