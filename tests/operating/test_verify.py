"""`arena verify` sees each kind of damage."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from arena.features.operating import backups as safekeeping
from arena.features.operating.verifying import CHECKS
from tests import databases
from tests.cli.running import inside

pytestmark = pytest.mark.both_databases

A_CLAIM = "(SELECT min(id) FROM artifacts WHERE type = 'proposition' AND data NOT LIKE '%imported%')"
DAMAGE = {
    "a person is gone": ("references", "DELETE FROM agents WHERE id = (SELECT min(agent) FROM entries)"),
    "details are cut short": ("data", "UPDATE entries SET data = '{\"sampling'"),
    "a name is blanked": ("erasures", "UPDATE agents SET name = NULL WHERE name = 'Noor'"),
    "erased words are back": ("erasures", "UPDATE texts SET body = 'Back' WHERE body IS NULL"),
    "a wording is its own parent": (
        "wordings",
        "UPDATE revision_parents SET parent = revision WHERE seq = 1",
    ),
    "a ballot is for a claim": ("ballots", f"UPDATE entries SET value = {A_CLAIM} WHERE page = 'late'"),
    "a relation has no ends": ("actions", "DELETE FROM relations WHERE seq = 1"),
    "a claim has no words": ("actions", f"DELETE FROM revisions WHERE artifact = {A_CLAIM}"),
    "an event is about nothing": ("actions", "UPDATE events SET subject = 'c0' WHERE seq = 1"),
    "a claim is missing": ("pieces", f"DELETE FROM artifacts WHERE id = {A_CLAIM}"),
    "claims are rewritten": ("pieces", "UPDATE texts SET body = body || '!' WHERE owner LIKE 'c%'"),
}


def verified(db):
    ran = inside("verify", "--db", db, "--json")
    document = json.loads(ran.out)
    return ran.status, document, {check["id"]: check for check in document["checks"]}


def behind_the_guards(db, sql):
    if databases.on_postgres(db):
        databases.raw(db, f"BEGIN; SET LOCAL session_replication_role = replica; {sql}; COMMIT")
        return
    with closing(sqlite3.connect(db)) as connection:
        triggers = connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
        dropped = [f"DROP TRIGGER {name}" for name, _sql in triggers]
        connection.executescript(";".join(["BEGIN", *dropped, sql, *dict(triggers).values(), "COMMIT"]))


@pytest.fixture
def filled(lived_in, db):
    safekeeping.copy(str(lived_in), str(db))
    return db


def test_a_sound_store_holds_and_says_how_much_was_examined(filled):
    status, document, checks = verified(filled)
    assert (status, document["result"]) == (0, "holds")
    if databases.on_postgres(filled):
        file = checks.pop("file")
        assert (file["result"], file["examined"], file["damaged"]) == ("nothing_to_examine", None, None)
    assert all(check["result"] == "holds" and check["examined"] for check in checks.values())
    assert checks["ballots"]["examined"] == len(databases.contents(filled)["entries"])
    assert "No damage was found." in inside("verify", "--db", filled).out


def test_every_check_has_its_damage():
    assert {check for check, _sql in DAMAGE.values()} | {"file", "guards"} == set(CHECKS)


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_found_and_placed(filled, damage):
    check, sql = DAMAGE[damage]
    behind_the_guards(filled, sql)
    status, _document, checks = verified(filled)
    assert (status, checks[check]["result"], checks["guards"]["result"]) == (1, "violated", "holds")
    assert checks[check]["places"][0] in inside("verify", "--db", filled).out


def test_a_dropped_guard_is_found(lived_in, tmp_path):
    db = shutil.copy(lived_in, tmp_path)
    databases.raw(db, "DROP TRIGGER entries_no_delete")
    status, _document, checks = verified(db)
    assert (status, checks["guards"]["places"]) == (1, ["entries_no_delete"])


def test_a_guard_switched_off_or_hollowed_out_on_postgres_is_found(lived_in, postgres):
    db = postgres.fresh_database()
    safekeeping.copy(str(lived_in), db)
    databases.raw(db, "ALTER TABLE entries DISABLE TRIGGER append_only")
    databases.raw(
        db,
        "CREATE OR REPLACE FUNCTION arena_refuse() RETURNS trigger LANGUAGE plpgsql"
        " AS 'BEGIN RETURN NEW; END'",
    )
    status, _document, checks = verified(db)
    assert (status, set(checks["guards"]["places"])) == (1, {"append_only on entries", "arena_refuse"})


@pytest.mark.parametrize("part", ["entries_by_book", "texts"])
def test_a_spoilt_page_is_found(lived_in, tmp_path, part):
    db = shutil.copy(lived_in, tmp_path)
    ((page, size),) = databases.raw(
        db, f"SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = '{part}'"
    )
    with open(db, "r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    status, _document, checks = verified(db)
    assert (status, checks["file"]["result"]) == (1, "violated")


def test_an_empty_store_is_not_success(arena, db):
    status, document, checks = verified(db)
    assert (status, document["reason"]) == (2, "The store holds no record yet.")
    assert checks["ballots"]["examined"] is None


def test_a_store_that_cannot_be_opened_is_not_called_damaged(tmp_path):
    ran = inside("verify", "--db", tmp_path / "missing.db")
    assert ran.status == 2 and "There is no store at" in ran.out
    assert list(tmp_path.iterdir()) == []
