"""One session with the server, which sends statements together."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import psycopg
from psycopg.adapt import Transformer
from psycopg.pq import ConnStatus, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult
from psycopg.waiting import Wait

from arena.scaffold.driver import Row

Statement = tuple[str, Sequence[Any]]

_MOST_PREPARED = 500
# What a cursor's name stands for changes from one transaction to the next. A commit has nothing to plan.
_NEVER_PREPARED = ("DECLARE", "FETCH", "COMMIT")


class Session(psycopg.Connection[Row]):
    """Sends several prepared statements in one round trip. A cursor would cost more than most queries do."""

    @cached_property
    def _names(self) -> dict[str, bytes]:
        return {}

    @cached_property
    def _loader(self) -> psycopg.abc.Transformer:
        return Transformer(self)

    def exchange(self, statements: Sequence[Statement]) -> list[PGresult]:
        """One result for each. The first that fails is raised, and those after it are not run."""
        wire, names = self.pgconn, self._names
        if len(statements) == 1 and statements[0][0] in names:
            return [_checked(wire.exec_prepared(names[statements[0][0]], statements[0][1]))]
        new: dict[str, bytes] = {}
        # For each result to come, the statement that it prepares, if it does.
        expected: list[str | None] = []
        wire.enter_pipeline_mode()
        for sql, parameters in statements:
            if sql.startswith(_NEVER_PREPARED):
                wire.send_query_params(sql.encode(), parameters)
                expected.append(None)
                continue
            if sql not in names and sql not in new:
                new[sql] = b"s%d" % (len(names) + len(new))
                wire.send_prepare(new[sql], sql.encode())
                expected.append(sql)
            wire.send_query_prepared(names.get(sql) or new[sql], parameters)
            expected.append(None)
        wire.pipeline_sync()
        results = []
        for prepared, result in zip(expected, self.wait(self._answers()), strict=True):
            _checked(result)
            if prepared:
                names[prepared] = new[prepared]
            else:
                results.append(result)
        return results

    def _answers(self) -> Generator[Wait, Any, list[PGresult]]:
        wire, results = self.pgconn, list[PGresult]()
        while wire.flush():
            yield Wait.RW
            wire.consume_input()
        while True:
            while wire.is_busy():
                yield Wait.R
                wire.consume_input()
            result = wire.get_result()
            if result is not None and result.status == ExecStatus.PIPELINE_SYNC:
                wire.exit_pipeline_mode()
                return results
            if result is not None:
                results.append(result)
            if wire.status == ConnStatus.BAD:
                raise psycopg.OperationalError(wire.get_error_message())

    def rows(self, result: PGresult) -> list[Row]:
        if not result.ntuples:
            return []
        self._loader.set_pgresult(result)
        return self._loader.load_rows(0, result.ntuples, tuple)

    def tidy(self) -> None:
        """Ready for another transaction, or else closed."""
        with suppress(psycopg.Error):
            if not self.pgconn.pipeline_status and self.pgconn.transaction_status != TransactionStatus.IDLE:
                self.pgconn.exec_(b"ROLLBACK")
        is_idle = self.pgconn.transaction_status == TransactionStatus.IDLE
        if not is_idle or self.pgconn.pipeline_status or len(self._names) > _MOST_PREPARED:
            self.close()


def _checked(result: PGresult) -> PGresult:
    if result.status == ExecStatus.FATAL_ERROR:
        raise psycopg.errors.error_from_result(result)
    return result
