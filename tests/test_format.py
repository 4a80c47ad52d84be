"""A store of any released format opens whole. `tests/fixtures/make.py` stores one for a new format."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from arena import Participant, secretary
from arena.core.context import Visitor
from arena.features.accounts import actions as accounts
from arena.features.accounts.actions import Secret
from arena.features.hosting import invitations
from arena.features.operating.rebuilding import rebuild_all
from arena.features.operating.verifying import HOLDS, verify_store
from arena.scaffold.schema import MIGRATIONS
from arena.web.security import passwords
from tests import databases
from tests.fixtures.showing import opened_at, shown, signed_in
from tests.helpers import say

FIXTURES = Path(__file__).with_name("fixtures")

pytestmark = [pytest.mark.both_databases, pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))]

POSTGRES_SCHEMA = """
    SELECT concat_ws(' ', table_name, column_name, data_type, collation_name, is_nullable, column_default)
    FROM information_schema.columns WHERE table_schema = 'public'
    UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
    UNION SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint
    UNION SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
    UNION SELECT pg_get_functiondef(oid) FROM pg_proc WHERE starts_with(proname, 'arena_')"""


@pytest.fixture
def recorded(version):
    """The secrets that were issued, then one line for each view."""
    lines = (FIXTURES / f"format_{version}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


@pytest.fixture
def db(version, dialect, request, tmp_path):
    """As that version left it, made with none of today's code."""
    file = tmp_path / "arena.db"
    with closing(sqlite3.connect(file)) as stored:
        stored.executescript((FIXTURES / f"format_{version}.sql").read_text(encoding="utf-8"))
        assert stored.execute("PRAGMA user_version").fetchone() == (version,)
        if dialect == databases.SQLITE:
            return file
        url = request.getfixturevalue("postgres").fresh_database()
        with psycopg.connect(url) as session:
            for statement in json.loads((FIXTURES / f"format_{version}.postgres.json").read_bytes()):
                session.execute(statement)
            session.execute("SET LOCAL session_replication_role = replica")
            for table, rows in databases.contents(file).items():
                with session.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
        return url


@pytest.fixture
def store(recorded, db):
    with closing(opened_at(db, recorded[0]["now"])) as opened:
        yield opened


def without_new_fields(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_new_fields(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_fields, now, then))
    return now


def test_the_views_show_what_they_showed(store, recorded, monkeypatch):
    # What an earlier secretary made must not need today's.
    monkeypatch.delattr(secretary, "split")
    secrets, *views = recorded
    assert views
    for then in views:
        now = shown(store, secrets["tokens"][then["as"]], then["view"], then["arguments"])
        assert without_new_fields(now, then["shows"]) == then["shows"], then["view"]


def test_it_is_whole_and_its_derived_rows_can_be_made_again(store, recorded, monkeypatch):
    assert verify_store(store).result == HOLDS
    rebuild_all(store)
    test_the_views_show_what_they_showed(store, recorded, monkeypatch)


def test_passwords_logins_links_and_invitations_still_work(store, recorded):
    secrets, stranger = recorded[0], Visitor(store, "[nobody]", "en")
    hana, password_hash = accounts.stored_password(stranger, "Hana")
    assert passwords.matches(secrets["password"], password_hash)
    assert accounts.identify(stranger, Secret.LOGIN, secrets["login"]).person == hana
    ann = signed_in(store, secrets["tokens"]["Ann"])
    assert accounts.reset_password(stranger, secrets["reset"], password_hash) == ann.person
    assert invitations.accept_invitation(stranger, secrets["invitation"], "Noor").debate == secrets["debate"]


def test_the_discussion_can_go_on(store, recorded):
    ann, debate = Participant(store, "Ann", holds_database=True), recorded[0]["debate"]
    before = {claim.id for claim in ann.whole_debate(debate).claims}
    claim = say(ann, debate, "Owls ride free")
    assert {claim.id for claim in ann.whole_debate(debate).claims} == {*before, claim}


def test_it_ends_up_with_the_schema_of_a_new_store(store, db, lend_db):
    def schema(path):
        if databases.on_postgres(path):
            return set(databases.raw(path, POSTGRES_SCHEMA))
        with closing(sqlite3.connect(path)) as connection:
            assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
            return dict(connection.execute("SELECT name, sql FROM sqlite_master"))

    with lend_db() as new:
        opened_at(new, 0).close()
        assert schema(db) == schema(new), "Append a migration; never edit a released one."
