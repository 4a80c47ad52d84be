"""A store of any released format opens whole. `tests/fixtures/make.py` stores one for a new format."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from arena import Participant
from arena.discussion import accounts, invitations
from arena.discussion.accounts import Secret
from arena.discussion.session import Visitor
from arena.scaffold.schema import MIGRATIONS
from arena.web import passwords
from tests.fixtures.showing import opened_at, shown, signed_in
from tests.helpers import say

FIXTURES = Path(__file__).with_name("fixtures")

pytestmark = pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))


@pytest.fixture
def recorded(version):
    """The secrets that were issued, then one line for each view."""
    lines = (FIXTURES / f"format_{version}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


@pytest.fixture
def store(version, recorded, db):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript((FIXTURES / f"format_{version}.sql").read_text(encoding="utf-8"))
        assert connection.execute("PRAGMA user_version").fetchone() == (version,)
    with closing(opened_at(db, recorded[0]["now"])) as opened:
        yield opened


def without_new_fields(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_new_fields(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_fields, now, then))
    return now


def test_the_views_show_what_they_showed(store, recorded):
    secrets, *views = recorded
    assert views
    for then in views:
        now = shown(store, secrets["tokens"][then["as"]], then["view"], then["arguments"])
        assert without_new_fields(now, then["shows"]) == then["shows"], then["view"]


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


def test_it_ends_up_with_the_schema_of_a_new_store(store, db, tmp_path):
    def schema(path):
        with closing(sqlite3.connect(path)) as connection:
            assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
            return dict(connection.execute("SELECT name, sql FROM sqlite_master"))

    opened_at(tmp_path / "new.db", 0).close()
    assert schema(db) == schema(tmp_path / "new.db"), "Append a migration; never edit a released one."
