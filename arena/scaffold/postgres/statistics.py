"""Keeping the planner's statistics in step with a young store."""

from contextlib import suppress

import psycopg

from arena.scaffold.postgres.session import Session
from arena.scaffold.schema import OUTSIDE_THE_RECORD, RECORD

COMMITS_BETWEEN_LOOKS = 25
_MOST_PAGES = 2_000


def analyse_what_has_doubled(session: Session) -> None:
    """A plan made for a nearly empty table takes any index, and lasts until the table is analysed.

    Autovacuum comes once a minute, which is too late for a class. It is soon enough for a large table.
    """
    with suppress(psycopg.Error):
        doubled = session.execute(
            "SELECT relname FROM pg_class WHERE oid = ANY($1::text[]::regclass[]) AND pg_relation_size(oid)"
            f" / current_setting('block_size')::int BETWEEN 2 * relpages + 2 AND {_MOST_PAGES}",
            (list(RECORD + OUTSIDE_THE_RECORD),),
        ).fetchall()
        if doubled:
            session.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(name for (name,) in doubled)}", prepare=False)
