"""For every driver: what was written is what is read."""

import pytest

from arena.scaffold import Edge
from arena.scaffold.ballots import BallotLog
from tests.scaffold.samples import MACHINE, add_note, add_root


def follow(store, scope, after=None):
    seen = []
    while page := store.read(lambda tx, after=after: tx.events(scope, after, 2)):
        assert len(page) <= 2
        seen += page
        after = page[-1].id
    return seen


def test_the_feed_runs_in_commit_order_whatever_the_clock_says(store):
    store.clock = iter(range(100, 0, -1)).__next__
    roots = [store.write(add_root).id for _ in range(2)]
    notes = [store.write(lambda tx, n=n: add_note(tx, roots[n % 2], "words")).id for n in range(7)]
    assert [event.subject for event in follow(store, None)] == roots + notes
    assert [event.subject for event in follow(store, roots[1])] == [roots[1], *notes[1::2]]


def test_a_follower_gets_only_new_public_events(store, sample):
    cursor = follow(store, None)[-1].id
    store.write(lambda tx: tx.log("private", MACHINE, "x", scope=None))
    store.write(lambda tx: tx.add_entry(sample.root.id, "page", sample.agent, sample.note.id, {}))
    assert follow(store, None, cursor) == []
    root = store.write(add_root)
    assert [event.subject for event in follow(store, None, cursor)] == [root.id]


@pytest.mark.parametrize("cursor", ["1", "e0000000000000000"])
def test_an_unknown_cursor_is_not_an_empty_feed(store, sample, cursor):
    assert store.read(lambda tx: tx.events(None, cursor, 10)) is None


@pytest.mark.parametrize("body", ["007", "1e3", "'; DROP TABLE texts; -- ? %s {among}", " 夜班\r\n🚌\u200d "])
def test_text_comes_back_as_it_was(store, sample, body):
    note = store.write(lambda tx: add_note(tx, sample.root.id, body, data={"words": [body]}))
    assert [text.body for text in store.read(lambda tx: tx.texts_of([note.id]))] == [body]
    assert store.read(lambda tx: tx.artifact(note.id)) == note


def test_a_list_of_ids_may_have_any_length(store, sample):
    ids = [sample.note.id, *map(str, range(70_000))]
    assert store.read(lambda tx: tx.artifacts(ids)) == {sample.note.id: sample.note}
    assert store.read(lambda tx: tx.members("note", ids=[])) == []


def test_revisions_branch_and_merge(store, sample):
    def merge(tx):
        tx.log("merged", MACHINE, sample.note.id, scope=sample.root.id)
        left = tx.latest_revision(sample.note.id)
        right = tx.add_revision(sample.note.id, sample.base.text, [sample.base.id])
        tx.add_revision(sample.note.id, sample.base.text, [left, right])
        return {left, right}

    branches = store.write(merge)
    found = store.read(lambda tx: tx.revisions([sample.note.id]))[sample.note.id]
    assert [set(each.parents) for each in found] == [set(), {sample.base.id}, {sample.base.id}, branches]


def test_an_earlier_moment_shows_the_structure_as_it_stood(store, sample):
    root, note = sample.root.id, sample.note.id

    def structure(tx):
        return (
            len(tx.members("note", scope=root)),
            len(tx.revisions([note])[note]),
            len(tx.edges(targets=[root])),
            len(tx.edges_in(root, ["about"])),
            [mark.value for mark in tx.marks([note])],
            [mark.value for mark in tx.marks_in(root, "colour", ["red", "blue"])],
            tx.mark_value(note, "colour"),
        )

    def move_on(tx):
        later = add_note(tx, root, "later")
        tx.add_revision(note, sample.base.text, [sample.base.id])
        tx.add_edge(later, note, "about", root)
        tx.add_mark(sample.note, "colour", "blue")

    moment = store.read(lambda tx: tx.pin())
    store.write(move_on)
    assert store.read(structure) == (2, 3, 2, 2, ["blue"], ["blue"], "blue")
    assert store.read(lambda tx: structure(tx.as_of(moment))) == (1, 2, 1, 1, ["red"], ["red"], "red")
    assert store.read(lambda tx: tx.edges(ids=[sample.link.id])) == [
        Edge(sample.link.id, "about", note, root)
    ]


def test_a_ledger_keeps_every_entry_and_counts_each_agents_last(store, sample):
    book, note, link = sample.root.id, sample.note.id, sample.link.id

    def sign(tx):
        tx.add_entry(book, "page", sample.agent, link, {})
        tx.add_entry(book, "page", tx.add_agent("Bob"), link, {})
        tx.add_entry(book, "other", sample.agent, note, {})

    store.write(sign)
    assert store.read(
        lambda tx: [(c.entry, c.replaced) for c in BallotLog(tx, book, "page").each_change()]
    ) == [
        ((note, {}), None),
        ((link, {}), (note, {})),
        ((link, {}), None),
    ]
    assert store.read(lambda tx: tx.latest_entries(book, "page")) == [(link, {}, 2)]
    assert store.read(lambda tx: tx.wordings_voted_on(book, sample.agent)) == {"page", "other"}
    assert store.read(lambda tx: [tx.count_voters(book, "page", most) for most in (1, 5)]) == [1, 2]
