"""The audit's stores on a PostgreSQL server. Each is a schema of its own, beside the user's."""

import os
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from arena.scaffold import is_postgres as is_postgres
from arena.scaffold import open_store
from arena.scaffold.maintenance.copying import copy_rows
from arena.scaffold.store import postgres_driver

# How a probe's process is told where its stores go. A command line would show the password.
_URL, _PREFIX = "AUDIT_POSTGRES", "AUDIT_SCHEMAS"
VARIABLES = (_URL, _PREFIX)
_MOST_KEPT = 4


@contextmanager
def reserved(url: str | None) -> Iterator[dict[str, str]]:
    """The environment for the probes of one run. Every schema that they make is dropped afterwards."""
    if url is None:
        yield {}
        return
    prefix = f"arena_audit_{secrets.token_hex(6)}_"
    # A user who may make no schema is told now, and only once.
    _new_schema(url, prefix)
    try:
        yield {_URL: url, _PREFIX: prefix}
    finally:
        with postgres_driver().outsider(url) as run:
            for (name,) in run(f"SELECT nspname FROM pg_namespace WHERE starts_with(nspname, '{prefix}')"):
                run(f"DROP SCHEMA {name} CASCADE")


def are_used() -> bool:
    return _URL in os.environ


def new_location() -> str:
    return _new_schema(os.environ[_URL], os.environ[_PREFIX])


def copied(location: str) -> str:
    copy = new_location()
    with closing(open_store(location)) as source, closing(open_store(copy)) as target:
        copy_rows(source, target)
    return copy


def keep_sessions_open() -> None:
    """A probe gives thousands of commands, and signing in to the server would take most of its time."""
    driver = postgres_driver()
    server, hang_up = driver.Server, driver.Server.close
    kept: dict[str, Any] = {}

    def reached(url: str, *, create: bool) -> Any:
        kept[url] = kept.pop(url, None) or server(url, create=create)
        for oldest in list(kept)[:-_MOST_KEPT]:
            hang_up(kept.pop(oldest))
        return kept[url]

    server.close = lambda _server: None
    driver.Server = reached


def record_sql(statements: set[str]) -> None:
    """All that is sent to the server, by either of a session's two ways."""
    session = postgres_driver().Session
    exchange, execute = session.exchange, session.execute

    def exchanging(self: Any, batch: Any) -> Any:
        statements.update(sql for sql, _parameters in batch)
        return exchange(self, batch)

    def executing(self: Any, sql: str, *more: Any, **options: Any) -> Any:
        statements.add(sql)
        return execute(self, sql, *more, **options)

    session.exchange, session.execute = exchanging, executing


def _new_schema(url: str, prefix: str) -> str:
    name = prefix + secrets.token_hex(6)
    with postgres_driver().outsider(url) as run:
        run(f"CREATE SCHEMA {name}")
    return str(postgres_driver().in_schema(url, name))
