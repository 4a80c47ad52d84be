"""For every driver: the database itself keeps the record whole."""

import pytest

from arena import StoreError
from arena.scaffold import Maker, schema
from tests.scaffold.samples import MACHINE, RECORD


def test_every_table_is_in_the_record_or_listed_as_outside_it(database, sample):
    contents = database.contents()
    assert schema.OUTSIDE_THE_RECORD == ("scratch", "terms", "derived", "checkpoints")
    assert set(contents) == {*RECORD, *schema.OUTSIDE_THE_RECORD}
    assert all(contents.values())


@pytest.mark.parametrize("table", RECORD)
def test_a_raw_connection_cannot_change_the_record(database, sample, table):
    before = database.contents()
    for statement in (
        f"DELETE FROM {table}",
        f"DELETE FROM {table} WHERE seq = (SELECT min(seq) FROM {table})",
        f"UPDATE {table} SET seq = seq + 100",
        f"INSERT INTO {table} SELECT * FROM {table} WHERE true ON CONFLICT (seq) DO UPDATE SET seq = 100",
    ):
        with pytest.raises(database.Refusal, match="append-only"):
            database.raw(statement)
    assert database.contents() == before


@pytest.mark.parametrize(("table", "column"), [("texts", "body"), ("agents", "name")])
def test_only_a_logged_erasure_changes_a_text_or_name(database, sample, table, column):
    id_ = sample.base.text if table == "texts" else sample.agent

    def refused(change):
        with pytest.raises(database.Refusal, match="append-only"):
            database.raw(f"UPDATE {table} SET {change} WHERE id = '{id_}'")

    refused(f"{column} = NULL")
    database.raw(f"INSERT INTO erasures (target, notice) VALUES ('{id_}', '{sample.root.id}')")
    refused(f"{column} = 'other'")
    refused(f"{column} = NULL, id = 'other'")
    refused(f"{column} = NULL, seq = 100")
    database.raw(f"UPDATE {table} SET {column} = NULL WHERE id = '{id_}'")
    refused(f"{column} = 'back again'")
    assert database.raw(f"SELECT {column} FROM {table} WHERE id = '{id_}'") == [(None,)]


BROKEN = {
    "event's scope": lambda tx, s: tx.log("did", MACHINE, "x", scope="missing"),
    "event's agent": lambda tx, s: tx.log("did", Maker(agent="missing"), "x", scope=None),
    "no maker": lambda tx, s: tx.log("did", Maker(), "x", scope=None),
    "two makers": lambda tx, s: tx.log("did", Maker(s.agent, "test-1"), "x", scope=None),
    "artifact's scope": lambda tx, s: tx.add_artifact("new", "note", "missing"),
    "artifact's parent": lambda tx, s: tx.add_artifact("new", "note", s.root.id, parent="missing"),
    "artifact's origin": lambda tx, s: tx.add_artifact("new", "note", s.root.id, origin="missing"),
    "second sole": lambda tx, s: tx.add_artifact("new", "note", s.root.id, unique_key="the only one"),
    "edge's source": lambda tx, s: tx.add_edge(s.note, "missing", "about", s.root.id),
    "edge's target": lambda tx, s: tx.add_edge(s.note, s.root.id, "about", "missing"),
    "edge to itself": lambda tx, s: tx.add_edge(s.note, s.root.id, "about", s.root.id),
    "text's owner": lambda tx, s: tx.add_text("missing", "words"),
    "revision's artifact": lambda tx, s: tx.add_revision("missing", s.base.text),
    "revision's text": lambda tx, s: tx.add_revision(s.note.id, "missing"),
    "revision's parent": lambda tx, s: tx.add_revision(s.note.id, s.base.text, ["missing"]),
    "mark's subject": lambda tx, s: tx.add_mark(s.note._replace(id="missing"), "colour", "red"),
    "entry's book": lambda tx, s: tx.add_entry("missing", "page", s.agent, s.note.id, {}),
    "entry's agent": lambda tx, s: tx.add_entry(s.root.id, "page", "missing", s.note.id, {}),
    "entry's value": lambda tx, s: tx.add_entry(s.root.id, "page", s.agent, "missing", {}),
    "erasure's notice": lambda tx, s: tx.erase_text(s.base.text, "missing"),
}


@pytest.mark.parametrize("broken", BROKEN)
def test_a_broken_reference_or_constraint_undoes_the_whole_write(database, store, sample, broken):
    def work(tx):
        tx.log("did", MACHINE, "x", scope=sample.root.id)
        BROKEN[broken](tx, sample)

    before = database.contents()
    with pytest.raises(StoreError):
        store.write(work)
    assert database.contents() == before
    assert store.write(lambda tx: tx.add_agent("Bob"))
