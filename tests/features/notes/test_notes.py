"""A host's notes."""

import pytest

from arena.errors import NotAllowed, WrongState
from arena.features.notes.views import current_notes
from arena.features.reading.posts import top_posts
from tests.helpers import publish, say


def test_only_a_host_writes_one_and_can_after_the_closing(host, ann, debate):
    with pytest.raises(NotAllowed):
        ann.write_note(debate, "outcome", "I won.")
    host.close_debate(debate)
    note = host.write_note(debate, "outcome", "We will run them.")
    host.revise(note, "We will run two.", base=host.history(note).heads[0])
    (written,) = ann.notes(debate).written
    assert (written.claim.text, written.claim.author, written.claim.note_kind) == (
        "We will run two.",
        host.name,
        "outcome",
    )
    assert len(ann.history(note).revisions) == 2


def test_it_stands_apart_and_can_be_challenged(host, ann, debate):
    note = host.write_note(debate, "start", "Everyone wants buses.")
    assert top_posts(ann, debate).posts == ann.unseen(debate).claims == []
    assert ann.themes(debate).without_theme == 0
    publish(ann, ann.challenge(note, "I do not"))
    assert [dispute.id for dispute in ann.disputes(debate).disputes] == [note]


def test_a_quotation_keeps_the_words_that_were_quoted_and_only_the_author_adds_one(host, ann, debate):
    claim, other = say(ann, debate, "Run them"), say(ann, debate, "Fares rose")
    note = host.write_note(debate, "update", "So far:", quotes=[claim])
    ann.revise(claim, "Do not run them", base=ann.history(claim).heads[0])
    ann.link(note, "derived_from", other)
    with pytest.raises(NotAllowed):
        ann.quote(note, other)
    (quoted,) = ann.notes(debate).written[0].quotes
    assert [wording.text for wording in quoted.said] == ["Run them"]
    host.quote(note, claim, undo=True)
    assert ann.notes(debate).written[0].quotes == []


def test_the_discussion_shows_the_latest_of_each_kind_that_stands(host, debate):
    start, _first, second, third = (host.write_note(debate, k, "Text") for k in ("start", *["update"] * 3))
    host.withdraw(third)
    assert [note.claim.id for note in current_notes(host, debate)] == [start, second]


def test_a_quotation_is_no_reply_and_says_what_it_is(host, ann, debate):
    claim = say(ann, debate, "Run them")
    host.write_note(debate, "update", "We heard this.", quotes=[claim])
    assert [each.id for each in ann.outline(debate, only=["unanswered"]).claims if not each.note_kind] == [
        claim
    ]
    assert [item.how for item in ann.inbox().items] == ["quotes"]
    assert "↳ quotes §" in host.export_debate(debate, "html")
    host.conceal(claim, "Abuse")
    assert top_posts(ann, debate).posts == []


def test_it_is_no_answer_and_takes_no_side(host):
    note = host.write_note(host.ask("Buses?", sides=["Yes", "No"]), "start", "Be kind.")
    for act in (lambda: host.offer_position(note), lambda: host.set_side(note, "Yes")):
        with pytest.raises(WrongState, match="stands apart"):
            act()
