"""Making sure that a database can hold a store, and bringing the store to this version's format."""

import psycopg

from arena.errors import NoStore, StoreError
from arena.messages import _
from arena.scaffold import postgres_schema as schema
from arena.scaffold.driver import NEWER_FORMAT, NOT_A_STORE
from arena.scaffold.postgres.connecting import configure
from arena.scaffold.postgres.failures import named
from arena.scaffold.postgres.session import Session

FORMAT = "(SELECT max(version) FROM arena_formats)"
_OLDEST_SERVER = 15


def prepare(session: Session, shown: str, *, create: bool) -> None:
    try:
        _refuse_unfit(session, shown)
        with session.transaction():
            session.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            _migrate(session, shown, create)
        configure(session)
    except psycopg.Error as error:
        raise named(error, shown) from None


def _refuse_unfit(session: Session, shown: str) -> None:
    ((encoding, is_standby, schema_name),) = session.execute(
        "SELECT current_setting('server_encoding'), pg_is_in_recovery(), current_schema()"
    )
    found = session.info.server_version // 10_000
    if found < _OLDEST_SERVER:
        raise StoreError(_("Arena needs PostgreSQL 15 or later, not {found}.", found=found))
    if encoding != "UTF8":
        raise StoreError(_("{path} is encoded as {found}. Arena needs UTF8.", path=shown, found=encoding))
    if is_standby:
        raise StoreError(_("{path} is a standby. Arena needs the primary server.", path=shown))
    if schema_name is None:
        raise StoreError(_("{path} has no schema that this database user may use.", path=shown))


def _migrate(session: Session, shown: str, create: bool) -> None:
    """Of two servers that start at once, one loses on a unique constraint, and then finds it done."""
    tables = _tables(session)
    version = 0
    if "arena_formats" in tables:
        ((version,),) = session.execute(f"SELECT coalesce({FORMAT}, 0)")
        if not version:
            raise StoreError(_("{path} is damaged. Restore it from a backup.", path=shown))
        refuse_newer(version, shown)
    elif tables:
        raise StoreError(_(NOT_A_STORE, path=shown))
    elif not create:
        raise NoStore(_("There is no store at {path}.", path=shown))
    else:
        session.execute(schema.FORMATS)
    for number, migration in enumerate(schema.MIGRATIONS[version:], version + 1):
        session.execute("INSERT INTO arena_formats VALUES ($1)", (number,))
        session.execute(";\n".join(migration))


def refuse_newer(version: int, shown: str) -> None:
    if version > len(schema.MIGRATIONS):
        raise StoreError(_(NEWER_FORMAT, path=shown, found=version, known=len(schema.MIGRATIONS)))


def _tables(session: Session) -> set[str]:
    """Those of an extension are nobody's data."""
    rows = session.execute(
        "SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
        " WHERE nspname = current_schema() AND relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT EXISTS"
        " (SELECT 1 FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')"
    )
    return {name for (name,) in rows}
