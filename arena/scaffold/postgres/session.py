"""A psycopg connection that sends a batch of statements in one round trip."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

import psycopg
from psycopg.pq import TransactionStatus

from arena.lazy import lazy
from arena.scaffold.driver import Row

Statement = tuple[str, Sequence[object]]

MOST_PREPARED = 500
# What a cursor's name stands for changes from one transaction to the next. A commit has nothing to plan.
_NEVER_PREPARED = ("DECLARE", "FETCH", "COMMIT")
_MOST_ROWS_KEPT = 100


class Session(psycopg.Connection[Row]):
    @lazy
    def _cursor_for(self) -> Callable[[str], psycopg.Cursor[Row]]:
        """A cursor that repeats its statement keeps its adapters, which saves a third of a query's CPU."""
        return lru_cache(MOST_PREPARED)(lambda _sql: self.cursor())

    def exchange(self, statements: Sequence[Statement]) -> list[list[Row]]:
        """The rows of each statement. Consecutive repeats of a write count as one statement.

        The first that fails is raised, and those after it are not run.
        """
        cursors = []
        with self.pipeline() if len(statements) > 1 else nullcontext():
            for sql, repeats in groupby(statements, itemgetter(0)):
                cursors.append(cursor := self._cursor_for(sql))
                first, *more = (parameters for _sql, parameters in repeats)
                if more:
                    cursor.executemany(sql, [first, *more])
                else:
                    cursor.execute(sql, first, prepare=not sql.startswith(_NEVER_PREPARED))
        return [_fetched(cursor) for cursor in cursors]

    def tidy(self) -> None:
        """Ready for another transaction, or else closed."""
        with suppress(psycopg.Error):
            if not self.pgconn.pipeline_status and self.pgconn.transaction_status != TransactionStatus.IDLE:
                # psycopg drops every prepared statement when it sees a rollback, and each read ends in one.
                self.pgconn.exec_(b"ROLLBACK")
        if self.pgconn.transaction_status != TransactionStatus.IDLE or self.pgconn.pipeline_status:
            self.close()


def _fetched(cursor: psycopg.Cursor[Row]) -> list[Row]:
    if cursor.rownumber is None:
        return []
    rows = cursor.fetchall()
    if len(rows) > _MOST_ROWS_KEPT and cursor.pgresult:
        # The cursor would hold the result until its statement is next run.
        cursor.pgresult.clear()
    return rows
