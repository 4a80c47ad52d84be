"""Small things to write, in the store's own terms."""

from types import SimpleNamespace

from arena.scaffold import Maker
from arena.scaffold.derived import Derived

RECORD = (
    *("agents", "artifacts", "entries", "erasures", "events"),
    *("marks", "relations", "revision_parents", "revisions", "texts"),
)
MACHINE = Maker(machine="test-1")


def add_root(tx, action="opened", maker=MACHINE):
    id_ = tx.issue_id("d")
    tx.log(action, maker, id_, scope=id_)
    return tx.add_artifact(id_, "root", id_)


def add_note(tx, root, body, **how):
    id_ = tx.issue_id("c")
    tx.log("noted", MACHINE, id_, scope=root)
    note = tx.add_artifact(id_, "note", root, parent=root, **how)
    tx.add_revision(id_, tx.add_text(id_, body))
    return note


def fill(tx):
    """At least one row in every table."""
    agent = tx.add_agent("Ann")
    root = add_root(tx, maker=Maker(agent=agent))
    note = add_note(tx, root.id, "first", unique_key="the only one")
    (base,) = tx.revisions([note.id])[note.id]
    tx.add_revision(note.id, tx.add_text(note.id, "second"), [base.id])
    link = tx.add_artifact(tx.issue_id("r"), "link", root.id)
    tx.add_edge(link, note.id, "about", root.id)
    tx.add_mark(note, "colour", "red")
    tx.add_entry(root.id, "page", agent, note.id, {})
    tx.erase_text(tx.add_text(note.id, "gone"), root.id)
    tx.keep_scratch(agent, "topic", ["key"], {"kept": True})
    tx.add_terms(note, ["first"])
    (derived := Derived(tx, root.id)).put("topic", {"key": ("value", 1)})
    derived.save(tx)
    tx._db.run("INSERT INTO checkpoints VALUES (?, 'page', 'part', 1, '{}')", (root.id,))
    return SimpleNamespace(agent=agent, root=root, note=note, link=link, base=base)
