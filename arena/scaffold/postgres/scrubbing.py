"""Rewriting the tables that held erased words."""

import time

import psycopg

from arena.errors import StoreError
from arena.messages import _
from arena.scaffold import postgres_schema as schema
from arena.scaffold.postgres.failures import FAILED, KEPT_WAITING, detail_of
from arena.scaffold.postgres.pool import Pool
from arena.scaffold.postgres.session import Session

_SCRUB_SECONDS = 5


def scrub(pool: Pool) -> bool:
    """Rewriting a table drops an old row only once no transaction could still see it."""
    with pool.alone() as session:
        try:
            if not _outlast_snapshots(session):
                return False
            session.execute(f"SET lock_timeout = '{_SCRUB_SECONDS}s'")
            skipped: list[object] = []
            # A user who does not own the tables gets only a warning.
            session.add_notice_handler(skipped.append)
            session.execute(f"VACUUM FULL {', '.join(schema.WITH_WORDS)}")
        except psycopg.Error as error:
            if error.sqlstate == KEPT_WAITING:
                return False
            raise StoreError(_(FAILED, path=pool.shown, detail=detail_of(error))) from None
        return not skipped


def _outlast_snapshots(session: Session) -> bool:
    ((now,),) = session.execute("SELECT pg_current_xact_id()::xid::text")
    deadline = time.monotonic() + _SCRUB_SECONDS
    while session.execute(
        "SELECT 1 FROM pg_stat_activity WHERE coalesce(datname = current_database(), true)"
        " AND greatest(age(backend_xmin), age(backend_xid)) > age($1::xid)"
        " UNION ALL SELECT 1 FROM pg_replication_slots WHERE age(xmin) > age($1::xid)",
        (now,),
    ).fetchall():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True
