"""Reaching a server from a URL, and setting a session up for the store."""

from typing import Any

import psycopg
from psycopg.adapt import AdaptersMap
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.numeric import IntLoader

from arena.errors import StoreError
from arena.messages import _
from arena.scaffold.driver import PATIENCE_SECONDS
from arena.scaffold.locations import shown_location
from arena.scaffold.postgres.failures import UNREACHABLE, detail_of
from arena.scaffold.postgres.session import MOST_PREPARED, Session

_SETTINGS = {
    # Every query has an index. A scan of a still small table would collide with each of its writers.
    "enable_seqscan": "off",
    # A plan is made without its parameters, and one that hashes or merges would read all of a large table.
    "enable_hashjoin": "off",
    "enable_mergejoin": "off",
    "jit": "off",
    "random_page_cost": "1.1",
    "plan_cache_mode": "force_generic_plan",
    "lock_timeout": f"{PATIENCE_SECONDS}s",
    # Anything that does not say otherwise, such as a single statement.
    "default_transaction_isolation": "read committed",
}
_CONNECTING = {"connect_timeout": 10, "keepalives_idle": 30, "tcp_user_timeout": 60_000}

_ADAPTERS = AdaptersMap(psycopg.adapters)
_ADAPTERS.register_loader("numeric", IntLoader)


def connected(url: str) -> Session:
    try:
        return Session.connect(url, **options_for(url))
    except psycopg.Error as error:
        raise StoreError(_(UNREACHABLE, path=shown_location(url), detail=detail_of(error))) from None


def options_for(url: str) -> dict[str, Any]:
    try:
        given = conninfo_to_dict(url)
        # Part of a password with a bare @ or / is read as the host or port, and would be repeated as one.
        readable = "@" not in f"{given.get('host')}{given.get('dbname')}{given.get('port')}"
    except (psycopg.Error, UnicodeError):
        readable = False
    if not readable:
        raise StoreError(
            _(
                "That PostgreSQL URL cannot be read. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE,"
                " with any @, / or % in the password as %40, %2F or %25."
            )
        )
    return {
        **{option: value for option, value in _CONNECTING.items() if option not in given},
        "client_encoding": "UTF8",
        "autocommit": True,
        "cursor_factory": psycopg.RawCursor,
        "context": _ADAPTERS,
    }


def configure(session: Session) -> None:
    session.prepared_max = MOST_PREPARED
    session.execute(
        "".join(f"SET {name} = '{value}';" for name, value in _SETTINGS.items())
        # By this name, `arena_horizons` tells the store's sessions from all others.
        + "SELECT set_config('application_name', format('arena %s.%s', oid, 'arena_formats'::regclass::oid),"
        " false) FROM pg_database WHERE datname = current_database();"
        "SELECT set_config('synchronous_commit', 'on', false)"
        " WHERE current_setting('synchronous_commit') = 'off'"
    )
    with session.transaction():
        session.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT arena_resume_numbering()")
