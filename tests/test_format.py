"""A store of any released format opens whole. `tests/fixtures/make.py` stores one for a new format."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from arena import Arena, secretary
from arena.features.operating.rebuilding import rebuild_all
from arena.features.operating.verifying import HOLDS, verify_store
from arena.scaffold.schema import MIGRATIONS
from tests import databases
from tests.fixtures.showing import exported, imported, sent_once, served_at, shown, statuses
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


def lines_of(name):
    return [json.loads(line) for line in (FIXTURES / name).read_bytes().splitlines()]


@pytest.fixture
def recorded(version):
    """The secrets that were issued, then one line for each view."""
    return lines_of(f"format_{version}.jsonl")


@pytest.fixture
def exports(version):
    return {each["export"]: each for each in lines_of(f"format_{version}.exports.jsonl")}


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
def web(recorded, db):
    with served_at(db, recorded[0]["now"]) as served:
        yield served


def without_new_fields(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_new_fields(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_fields, now, then))
    return now


def with_one_ballot_each(each):
    closed_while_private = each.get("id") == "p784ee7d4d982da3d" and "one_ballot_each" in each
    return each | {"one_ballot_each": True} if closed_while_private else each


def corrected(view, shows):
    """The fixture's wrong results: a draft's several leads, others' claims counted as one's own, and a poll
    that lost its one ballot each when the debate was listed after it had closed.
    """
    shows = json.loads(json.dumps(shows), object_hook=with_one_ballot_each)
    if view == "draft" and shows["text"].startswith("Buses are slow"):
        shows["propositions"][0]["main"] = shows["propositions"][2]["main"] = False
    for position in shows.get("argument_support", {}).get("positions", ()):
        position["claims"] = {3: 1}.get(position["claims"], position["claims"])
    return shows


def test_the_views_show_what_they_showed(web, recorded, monkeypatch):
    # What an earlier secretary made must not need today's.
    monkeypatch.delattr(secretary, "split")
    secrets, *views = recorded
    assert views
    for then in views:
        now = shown(web, secrets["tokens"][then["as"]], then["view"], then["arguments"])
        expected = corrected(then["view"], then["shows"])
        assert without_new_fields(now, expected) == expected, then["view"]


def test_it_is_whole_and_its_derived_rows_can_be_made_again(web, recorded, monkeypatch):
    assert verify_store(web.site.store).result == HOLDS
    rebuild_all(web.site.store)
    test_the_views_show_what_they_showed(web, recorded, monkeypatch)


def test_passwords_links_and_invitations_still_work(web, recorded):
    secrets, stranger = recorded[0], web.client()
    account = {"password": secrets["password"]}
    hana, ann = (shown(web, secrets["tokens"][name], "account", {})["id"] for name in ("Hana", "Ann"))
    assert stranger.sign_in(name="Hana", **account)["person"] == hana
    assert stranger.reset_password(secret=secrets["reset"], **account)["person"] == ann
    assert stranger.accept_invitation(code=secrets["invitation"], name="Noor")["debate"] == secrets["debate"]
    assert stranger.become_operator(secret=secrets["operator_link"], name="Olga", **account)["token"]


def test_an_old_login_opens_every_page_at_its_old_address(web, recorded):
    pages = recorded[0]["pages"]
    assert statuses(web, recorded[0]["login"], pages) == dict.fromkeys(pages, 200)


def test_a_repeated_request_is_still_carried_out_once(web, recorded):
    secrets = recorded[0]
    assert sent_once(web, secrets["tokens"]["Ann"], secrets["debate"])["id"] == secrets["sent_once"]


def test_the_archive_holds_what_it_held(web, recorded, exports):
    then = json.loads(exports["archive"]["text"])
    now = json.loads(exported(web, recorded[0]["tokens"]["Ann"], recorded[0]["debate"], "archive"))
    assert without_new_fields(now, then) == then


@pytest.mark.parametrize("format_", ["archive", "argdown", "aif", "csv"])
def test_an_old_export_imports_as_it_did(web, exports, format_, tmp_path):
    then = exports[format_]
    assert imported(web.arena.participant("Ann"), then, tmp_path / "export") == then["imports"]


def test_the_discussion_can_go_on(web, recorded):
    ann, debate = web.arena.participant("Ann"), recorded[0]["debate"]
    before = {claim.id for claim in ann.whole_debate(debate).claims}
    claim = say(ann, debate, "Owls ride free")
    assert {claim.id for claim in ann.whole_debate(debate).claims} == {*before, claim}


def test_it_ends_up_with_the_schema_of_a_new_store(web, db, lend_db):
    def schema(path):
        if databases.on_postgres(path):
            return set(databases.raw(path, POSTGRES_SCHEMA))
        with closing(sqlite3.connect(path)) as connection:
            assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
            return dict(connection.execute("SELECT name, sql FROM sqlite_master"))

    with lend_db() as new:
        Arena(new).close()
        assert schema(db) == schema(new), "Append a migration; never edit a released one."
