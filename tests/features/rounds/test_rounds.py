"""Write first, then read."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from arena import Arena
from arena.api import to_json
from arena.core.json_values import timestamp
from arena.errors import InvalidInput, NotAllowed, WrongState
from arena.features.operating.rebuilding import rebuild_all
from arena.features.working.worker import worker_on
from tests.databases import contents
from tests.helpers import accept, every_view, ids, publish, refused, say

NOON = "2999-01-01T12:00:00Z"
AT_NOON = 32_472_187_200_000


def seal(person, debate, text, **how):
    done = accept(person, person.submit(debate, text, **how))
    assert (done.state, done.claims) == ("sealed", [])
    return done.id


def said(reader, debate):
    return sorted((claim.author, claim.text) for claim in reader.whole_debate(debate).claims)


def subtopic_of(debate, ann, bob):
    claim = say(ann, debate, "Run them")
    publish(bob, bob.challenge(claim, "Why?"))
    return bob.open_subtopic(claim, reasons_shown=True)


def set_clock(person, now):
    person.store.clock = lambda: now


def test_nothing_that_others_can_read_moves_until_the_reveal(host, ann, bob, debate):
    claim, earlier = say(bob, debate, "Run them"), ann.submit(debate, "Zebras came early")
    ann.allow_samples()
    host.open_round(debate)

    def everything():
        searched = [host.search(debate, "zebras"), host.attendance(debate), host.author_samples()]
        return every_view(host), to_json([*searched, bob.inbox(), host.observe(debate=debate)])

    before = everything()
    accept(ann, earlier)
    draft = ann.submit(debate, "Zebras are slow because they graze", position=True)
    assert everything() == before
    accept(ann, draft)
    seal(ann, debate, "Zebras object", reply_to=claim, relation="contradicts")
    assert everything() == before
    rebuild_all(host.store)
    assert everything() == before
    assert "ebras" not in str(host.export_debate(debate, "archive"))
    assert host.sealed_posts(debate).posts == ann.drafts().drafts == []
    assert len(ann.sealed_posts(debate).posts) == 3

    host.reveal_round(debate)
    assert len(host.search(debate, "zebras").claims) == 3
    assert "Zebras" in str(host.export_debate(debate, "archive"))
    assert ann.sealed_posts(debate).posts == []
    assert say(ann, debate, "Now in the open")


def test_a_revealed_post_is_what_its_author_confirmed(host, ann, bob, debate):
    host.name_sides(debate, ["Yes", "No"])
    claim, theme = say(bob, debate, "Run them"), host.add_theme(debate, "Cost")
    round_ = host.open_round(debate)
    draft = ann.submit(debate, "Fares are low. Buses are full. Taxis are dear.", side="Yes", theme=theme)
    assert (draft.round.id, draft.round.reveals_at) == (round_, None)
    assert accept(ann, ann.join(draft.id, 1)).round == draft.round
    accept(ann, ann.add_evidence(claim, "A survey", role="supports", descriptions={"source": "Council"}))
    host.reveal_round(debate)

    whole = host.whole_debate(debate)
    cards = {card.text: card for card in whole.claims if card.author == "Ann"}
    assert set(cards) == {"Fares are low. Buses are full", "Taxis are dear", "A survey"}
    assert cards["Fares are low. Buses are full"].position
    assert [(each.name, each.claims) for each in host.themes(debate).themes] == [("Cost", 2)]
    assert [(r.from_, r.kind, r.to) for r in whole.relations] == [(cards["A survey"].id, "supports", claim)]
    assert "Council" in str(host.claim(cards["A survey"].id))


def test_two_hundred_posts_come_at_once_in_their_authors_names_and_in_no_order(arena, host, debate):
    host.open_round(debate)
    written = []
    for number in range(200):
        set_clock(host, AT_NOON + 60_000 * number)
        written.append(seal(arena.participant(f"Pupil {number}"), debate, f"Idea {number}"))
    set_clock(host, later := AT_NOON + 86_400_000)
    cursor = host.feed(debate).next
    host.reveal_round(debate)

    revealed, *posts = host.feed(debate, after=cursor, limit=1000).events
    assert (revealed.action, revealed.by) == ("round_revealed", "Hana")
    assert {(e.subject, e.by) for e in posts} == {(id_, f"Pupil {n}") for n, id_ in enumerate(written)}
    assert [event.subject for event in posts] == sorted(written) != written
    assert {event.at for event in posts} == {timestamp(later)}
    assert said(host, debate) == sorted((f"Pupil {n}", f"Idea {n}") for n in range(200))
    # The wait for the reveal is no time taken to confirm.
    assert host.observe().abandonment.seconds_to_confirm.longest == 0


def test_drafts_left_in_a_round_are_observed_after_it(host, ann, debate):
    host.open_round(debate)
    ann.leave(ann.submit(debate, "Perhaps").id)
    assert host.observe().abandonment.cannot_compute
    host.reveal_round(debate)
    assert (host.observe().abandonment.numerator, host.observe().abandonment.denominator) == (1, 1)


def test_only_its_author_takes_a_post_back_and_only_before_the_reveal(db, host, ann, debate):
    host.open_round(debate)
    draft = ann.join(ann.submit(debate, "Fares are low. Buses are full.").id, 1)
    with refused(db, WrongState, "not sealed"):
        ann.unseal(draft.id)
    accept(ann, draft)
    kept = seal(ann, debate, "Kept")
    with refused(db, NotAllowed):
        host.unseal(draft.id)
    for change in (ann.discard, ann.resume, lambda _id: accept(ann, draft)):
        with refused(db, WrongState, "take it back first"):
            change(draft.id)
    assert ann.unseal(draft.id).propositions == draft.propositions
    host.reveal_round(debate)
    assert (said(host, debate), ids(ann.drafts().drafts)) == ([("Ann", "Kept")], [draft.id])
    with refused(db, WrongState, "already public"):
        ann.unseal(kept)


def test_a_timed_round_is_revealed_once_by_whoever_reads_next(db, host, ann, debate):
    host.open_round(debate, at="2999-01-01T11:00Z")
    host.set_reveal_time(debate, at=NOON)
    post = seal(ann, debate, "Early")
    set_clock(host, AT_NOON - 1)
    assert (said(host, debate), ann.sealed_posts(debate).round.reveals_at) == ([], timestamp(AT_NOON))
    set_clock(host, AT_NOON)
    with refused(db, WrongState, "already public"):
        ann.unseal(post)
    with refused(db, WrongState, "No round"):
        host.set_reveal_time(debate)
    say(ann, debate, "Late")

    def read(_number):
        with Arena(db) as own:
            set_clock(reader := own.participant("Passer-by"), AT_NOON)
            return said(reader, debate)

    with ThreadPoolExecutor(4) as readers:
        assert list(readers.map(read, range(4))) == [[("Ann", "Early"), ("Ann", "Late")]] * 4
    assert [e.by for e in host.feed(debate).events if e.action == "round_revealed"] == ["Hana"]
    assert "Passer-by" not in repr(contents(db))


@pytest.mark.parametrize("by", ["the secretary", "the next round"])
def test_an_overdue_round_is_also_revealed_by(db, host, ann, debate, by):
    set_clock(host, 1_000)
    host.open_round(debate, at="2000-01-01T00:00Z")
    seal(ann, debate, "Early")
    if by == "the secretary":
        with worker_on(str(db), "rules") as worker:
            worker.take_round(pytest.fail)
    else:
        set_clock(host, AT_NOON)
        host.open_round(debate)
        set_clock(host, 1_000)
    assert said(host, debate) == [("Ann", "Early")]


def test_a_time_can_be_removed(host, ann, debate):
    host.open_round(debate, at=NOON)
    seal(ann, debate, "Early")
    host.set_reveal_time(debate)
    set_clock(host, AT_NOON)
    assert said(host, debate) == []


def test_a_round_covers_subtopics_and_a_subtopics_round_only_its_own(db, host, ann, bob, debate):
    child = subtopic_of(debate, ann, bob)
    with refused(db, NotAllowed):
        bob.open_round(child)
    host.open_round(child)
    seal(ann, child, "Inner")
    say(ann, debate, "In the open")
    host.open_round(debate)
    outer = seal(ann, debate, "Outer")
    host.reveal_round(child)
    assert (said(host, child), ids(ann.sealed_posts(debate).posts)) == ([("Ann", "Inner")], [outer])
    seal(ann, child, "Later")
    with refused(db, WrongState, "already open"):
        host.open_round(child)
    host.reveal_round(debate)
    assert said(host, child) == [("Ann", "Inner"), ("Ann", "Later")]


def test_revealing_a_debate_leaves_its_subtopics_own_round_sealed(host, ann, bob, debate):
    child = subtopic_of(debate, ann, bob)
    host.open_round(child)
    host.open_round(debate)
    seal(ann, child, "Inner")
    host.reveal_round(debate)
    assert said(host, child) == []


def test_closing_and_new_sides_neither_reveal_nor_lose_a_post(host, ann, debate):
    host.name_sides(debate, ["Yes", "No"])
    host.open_round(debate)
    seal(ann, debate, "Run them", side="Yes")
    regretted = seal(ann, debate, "Oops")
    host.name_sides(debate, ["For", "Against"])
    host.close_debate(debate)
    assert said(host, debate) == []
    ann.unseal(regretted)
    host.reveal_round(debate)
    assert [(claim.text, claim.side) for claim in host.whole_debate(debate).claims] == [("Run them", None)]


def test_nothing_is_published_for_someone_removed_or_erased(db, arena, host, ann, bob, debate):
    host.open_round(debate)
    removed = seal(ann, debate, "Rudeness")
    seal(bob, debate, "Xylophones")
    seal(arena.participant("Cy"), debate, "Forgiven")
    for name in ("Ann", "Cy"):
        host.remove_member(debate, name, "Abuse")
    host.readmit(debate, "Cy", "A mistake")
    host.erase_person("Bob", "Asked to")
    host.reveal_round(debate)
    assert (said(host, debate), ids(ann.drafts().drafts)) == ([("Cy", "Forgiven")], [removed])
    assert "ylophones" not in repr(contents(db))


def test_refusals_name_their_cause(db, host, debate):
    with refused(db, WrongState, "No round is open"):
        host.reveal_round(debate)
    for at, cause in (("tomorrow", "offset"), ("2001-01-01T00:00Z", "has passed")):
        with refused(db, InvalidInput, cause):
            host.open_round(debate, at=at)
    host.close_debate(debate)
    with refused(db, WrongState, "closed"):
        host.open_round(debate)


def test_the_cap_counts_the_whole_tree_and_sealed_posts(db, host, ann, bob, debate):
    child = subtopic_of(debate, ann, bob)
    host.set_post_cap(debate, 3)
    say(ann, child, "Second")
    host.open_round(debate)
    waiting, third = ann.submit(debate, "Fourth"), seal(ann, child, "Third")
    for post in (lambda: ann.submit(child, "Fourth"), lambda: accept(ann, waiting)):
        with refused(db, WrongState, "as many posts"):
            post()
    ann.unseal(third)
    assert [ann.standing(each).posts_left for each in (debate, child)] == [1, 1]
    host.set_post_cap(child, 1)
    assert [person.standing(child).posts_left for person in (ann, bob)] == [0, 1]
    assert ann.standing(debate).posts_left == 1


def test_a_returning_slip_reaches_nothing_written_before_it(db, arena, host, ann, debate):
    set_clock(host, AT_NOON)
    host.open_round(debate)
    draft, sealed = ann.submit(debate, "Fares are low. Buses are full."), seal(ann, debate, "Secret")
    left = ann.leave(ann.submit(debate, "Left").id)
    set_clock(host, AT_NOON + 1)
    returned = arena.participant("Ann")
    returned.since = AT_NOON + 1

    assert returned.drafts().drafts == returned.sealed_posts(debate).posts == []
    for act in (returned.draft, returned.similar, returned.resume, returned.discard, returned.unseal):
        for id_ in (draft.id, sealed, left):
            with refused(db, NotAllowed, "before you came in"):
                act(id_)
    with refused(db, NotAllowed, "before you came in"):
        accept(returned, draft)
    new_draft, new_post = returned.submit(debate, "New").id, seal(returned, debate, "Newer")
    assert (ids(returned.drafts().drafts), ids(returned.sealed_posts(debate).posts)) == (
        [new_draft],
        [new_post],
    )


def test_a_subtopics_opener_gets_past_no_cap_or_deadline_by_notes(db, host, ann, bob, debate):
    child = subtopic_of(debate, ann, bob)
    host.write_note(child, "update", "Go on")
    host.set_post_cap(debate, 2)
    note = bob.write_note(child, "update", "My second")
    for post in (lambda: bob.write_note(child, "update", "My third"), lambda: bob.submit(debate, "My third")):
        with refused(db, WrongState, "as many posts"):
            post()
    assert host.standing(debate).posts_left == 2

    host.set_post_cap(debate)
    host.set_closing_time(debate, NOON)
    bob.close_debate(child)
    bob.write_note(child, "outcome", "We agreed")
    set_clock(host, AT_NOON)
    for post in (lambda: bob.write_note(child, "outcome", "Late"), lambda: bob.quote(note, note)):
        with refused(db, WrongState, "closed"):
            post()
    host.write_note(child, "outcome", "Thank you")
