"""PostgreSQL's errors, as the refusals and retries that the store knows."""

import logging

import psycopg

from arena.errors import StoreError
from arena.messages import N_, _
from arena.scaffold.driver import Contended

FAILED = N_("The store {path} failed: {detail}")
UNREACHABLE = N_("Cannot reach {path}. Nothing was written. {detail}")
BUSY = N_("Another program has kept {path} busy for too long. Try again.")
KEPT_WAITING = "55P03"
_FAILURES = {
    "53100": N_("The disk that holds {path} is full. Nothing was written."),
    "25006": N_("{path} is read-only. Nothing was written."),
    "42501": N_("This database user may not do that in {path}: {detail}"),
    KEPT_WAITING: BUSY,
}
_OVERLAPS = {"40001", "40P01"}
# Guards, unique constraints, and a table that another server has just made.
_CLASHES = {"23000", "23505", "42P07", "42710"}

# Failures reach the caller as refusals. The pool would print them too.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


def named(error: psycopg.Error, shown: str) -> Exception:
    if error.sqlstate in _OVERLAPS or error.sqlstate in _CLASHES:
        return Contended(detail_of(error), by_chance=error.sqlstate in _OVERLAPS)
    return StoreError(_(_FAILURES.get(error.sqlstate or "", FAILED), path=shown, detail=detail_of(error)))


def detail_of(error: psycopg.Error) -> str:
    """The first line only: the others can quote a row, such as a ballot."""
    return " ".join((error.diag.message_primary or str(error)).partition("\n")[0].split())
