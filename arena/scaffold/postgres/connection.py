"""The `Connection` for PostgreSQL: one transaction at a time, on a pooled session."""

from collections.abc import Collection, Iterator, Sequence

import psycopg

from arena.errors import StoreError
from arena.messages import _
from arena.scaffold import postgres_schema as schema
from arena.scaffold.driver import IN_DOUBT, Horizons, InDoubt, Row
from arena.scaffold.postgres.dialect import array_of, as_text, only_writes, translated
from arena.scaffold.postgres.failures import FAILED, UNREACHABLE, detail_of, named
from arena.scaffold.postgres.migrating import FORMAT, refuse_newer
from arena.scaffold.postgres.pool import CONNECTIONS, Pool
from arena.scaffold.postgres.scrubbing import scrub
from arena.scaffold.postgres.session import Session, Statement
from arena.scaffold.postgres.statistics import COMMITS_BETWEEN_LOOKS, analyse_what_has_doubled

_STREAM_BATCH = 2000
_IDS_AT_ONCE = 64
_MOST_WAITING = 500

# The horizons come from a transaction of their own, so that the snapshot is taken after them.
_FIND_HORIZONS = (f"SELECT {FORMAT}, * FROM arena_horizons()", "END AND CHAIN")
# A writer whose program has frozen would hold up the feed.
_BEGIN_WRITING = (f"SELECT {FORMAT}, set_config('idle_in_transaction_session_timeout', '5min', true)",)
COMMIT: Statement = ("COMMIT", ())


class PostgresConnection:
    """It has one of the pool's sessions from its first statement until `rollback`.

    A statement that gives no rows waits, and travels with the next that does, or with the commit.
    """

    among = "= ANY(?::text[])"
    each = "unnest(?::text[]) AS given (value)"

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._random: list[str] = []
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._session: Session | None = None
        self._waiting: list[Statement] = []
        self._is_opening = self._writing = self._strict = self._has_failed = False
        self._horizons: Horizons | None = None
        self._transaction, self._streams = object(), 0

    def random_hex(self) -> str:
        if not self._random:
            sql = "SELECT encode(substr(sha256(uuid_send(gen_random_uuid())), 1, 8), 'hex')"
            rows = self.run(f"{sql} FROM generate_series(1, {_IDS_AT_ONCE})")
            self._random = [digits for (digits,) in rows]
        return self._random.pop()

    def many(self, values: Collection[str]) -> object:
        return array_of(values)

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        self._waiting.append((translated(sql), as_text(sql, parameters)))
        if self._writing and only_writes(sql) and len(self._waiting) < _MOST_WAITING:
            return []
        return self._send()

    def run_each(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        for row in rows:
            self.run(sql, row)

    def stream(self, sql: str, parameters: Sequence[object] = ()) -> Iterator[Row]:
        name, transaction = f"stream_{self._streams}", self._transaction
        self._streams += 1
        self.run(f"DECLARE {name} NO SCROLL CURSOR FOR {sql}", parameters)
        while rows := self.run(f"FETCH {_STREAM_BATCH} FROM {name}"):
            yield from rows
            if transaction is not self._transaction:
                raise StoreError(_(FAILED, path=self._pool.shown, detail="the transaction is over"))

    def begin(self, *, writing: bool, strict: bool = False, patient: bool = True) -> None:
        level = "SERIALIZABLE" if strict else "REPEATABLE READ"
        if writing:
            opening: tuple[str, ...] = (f"BEGIN ISOLATION LEVEL {level}", *_BEGIN_WRITING)
        else:
            opening = (f"BEGIN READ ONLY, ISOLATION LEVEL {level}", *_FIND_HORIZONS)
        self._waiting = [(sql, ()) for sql in opening]
        self._is_opening, self._writing, self._strict, self._horizons = True, writing, strict, None

    def _send(self) -> list[Row]:
        """All that is waiting. Returns the last statement's rows."""
        # A caller that went on after a failure must not commit the rest, or send it outside a transaction.
        if self._has_failed:
            raise StoreError(_(FAILED, path=self._pool.shown, detail="an earlier statement failed"))
        self._has_failed = True
        statements, self._waiting = self._waiting, []
        is_opening, self._is_opening = self._is_opening, False
        dead = 0
        while True:
            session = self._session = self._session or self._pool.borrow()
            try:
                results = session.exchange(statements)
                break
            except psycopg.Error as error:
                if not session.closed and error.diag.severity_nonlocalized not in ("FATAL", "PANIC"):
                    raise named(error, self._pool.shown) from None
                session.close()
                if self._writing and statements[-1] is COMMIT:
                    raise InDoubt(_(IN_DOUBT, path=self._pool.shown)) from None
                # After the server restarts, every session in the pool turns out to be dead.
                dead += 1
                if not is_opening or dead > CONNECTIONS:
                    raise StoreError(_(UNREACHABLE, path=self._pool.shown, detail=detail_of(error))) from None
                self._session = None
                self._pool.give_back(session)
        if is_opening:
            self._opened(*results[1][0])
        self._has_failed = False
        return results[-1]

    def _opened(self, version: int, *turns: int) -> None:
        # A newer Arena may have migrated the store since this one opened it.
        refuse_newer(version, self._pool.shown)
        if not self._writing:
            settled, seen_by_writers = (turn << schema.ROW_BITS for turn in turns)
            self._horizons = Horizons(settled) if self._strict else Horizons(settled, seen_by_writers)

    def horizons(self) -> Horizons:
        if self._is_opening and not self._writing:
            self._send()
        if self._horizons is None:
            # A writer's snapshot is already taken, so it must wait for every transaction on the server.
            ((turn,),) = self.run("SELECT arena_turn(pg_snapshot_xmin(pg_current_snapshot()))")
            self._horizons = Horizons(turn << schema.ROW_BITS)
        return self._horizons

    def gaps(self, after: int, before: int) -> list[str]:
        sql = (
            f"SELECT {_disguised('arena_turn(xid)')} FROM pg_snapshot_xip(pg_current_snapshot()) xid,"
            " arena_numbering WHERE number = 1 AND arena_turn(xid) BETWEEN ? AND ?"
        )
        return sorted(gap for (gap,) in self.run(sql, (after >> schema.ROW_BITS, before >> schema.ROW_BITS)))

    def filled(self, gaps: Collection[str], after: int, before: int) -> list[tuple[int, int]]:
        sql = (
            f"SELECT first, last FROM (SELECT seq >> {schema.ROW_BITS}, min(seq), max(seq) FROM events"
            " WHERE seq > ? AND seq < ? GROUP BY 1) turns (turn, first, last), arena_numbering"
            f" WHERE number = 1 AND {_disguised('turn')} {self.among}"
        )
        return self.run(sql, (after, before, self.many(gaps)))

    def after_copy(self) -> None:
        self.run("SELECT arena_resume_numbering()")

    def commit(self) -> None:
        if self._is_opening:
            # The format must be known first, and only what has no commit in it may be sent twice.
            self._send()
        self._waiting.append(COMMIT)
        self._send()
        if self._writing and self._session and not next(self._pool.commits) % COMMITS_BETWEEN_LOOKS:
            analyse_what_has_doubled(self._session)

    def rollback(self) -> None:
        session = self._session
        self._start_afresh()
        if session is not None:
            session.tidy()
            self._pool.give_back(session)

    def scrub(self) -> bool:
        return scrub(self._pool)

    def close(self) -> None:
        self.rollback()


def _disguised(turn: str) -> str:
    """A transaction's id would tell how many came before it."""
    return f"encode(substr(sha256(convert_to(salt || {turn}, 'UTF8')), 1, 6), 'hex')"
